"""What people do to sheets. Each operation is one log entry, which can be undone."""
