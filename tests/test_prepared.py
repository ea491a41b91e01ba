"""A prepared query gives what its queryset does."""

import pytest
from django.db.models import Model

from campaign.characters.models import Character, Holding
from campaign.journal.models import Entry
from campaign.prepared import prepared
from tests.services.stage import set_tables


def held(character_ids, scene, *, most=None):
    holdings = Holding.objects.filter(character__in=character_ids, scene=scene, retired=False)
    return holdings.select_related("item", "character__campaign", "character__player")[:most]


def logged(campaign_id, kind):
    return Entry.objects.filter(campaign=campaign_id, kind=kind).defer("detail").order_by("-id")


def contents(row):
    """Every loaded value with its type, and the same for the rows that came with it."""
    if not isinstance(row, Model):
        return row
    values = {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}
    related = {name: contents(each) for name, each in row._state.fields_cache.items()}
    return type(row), row._state.db, row._state.adding, values, related


def test_the_rows_are_the_querysets_for_any_arguments_in_any_order(db):
    one, other = set_tables(2)
    Holding.objects.create(campaign_id=one["campaign"], character_id=one["foes"][0], name="A key")
    Holding.objects.filter(character=one["heroes"][0]).update(scene=7)
    calls = {
        held: [
            ((one["foes"], None), {}),
            ((other["heroes"], None), {}),
            ((one["heroes"], 7), {}),
            ((one["heroes"][1:], None), {"most": 2}),
        ],
        logged: [((one["campaign"], "turn"), {}), ((other["campaign"], "encounter"), {})],
    }
    for build, arguments in calls.items():
        rows = prepared(build)
        for values, shape in arguments * 2:
            expected = [contents(row) for row in build(*values, **shape)]
            assert expected
            assert [contents(row) for row in rows(*values, **shape)] == expected


def test_it_is_built_once_and_reads_every_time(campaign, django_assert_num_queries):
    built = []

    @prepared
    def named(name):
        built.append(name)
        return Character.objects.filter(name=name)

    name = "O'Hara\"; -- 100%s"
    assert named(name) == []
    character = Character.objects.create(campaign=campaign, name=name)
    with django_assert_num_queries(2):
        assert (named(name), named("%")) == ([character], [])
    assert len(built) == 1


def test_a_blank_fits_a_column_that_is_narrower_than_an_id(campaign):
    key = Holding.objects.create(campaign=campaign, name="A key", x=3)
    assert prepared(lambda x: Holding.objects.filter(x=x))(3) == [key]


@pytest.mark.parametrize(
    ("build", "value"),
    [
        (lambda text: Character.objects.filter(name__icontains=text), "Ana"),
        (lambda number: Character.objects.filter(pk=number + 1), 1),
        (lambda flag: Character.objects.filter(is_npc=flag), True),
        (lambda ids: Character.objects.filter(pk__in=ids), []),
    ],
    ids=["reworded", "computed with", "a flag", "no ids"],
)
def test_an_argument_that_cannot_be_filled_in_later_is_an_error(db, build, value):
    with pytest.raises(TypeError, match="positional argument"):
        prepared(build)(value)
