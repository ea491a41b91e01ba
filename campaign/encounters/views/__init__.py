"""The pages and buttons of the table."""
