"""What `nwod` and `chronicles` share: dice, sheet, health track, turn and attack modifiers."""
