"""Changes to a table. Each takes a layout and gives another, which the rules may then find fault with.

Places are in inches, and angles in radians, anticlockwise.
"""

from kitgen.layout.edits.markers import objective_moved, sides_swapped
from kitgen.layout.edits.pieces import added, locked, moved, removed, turned
from kitgen.layout.rerolling import rerolled

__all__ = ["added", "locked", "moved", "objective_moved", "removed", "rerolled", "sides_swapped", "turned"]
