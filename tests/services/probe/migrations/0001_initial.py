import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Specimen",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("old_text", models.TextField(default="")),
                ("made", models.DateTimeField(auto_now_add=True)),
                ("changed", models.DateTimeField(auto_now=True)),
                ("data", models.JSONField(default=dict)),
                ("extra", models.JSONField(null=True)),
                ("token", models.UUIDField(default=uuid.uuid4)),
                ("blob", models.BinaryField(default=b"")),
                ("span", models.DurationField(null=True)),
                ("price", models.DecimalField(decimal_places=2, max_digits=8, null=True)),
                ("ratio", models.FloatField(default=0)),
                ("number", models.BigIntegerField(default=0)),
                ("flag", models.BooleanField(default=False)),
                ("friends", models.ManyToManyField(to="probe.specimen")),
                (
                    "parent",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="probe.specimen"
                    ),
                ),
            ],
        ),
    ]
