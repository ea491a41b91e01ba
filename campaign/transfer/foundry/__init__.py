"""Actors from the WoD20 system of Foundry VTT, as Throwdown character files."""
