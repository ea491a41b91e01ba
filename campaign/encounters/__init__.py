"""The live table: combatants, turns and the map."""
