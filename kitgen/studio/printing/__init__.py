"""What the print screen keeps, shows and hands over."""
