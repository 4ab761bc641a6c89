"""A drawing for each kind of terrain."""
