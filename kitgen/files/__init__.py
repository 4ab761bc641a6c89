"""Reading the files that people write, and saying where they went wrong."""
