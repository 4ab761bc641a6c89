"""Draws a terrain piece as its kind."""

from collections.abc import Callable
from functools import lru_cache

from shapely import Polygon

from kitgen.art.canvas.pen import Figure, Pen
from kitgen.art.map.terrain import growth, landform, masonry
from kitgen.art.map.terrain.plot import FINE, JOINT, Plot
from kitgen.art.theme import Theme
from kitgen.geometry.curves import direction, left_of, paired, points_of
from kitgen.geometry.footprints import Shape, shaped
from kitgen.layout.model import Layout, Piece
from kitgen.scenario.terrain import TRAITS, Ground, Kind
from kitgen.seeds import stream

DRAWINGS: dict[Kind, Callable[[Plot], None]] = {
    "field": growth.field,
    "marsh": growth.marsh,
    "pond": landform.pond,
    "crater": landform.crater,
    "trench": landform.trench,
    "hill": landform.hill,
    "rocks": landform.rocks,
    "ruin": masonry.ruin,
    "building": masonry.building,
    "wall": masonry.wall,
    "hedge": growth.hedge,
    "wood": growth.wood,
}
"""In the order of drawing: the low before the tall."""

_USUAL_ON: dict[Ground, tuple[str, ...]] = {
    "grass": (),
    "sand": ("flat", "palm", "scrub"),
    "snow": ("pine", "plough"),
    "city": ("flat", "rubble", "paved"),
}


def look_of(piece: Piece, ground: Ground) -> str:
    """The piece's own look, or the one that is usual on this ground."""
    looks = TRAITS[piece.stock.kind].looks
    return piece.stock.drawn_as or next(iter([*(look for look in looks if look in _USUAL_ON[ground]), *looks]), "")


def draw_pieces(pen: Pen, layout: Layout, theme: Theme) -> None:
    # A tournament's table keeps its terrain from one scenario to the next, though its map may change size.
    pen.rescaled(FINE, _draw_pieces, layout.pieces, layout.ground, layout.art_seed, theme)


def _draw_pieces(pen: Pen, pieces: tuple[Piece, ...], ground: Ground, seed: str, theme: Theme) -> None:
    colours, order = theme.palette(ground), list(DRAWINGS)
    for piece in sorted(pieces, key=lambda piece: order.index(piece.stock.kind)):
        pose = piece.pose
        ahead = direction(pose.angle)
        alike = (one for one in pieces if piece.stock.linear and one.stock.kind == piece.stock.kind and one != piece)
        outline, *joined = (
            Polygon((points_of(one.outline) - pose.centre) @ paired(ahead, left_of(ahead)))
            for one in (piece, *(one for one in alike if one.outline.dwithin(piece.outline, JOINT)))
        )
        rng = stream(seed, "art", piece.id)
        own = pen.moved(pose.centre, pose.angle)
        DRAWINGS[piece.stock.kind](Plot(own, outline, look_of(piece, ground), rng, colours, theme.mono, tuple(joined)))


def swatch(piece: Piece, ground: Ground, theme: Theme, width: float, height: float) -> Figure:
    """A small sample of a piece's drawing, for the legend."""
    return _swatch(
        piece.stock.kind,
        piece.footprint.shape,
        piece.stock.linear,
        piece.stock.name,
        look_of(piece, ground),
        ground,
        theme,
        width,
        height,
    )


@lru_cache(maxsize=256)
def _swatch(
    kind: Kind,
    shape: Shape,
    linear: bool,
    name: str,
    look: str,
    ground: Ground,
    theme: Theme,
    width: float,
    height: float,
) -> Figure:
    scale = 1.3
    size = (width / scale, 1.3 if linear else height / scale)
    pen = Pen.on_table(scale, height / scale).moved((width / scale / 2, height / scale / 2))
    outline = shaped(shape, *size).outline
    rng = stream("legend", name)
    DRAWINGS[kind](Plot(pen, outline, look, rng, theme.palette(ground), theme.mono))
    return pen.figure(width, height)
