"""Private. A tournament's papers."""
