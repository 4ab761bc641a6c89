"""Where a scenario's drop comes down: exact odds, pre-rolls and look-up tables."""
