"""The event desk: scores go in, and pairings and papers come out, through the files that the command line reads."""
