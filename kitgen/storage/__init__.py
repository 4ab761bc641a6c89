"""Writes a folder all or nothing, and knows what earlier runs left in it."""
