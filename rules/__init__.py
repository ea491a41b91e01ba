"""The rules of every game, in plain Python and NumPy."""
