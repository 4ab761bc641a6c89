"""What a table is asked to be, and whether the stock can meet that."""
