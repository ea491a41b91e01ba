import os
import time

from django.conf import settings
from django.dispatch import receiver

from campaign.broker import worker_tick
from campaign.celery import app
from tests.services.probe.models import Specimen


@app.task
def record(text, seconds=0):
    (settings.HOME / f"began-{text}").touch()
    time.sleep(seconds)
    Specimen.objects.create(text=text, number=os.getpid())
    (settings.HOME / f"done-{text}").write_text(str(os.getpid()))


@receiver(worker_tick)
def count_ticks(**kwargs):
    with (settings.HOME / "ticks").open("a") as file:
        file.write(".")
