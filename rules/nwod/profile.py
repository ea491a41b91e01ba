"""What this edition's sheet names."""

from rules.pool.profile import BY_KIND
from rules.sheets.profile import named

PROFILE = (
    named("Virtue", "Charity, Faith, Fortitude, Hope, Justice, Prudence, Temperance"),
    named("Vice", "Envy, Gluttony, Greed, Lust, Pride, Sloth, Wrath"),
    *BY_KIND,
)
