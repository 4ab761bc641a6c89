"""A pack keeps its tables: what its folder holds, what still fits the event, and what must be laid."""
