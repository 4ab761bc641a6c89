"""Table layouts: making them, measuring them, checking them and saving them.

All geometry is in inches, with x from the left edge and y from the bottom edge.
"""
