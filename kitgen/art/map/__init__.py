"""A table seen from above: its ground, water, terrain, labels and overlay."""
