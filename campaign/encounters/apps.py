from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "campaign.encounters"

    def ready(self) -> None:
        from campaign.actions.scenes import register
        from campaign.encounters.scene import find_table

        register(find_table)
