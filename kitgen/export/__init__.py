"""Turns pages into SVG and PDF files."""
