"""What is written on a map: its squares and rulers, its tags, and the names and dimensions of its zones."""
