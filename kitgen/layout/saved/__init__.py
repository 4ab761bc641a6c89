"""Layouts as GeoJSON files."""
