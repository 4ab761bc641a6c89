"""Army lists, in the forms that list builders export and people type."""
