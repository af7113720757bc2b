"""A plausible range holds the true score about 19 times in 20."""

import numpy as np
import pytest
from scipy import stats

from svm_playground.model import ranges
from svm_playground.model.ranges import Draws
from svm_playground.model.scores import Roc

TRIALS = 400


def coverage(estimates, truth):
    return np.mean([each.low <= truth <= each.high for each in estimates])


def test_the_wording():
    assert (
        ranges.counted(np.arange(16) > 0, Draws.independent(16)) == "15 of 16, plausibly 72 to 99%"
    )
    assert str(ranges.share(1422, 1761)) == "80.7% (78.8 to 82.5%)"
    assert str(ranges.share(40, 40)) == "100.0% (91 to 100%)"
    assert str(ranges.share(0, 0)) == "–"


@pytest.mark.parametrize(("hits", "rows"), [(0, 1), (0, 9), (15, 16), (16, 16), (500, 1001)])
def test_a_share_has_wilsons_interval(hits, rows):
    expected = stats.binomtest(hits, rows).proportion_ci(method="wilson")
    assert ranges.share(hits, rows)[1:3] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("sizes", [(12, 8), (150, 20)])
def test_balanced_accuracy_and_f1(sizes):
    rng, sizes, recalls = np.random.default_rng(0), np.array(sizes), np.array([0.9, 0.7])
    hits = rng.binomial(sizes, recalls, (TRIALS, 2))
    means = [ranges.mean_of_shares(map(ranges.share, h, sizes)) for h in hits]
    assert 0.92 < coverage(means, 0.8) < 0.99
    found, missed = recalls[1] * sizes[1], sizes @ (1 - recalls)
    estimates = [ranges.f1(ranges.share(h[1], sizes.sum() - h[0])) for h in hits]
    assert coverage(estimates, 2 * found / (2 * found + missed)) > 0.92


@pytest.mark.parametrize(("sizes", "gap"), [((15, 10), 1), ((120, 30), 2.5), ((40, 40), 0)])
def test_the_area_under_the_roc_curve(sizes, gap):
    rng, y = np.random.default_rng(0), np.repeat([False, True], sizes)
    draws = Draws.independent(len(y))
    estimates = [Roc.of(y, gap * y + rng.normal(size=len(y)), draws).area for _ in range(TRIALS)]
    assert 0.92 < coverage(estimates, stats.norm.cdf(gap / 2**0.5)) < 0.995


def test_a_perfect_ranking_of_few_rows_is_not_sure():
    assert 0.6 < ranges.roc_area(1.0, 5, 5).low < 0.9


def test_r_squared():
    signal, noise = np.random.default_rng(0).normal(size=(2, 150, 60))
    estimates = map(ranges.explained, 2 * signal + noise, noise**2, [Draws.independent(60)] * 150)
    assert 0.92 < coverage(estimates, 0.8) < 0.995
    assert ranges.explained(np.ones(5), np.ones(5), Draws.independent(5)).plausibly == ""


@pytest.mark.parametrize("likeness", [0.3, 3, 100])
@pytest.mark.parametrize("subjects", [6, 40])
def test_a_range_counts_subjects_and_not_their_rows(subjects, likeness):
    rng, who = np.random.default_rng(0), np.arange(subjects).repeat(10)
    usual, visit = rng.normal(size=(TRIALS, subjects)), rng.normal(size=(TRIALS, len(who)))
    hits = likeness * usual[:, who] + visit > 0
    assert coverage([ranges.share_of(each, Draws(who)) for each in hits], 0.5) > 0.93
