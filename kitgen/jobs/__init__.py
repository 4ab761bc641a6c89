"""A run, from what was asked for to the files on disk. The command line and the Python API both use it."""
