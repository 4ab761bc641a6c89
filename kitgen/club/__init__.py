"""A club's own look: its name, logo and colours."""
