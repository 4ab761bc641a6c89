"""Choosing the pieces, finding each its place, and repairing a near miss."""
