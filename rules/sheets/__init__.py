"""What a game's sheet names, how a character is made, and what experience buys."""
