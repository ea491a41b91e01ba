"""Equipment lists, read as people save them and written so that they read back unchanged."""
