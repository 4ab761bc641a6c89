"""What a table is asked to be, and the tables that come of it."""
