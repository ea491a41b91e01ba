"""A long campaign's rows, made by copying a real action's."""

from campaign.journal.models import Change, Entry


def copied(row, **changed):
    values = {field.attname: getattr(row, field.attname) for field in row._meta.fields}
    return type(row)(**values | {"id": None} | changed)


def repeat_in_the_log(entry, times):
    """Gives the new entries, each of which has the changes of this one."""
    changes = list(entry.changes.all())
    entries = Entry.objects.bulk_create(copied(entry, token="") for _ in range(times))
    Change.objects.bulk_create(copied(c, entry_id=each.pk) for each in entries for c in changes)
    return entries
