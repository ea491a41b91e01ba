"""A GM's own NPCs, maps and powers, for any of their campaigns of one game."""
