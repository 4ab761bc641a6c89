"""Who is playing, and against whom."""
