"""Reads and checks the SVG of a page, and writes it as a file that stands alone."""
