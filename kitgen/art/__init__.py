"""Turns shapes into SVG figures for the templates to place."""
