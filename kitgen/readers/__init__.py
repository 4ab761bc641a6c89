"""Player lists, pairings and army lists, as people bring them."""
