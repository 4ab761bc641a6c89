"""The table's picture on the screen, and all that a page needs to move things about on it."""
