"""The user's own terrain files, as a form reads and changes them."""
