"""Who plays whom, and where: the draw, Swiss rounds, and the organiser's own files."""
