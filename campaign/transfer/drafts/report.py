"""What a conversion has to tell the user."""

from dataclasses import dataclass, field

from campaign.transfer.documents import Converted
from rules.schema import Json

MAX_REMARKS = 1000


@dataclass
class ImportReport:
    """Its lists are those of `Converted`."""

    changed: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    differs: list[str] = field(default_factory=list)

    def of(self, document: Json) -> Converted:
        lists = (self.changed, self.lost, self.unread, self.differs)
        return Converted(document, *map(_shortened, lists))


def _shortened(remarks: list[str]) -> list[str]:
    remarks = list(dict.fromkeys(remarks))
    more = len(remarks) - MAX_REMARKS
    return remarks[:MAX_REMARKS] + ([f"And {more:,} more."] if more > 0 else [])
