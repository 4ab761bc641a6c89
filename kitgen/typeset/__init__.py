"""Type and paper: fonts, fitting text, filling columns, and arranging things on sheets.

Lengths are in millimetres from a page's top left corner. Type sizes are in points.
"""
