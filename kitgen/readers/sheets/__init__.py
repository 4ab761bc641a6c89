"""Any list or spreadsheet as rows of text, and what its headings mean."""
