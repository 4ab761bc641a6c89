"""How zones are marked out with a tape."""

import shapely

from kitgen.geometry.curves import as_points, points_of
from kitgen.layout.sides import Side
from kitgen.layout.tape import Measure, locate


def zone_corners(side: Side) -> list[list[tuple[Measure, Measure]]]:
    """For each ring of a zone that its depth does not describe, the places that mark it out to within half an inch."""
    rings = shapely.get_rings(shapely.simplify(side.zones, 0.4)) if side.is_drawn else ()
    return [[locate(corner, side.table) for corner in as_points(points_of(ring)[:-1])] for ring in rings]
