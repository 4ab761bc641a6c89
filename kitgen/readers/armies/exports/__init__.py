"""The texts that list builders export. A family's `read` gives a draft, or None if the text lacks its marks."""
