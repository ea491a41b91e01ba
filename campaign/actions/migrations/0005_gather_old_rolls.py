from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from campaign.actions.old_rolls import gather_old_rolls


def gather(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    gather_old_rolls(apps.get_model("actions", "Act").objects.using(schema_editor.connection.alias))


class Migration(migrations.Migration):
    dependencies = [("actions", "0004_extended_actions")]

    operations = [migrations.RunPython(gather, migrations.RunPython.noop)]
