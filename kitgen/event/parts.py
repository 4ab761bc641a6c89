"""The parts of a pack. Light enough for `--help` to import."""

TITLES = {
    "players-pack": "players’ pack",
    "table-sheets": "table sheets",
    "cutouts": "cut-outs",
    "result-slips": "result slips",
    "trackers": "score trackers",
    "organiser": "organiser’s papers",
    "sealed": "sealed crashes",
}
PARTS = (*TITLES, "pairings")
BY_TABLE = ("table-sheets", "result-slips", "trackers", "sealed")
"""The parts that have pages for each table."""
BLANK_RESULTS = "blank-results"
"""The list that goes with the pairings, for scores to be typed into."""
