"""Sheets and inventories."""
