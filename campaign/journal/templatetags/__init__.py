"""Template tags for the log."""
