"""Turns pages into SVG, PDF and PNG files."""
