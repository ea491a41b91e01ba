"""The one form between a reader of another program's characters and a character file."""
