"""Many fights at once, sampled from tables that the exact odds fill in."""
