"""The pen that every drawing is made with, and the strokes that drawings share."""
