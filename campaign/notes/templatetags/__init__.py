"""Tags by which a lower app's page shows notes."""
