"""Taking an action: its form, its odds, its dice and its effects."""
