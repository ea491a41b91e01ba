"""Posting the players' log to a Discord channel."""
