"""Rolls outside a fight: contests, teamwork and extended actions."""
