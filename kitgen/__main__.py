"""Lets `python -m kitgen` stand in for the `kitgen` command."""

from kitgen.cli.app import main

if __name__ == "__main__":
    main()
