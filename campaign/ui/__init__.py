"""Template tags, charts, form building and htmx helpers that every app shares."""
