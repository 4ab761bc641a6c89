"""Private. Turns pages into SVG and PDF files, and puts them on disk."""
