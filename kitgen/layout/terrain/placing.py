"""Finds the best free places for one piece."""

from collections.abc import Iterator

import numpy as np
import shapely
from numpy.typing import NDArray

from kitgen.geometry.curves import PLACES, Array
from kitgen.geometry.footprints import placed
from kitgen.layout.terrain.arrangement import Spot
from kitgen.layout.terrain.habitats import HABITATS, HOUSES, Places, Search, open_country
from kitgen.layout.terrain.site import EDGE_GAP, Site

_BATCH = 6


def find_spots(search: Search) -> Iterator[Spot]:
    """Legal places, the most fitting first."""
    site, stock = search.arrangement.site, search.stock
    offers = [places for habitat in (*HABITATS[stock.kind], open_country) if (places := habitat(search))]
    if not offers:
        return
    places = _plausible(search, Places(*map(np.concatenate, zip(*offers, strict=True))))
    order = np.argsort(-_scores(search, places), kind="stable")
    outline = stock.footprint.points
    others = [
        s
        for spot in search.arrangement.spots
        for s in (spot.halos if spot.stock.linear == stock.linear else spot.cores)
    ]
    obstacles = np.array([*site.obstacles(stock), *others], object)[:, None]
    for start in range(0, len(order), _BATCH):
        batch = order[start : start + _BATCH]
        points = np.round(placed(outline, places.centres[batch], places.angles[batch]), PLACES)
        copies = [points, np.round(site.table - points, PLACES)] if site.layout.symmetric else [points]
        shapes = np.asarray(shapely.polygons(shapely.linearrings(np.array(copies))))
        free = _on_table(points, site)
        for shape in shapes:
            free &= ~shapely.intersects(obstacles, shape).any(axis=0)
        if site.layout.symmetric:
            free &= shapely.distance(*shapes) > site.rules.piece_gap
        for index in np.flatnonzero(free):
            at = batch[index]
            yield Spot(site, stock, places.centres[at], float(places.angles[at]), tuple(shapes[:, index]))


def _on_table(shapes: Array, site: Site) -> NDArray[np.bool_]:
    """Whether each shape's points all keep their distance from the edges."""
    xs, ys, (length, depth) = shapes[..., 0], shapes[..., 1], site.table
    return np.asarray(np.minimum(np.minimum(xs, length - xs), np.minimum(ys, depth - ys)).min(axis=1) >= EDGE_GAP)


def _plausible(search: Search, places: Places) -> Places:
    """The places on whole inches, less those that the grid already shows to be taken."""
    arrangement, stock, site = search.arrangement, search.stock, search.arrangement.site
    centres = stock.footprint.snapped(places.centres, places.angles, site.table)
    probes = placed(stock.footprint.probes, centres, places.angles)
    keep = _on_table(probes, site)
    keep &= (site.look_up(site.room, probes) > -0.6).all(axis=1) & (site.side_of(centres) == search.side)
    if not stock.linear:
        keep &= (site.look_up(arrangement.to_solid, probes) > site.rules.piece_gap - 0.75).all(axis=1)
    return Places(centres[keep], places.angles[keep], places.appeal[keep])


def _scores(search: Search, places: Places) -> Array:
    arrangement, stock, site = search.arrangement, search.stock, search.arrangement.site
    openness = site.look_up(arrangement.openness, places.centres)
    scores = places.appeal + search.between(0, 0.6, len(openness))
    if search.filling:
        return np.asarray(scores + 0.8 * openness)
    if site.layout.crowded:
        free = np.minimum(site.room, arrangement.to_solid - site.rules.piece_gap)
        probes = placed(stock.footprint.probes, places.centres, places.angles)
        return np.asarray(scores / 4 - np.minimum(site.look_up(free, probes), 4).mean(axis=1))
    to_village = np.hypot(*(places.centres - site.villages[search.side]).T)
    if stock.kind in HOUSES:
        return np.asarray(scores - np.minimum(to_village, 24) / 7)
    if stock.linear:
        return np.asarray(scores - np.minimum(to_village, 24) / 30)
    remote = np.minimum(to_village, 20) / 25 * (stock.kind != "field")
    for prize in site.prizes[site.look_up(arrangement.to_piece, site.prizes) > 4]:
        scores = scores + np.maximum(3.5 - np.hypot(*(places.centres - prize).T) / 3, 0)
    # Twice the reach to a piece against the reach to an edge, so that corners are not left bare.
    spread = np.minimum(site.look_up(arrangement.to_piece, places.centres), 2.2 * openness)
    return np.asarray(scores + remote + np.minimum(spread, 13) / 7)
