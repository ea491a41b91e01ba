"""Running an install: serve, health, backup and restore."""
