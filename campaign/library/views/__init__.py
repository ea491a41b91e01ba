"""The library's page, and saving and using each kind of thing."""
