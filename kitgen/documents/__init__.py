"""Which pages make each document, and what each template is given."""
