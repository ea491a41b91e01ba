import uuid

from django.db import models


class Specimen(models.Model):
    text = models.TextField(default="")
    made = models.DateTimeField(auto_now_add=True)
    changed = models.DateTimeField(auto_now=True)
    data = models.JSONField(default=dict)
    extra = models.JSONField(null=True)
    token = models.UUIDField(default=uuid.uuid4)
    blob = models.BinaryField(default=b"")
    span = models.DurationField(null=True)
    price = models.DecimalField(max_digits=8, decimal_places=2, null=True)
    ratio = models.FloatField(default=0)
    number = models.BigIntegerField(default=0)
    flag = models.BooleanField(default=False)
    parent = models.ForeignKey("self", models.CASCADE, null=True)
    friends = models.ManyToManyField("self")

    def __str__(self):
        return self.text
