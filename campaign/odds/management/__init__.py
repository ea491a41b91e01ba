"""Management commands for running an install."""
