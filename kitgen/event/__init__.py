"""A tournament: its file, its day, who plays whom, and what is on each table."""
