"""The cures for a refused table, as the options that would give them."""

from collections.abc import Container

from kitgen.refusals import Remedy, Wording

_BY_OPTION: dict[str, Wording] = {
    "table": {
        Remedy.LARGER_TABLE: "Choose a larger --table.",
        Remedy.SMALLER_TABLE: "Choose a smaller --table.",
        Remedy.TABLE_OF: "Try --table {figure}.",
        Remedy.LONGER_TABLE: "Use a --table at least {figure} inches long.",
        Remedy.DEEPER_TABLE: "Use a --table at least {figure} inches deep.",
    },
    "layout": {Remedy.NEW_TABLE: "Leave out --layout."},
    "landscape": {Remedy.OTHER_LANDSCAPE: "Use --landscape {figure}."},
    "terrain": {Remedy.SAME_TERRAIN: "Give its file again with --terrain, or give another collection."},
    "keep": {Remedy.KEEP_THE_RIVER: "Keep the river too, with --keep {figure}.", Remedy.KEEP_LESS: "Keep less."},
    "cover": {
        Remedy.COVER_OF: "Use --cover {figure}.",
        Remedy.INSIST_ON_COVER: "Ask outright for --cover {figure} to get the nearest table, with a warning.",
    },
    "symmetric": {Remedy.NOT_SYMMETRIC: "Leave out --symmetric."},
    "river_width": {
        Remedy.USUAL_RIVER_WIDTH: "Leave out --river-width.",
        Remedy.RIVER_WIDTH_UP_TO: "Give --river-width 1 to {figure}.",
        Remedy.NARROWER_RIVER: "Use a narrower --river-width.",
    },
    "river_shape": {
        Remedy.RIVER_SHAPE_OF: "Use --river-shape {figure}.",
        Remedy.ANY_RIVER_SHAPE: "Leave out --river-shape.",
    },
    "bridges": {
        Remedy.NO_RIVER_WISHES: "Leave out --bridges, --bridge-at and --river-width.",
        Remedy.BRIDGES_UP_TO: "Use --bridges {figure} or fewer.",
        Remedy.BRIDGES_AT_LEAST: "Use --bridges {figure} or more.",
        Remedy.INSIST_ON_BRIDGES: "Accept that by asking outright for --bridges {figure}.",
    },
    "bridge_at": {
        Remedy.PLACE_EACH_BRIDGE: "Give --bridge-at one position for each, or leave out --bridges.",
        Remedy.BRIDGES_BETWEEN: "Give --bridge-at centres from {figure} inches.",
        Remedy.BRIDGES_APART: "Give --bridge-at centres at least {figure} inches apart.",
        Remedy.BRIDGES_AT: "Try --bridge-at {figure}.",
        Remedy.MOVE_BRIDGES: "Move or leave out --bridge-at.",
    },
}


def as_options(accepted: Container[str] | None = None) -> Wording:
    """For a command that accepts these options, or else all."""
    offered = (own for option, own in _BY_OPTION.items() if accepted is None or option in accepted)
    return {remedy: text for own in offered for remedy, text in own.items()}
