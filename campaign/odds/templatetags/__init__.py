"""Template tags for odds and estimates."""
