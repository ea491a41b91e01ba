"""Pages of Markdown, which the GMs keep or show to the players."""
