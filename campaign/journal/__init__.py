"""A campaign's log, and the changes that each entry made."""
