import pytest

from campaign.actions.forecast import _bars


@pytest.mark.parametrize(
    ("spread", "bars"),
    [
        ([0.5, 0.25, 0.249, 0.001], {"0": 0.5, "1": 0.25, "2+": 0.25}),
        ([0.05] * 20, {f"{n}–{n + 1}": 0.1 for n in range(0, 20, 2)}),
        ([*[0] * 16, 1.0], {}),
    ],
)
def test_bars_are_labelled_with_the_amounts_that_they_hold(spread, bars):
    assert {bar.label: bar.chance for bar in _bars(spread)} == pytest.approx(bars)
