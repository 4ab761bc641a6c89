"""One cupboard for a whole event: what each table needs, its share, and what is short."""
