"""What a mission fixes on the table: where the sides start, and the places of things."""
