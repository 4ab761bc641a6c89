"""Plane geometry, with no word of any game in it: curves, footprints and frames."""
