import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("actions", "0003_act_scene_and_cause"),
        ("characters", "0009_profile_and_requests"),
        ("journal", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="act",
            name="score",
            field=models.SmallIntegerField(
                blank=True, help_text="What it gave its extended action; -1 is a fumble.", null=True
            ),
        ),
        migrations.CreateModel(
            name="ExtendedAction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=60)),
                ("goal", models.PositiveSmallIntegerField(help_text="The successes needed.")),
                (
                    "limit",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="The most rolls.", null=True
                    ),
                ),
                ("interval", models.CharField(blank=True, max_length=60)),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extended_actions",
                        to="characters.character",
                    ),
                ),
                (
                    "given_up",
                    models.ForeignKey(
                        blank=True,
                        help_text="The line that gave it up. Undoing that takes it up again.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="journal.entry",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="act",
            name="extended",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="acts",
                to="actions.extendedaction",
            ),
        ),
        migrations.AddConstraint(
            model_name="act",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("score", None),
                    models.Q(("extended__isnull", False), ("score__gte", -1)),
                    _connector="OR",
                ),
                name="scored_only_if_extended",
            ),
        ),
        migrations.AddConstraint(
            model_name="extendedaction",
            constraint=models.CheckConstraint(
                condition=models.Q(("goal__range", (1, 999))), name="extended_goal"
            ),
        ),
        migrations.AddConstraint(
            model_name="extendedaction",
            constraint=models.CheckConstraint(
                condition=models.Q(("limit", None), ("limit__range", (1, 200)), _connector="OR"),
                name="extended_limit",
            ),
        ),
    ]
