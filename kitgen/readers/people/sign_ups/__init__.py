"""The parts of a player list: its columns, its entries and teams, and what each has answered."""
