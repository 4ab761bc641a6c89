"""Private. Player lists and pairings, as people and their programs save them."""
