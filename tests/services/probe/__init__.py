"""An app for the tests alone: a model with every awkward kind of value, and a task."""
