"""The forms of the sheet and the roster."""
