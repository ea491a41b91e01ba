import numpy as np
import pytest

from rules.simulation.estimates import difference, mean_of_counts, quantile, share


def test_shares_and_differences_match_newcombes_worked_examples():
    assert share(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert difference(share(56, 70), share(48, 80)) == pytest.approx(
        (0.2, 0.0524, 0.3339), abs=1e-4
    )


def test_what_never_happened_is_bounded_by_the_rule_of_three():
    assert share(0, 1000) == pytest.approx((0, 0, 0.003), abs=1e-5)
    assert share(1000, 1000) == pytest.approx((1, 0.997, 1), abs=1e-5)


def test_the_interval_of_a_mean_holds_the_truth_19_times_in_20():
    rng = np.random.default_rng(1)
    found = [mean_of_counts(np.bincount(rng.poisson(4, 300)).tolist()) for _ in range(2000)]
    assert sum(each.low < 4 < each.high for each in found) / 2000 == pytest.approx(0.95, abs=0.015)


def test_quantiles():
    assert [quantile([0, 5, 4, 1], part) for part in (0.5, 0.51, 0.9, 1)] == [1, 2, 2, 3]
