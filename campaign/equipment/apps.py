from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.models.signals import post_migrate, post_save

from rules import registry


class EquipmentConfig(AppConfig):
    name = "campaign.equipment"

    def ready(self) -> None:
        post_migrate.connect(install_all_starters, sender=self)
        post_save.connect(install_for_new_campaign, sender="campaigns.Campaign")


def install_all_starters(using: str, **kwargs: Any) -> None:
    from campaign.equipment.models import InstalledStarter
    from campaign.equipment.starters import add_later_figures, install_starters

    if InstalledStarter._meta.db_table in connections[using].introspection.table_names():
        for system in registry.systems().values():
            add_later_figures(system, using)
            install_starters(system, using)


def install_for_new_campaign(
    instance: Any, created: bool, raw: bool, using: str, **kwargs: Any
) -> None:
    """A system may have been registered since the last migration."""
    from campaign.equipment.starters import install_starters

    if created and not raw and instance.system_key in registry.systems():
        install_starters(instance.system, using)
