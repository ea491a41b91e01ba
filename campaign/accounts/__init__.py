"""Signing in, and the first-run set-up."""
