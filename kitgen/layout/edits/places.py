"""The places that an edit is given."""

import numpy as np

from kitgen.errors import KitgenError
from kitgen.geometry.curves import Array, Point
from kitgen.units import Size


def on_table(place: Point, table: Size) -> Array:
    """A place that is off the table counts as the nearest one on it."""
    if not np.isfinite(point := np.array(place, float)).all():
        raise KitgenError("Places must be numbers.")
    return point.clip(0, table)
