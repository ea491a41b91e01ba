import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="LibraryEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("system_key", models.CharField(max_length=40)),
                (
                    "kind",
                    models.CharField(
                        choices=[("npc", "NPCs"), ("map", "Maps"), ("power", "Powers")],
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("summary", models.CharField(blank=True, max_length=300)),
                (
                    "digest",
                    models.CharField(
                        blank=True, help_text="Its picture's, if it has one.", max_length=64
                    ),
                ),
                (
                    "document",
                    models.JSONField(
                        help_text="As in a file, with its version but not its picture."
                    ),
                ),
                (
                    "picture",
                    models.BinaryField(
                        default=b"", help_text="A portrait or a floor plan, in WebP."
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="library",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "library entries",
                "ordering": ["name__folded", "id"],
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("owner", "system_key", "kind", "name"),
                        name="each_library_name_once",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("kind__in", ["npc", "map", "power"])),
                        name="known_library_kind",
                    ),
                ],
            },
        ),
    ]
