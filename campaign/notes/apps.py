from importlib import import_module

from django.apps import AppConfig


class NotesConfig(AppConfig):
    name = "campaign.notes"

    def ready(self) -> None:
        import_module("campaign.notes.shown_images")
