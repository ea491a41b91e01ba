"""Commands that answer scenarios and simulate fights."""
