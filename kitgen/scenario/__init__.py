"""Scenarios and terrain collections: their data models, and the built-in files."""
