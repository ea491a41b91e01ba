"""Actors from the WoD20 and `mta` systems of Foundry VTT, as Throwdown character files."""
