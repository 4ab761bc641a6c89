"""Writes a folder all or nothing, and loses nothing that was in it."""
