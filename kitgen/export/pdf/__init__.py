"""Turns the SVG of a page into PDF operators, and binds pages into a file."""
