"""The Django project, and one app per subject."""
