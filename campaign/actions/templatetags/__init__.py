"""Tags for drawing a report."""
