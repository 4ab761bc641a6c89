"""What happened at the tables: each game's scores, the points that they earn, the standings and the awards."""
