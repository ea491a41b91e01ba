"""The catalogue, its admin, and lists in and out."""
