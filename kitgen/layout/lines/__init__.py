"""What runs across a table: its river, the crossings, and the roads."""
