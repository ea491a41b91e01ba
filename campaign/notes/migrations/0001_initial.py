import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaign.notes.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0002_rulebook_edition"),
        ("images", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=100)),
                ("shown", models.BooleanField(default=False, help_text="Players may read it.")),
                ("edited", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        help_text="Markdown.",
                        validators=[campaign.notes.models.check_length],
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["title__folded", "id"],
            },
        ),
        migrations.CreateModel(
            name="Illustration",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "image",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="illustrations",
                        to="images.image",
                    ),
                ),
                (
                    "note",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="illustrations",
                        to="notes.note",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.CheckConstraint(
                condition=models.Q(("title", ""), _negated=True), name="note_has_a_title"
            ),
        ),
        migrations.AddConstraint(
            model_name="illustration",
            constraint=models.UniqueConstraint(
                fields=("note", "image"), name="each_illustration_once"
            ),
        ),
    ]
