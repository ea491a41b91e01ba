"""The catalogue page, and the pages that take lists in and out."""
