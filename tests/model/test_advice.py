"""Advice helps, and names only what can be changed."""

from collections import Counter

import pytest

from benchmarks.advice import advice_on, follow, helps
from benchmarks.advice_cases import Case
from svm_playground.model.advice.diagnosis import diagnosis, with_mild_remedy
from svm_playground.model.advice.shared_rules import NOT_CONVEX
from svm_playground.model.tasks import task_of
from svm_playground.settings import SPECS, SYMBOLS, Settings


def toy(**values):
    return Case.of_toy(Settings().but(**values))


def sentence(case):
    return diagnosis(case.outcome)


@pytest.mark.slow
def test_every_kind_of_advice_helps_nine_times_in_ten():
    """The tasks count together here, so that each kind has enough cases."""
    followed, helped = Counter(), Counter()
    for (_, kind), results in follow(range(20_000, 22_500), with_coverage=False).helped.items():
        followed[kind] += len(results)
        helped[kind] += sum(results)
    assert len(followed) == 11 and min(followed.values()) >= 10, followed
    # Under 30 cases, one miss moves the share by several points. So one more is allowed there.
    assert [kind for kind, n in followed.items() if helped[kind] + (n < 30) < 0.9 * n] == []


def test_advice_names_only_controls_that_are_there_and_can_move():
    offers = [(case, o) for case in map(Case.of, range(400)) for o in advice_on(case)[1]]
    assert len(offers) > 100
    for case, offer in offers:
        task, after = task_of(case.data), case.but(**offer.changes).settings.model
        used = task.parameters(after)
        for name, value in offer.changes.items():
            assert value != case.settings.values()[name]
            if name in SYMBOLS:
                assert used[name] == value and SPECS[name].low <= value <= SPECS[name].high
                assert f"{SYMBOLS[name]} to {value:,g}" in offer.label
            else:
                assert name in (*task.switches(after), "standardise", "kernel", "features")


@pytest.mark.parametrize("standardise", [True, False])
def test_a_solver_in_trouble_is_told_to_standardise_only_if_that_is_off(standardise):
    case = toy(standardise=standardise, C=1e6)
    words = with_mild_remedy(case.outcome.split, case.settings.model, "No.")
    assert ("Standardise" in words) != standardise
    assert "lower c to 1." in words.lower()


def test_a_slider_that_is_not_there_yet_is_set_and_not_lowered():
    words = sentence(toy(kernel="linear", gamma=100.0))
    assert words.endswith("Use RBF and set γ to 1.")


@pytest.mark.parametrize("seed", [42, *range(9)])
@pytest.mark.parametrize(
    ("values", "finding"),
    [
        ({"kernel": "linear"}, "A straight line cannot"),
        ({"kernel": "custom", "formula": "(1 + x·z)^2", "C": 30.0}, "the boundary is too stiff"),
    ],
)
def test_a_stiff_kernel_on_the_moons_is_sent_to_rbf(values, finding, seed):
    case = toy(**values, seed=seed)
    assert finding in sentence(case) and sentence(case).endswith("Use RBF.")
    kind, (offer,) = advice_on(case)
    assert helps(case, kind, offer)


@pytest.mark.parametrize("dataset", ["moons", "circles", "blobs", "xor"])
def test_a_good_model_gets_no_advice(dataset):
    assert advice_on(toy(dataset=dataset))[1] == []


@pytest.mark.parametrize(
    ("values", "warning"),
    [
        ({"points": 20, "gamma": 100.0}, "flags too many new ones. Lower γ to 1."),
        ({"points": 20, "nu": 0.9, "gamma": 1000.0}, "flags 100% of the test points"),
    ],
)
def test_flagging_every_test_point_gets_a_warning(values, warning):
    case = toy(task="outliers", dataset="clouds", **values)
    assert case.outcome.answers[case.outcome.split.is_test].all()
    assert warning in sentence(case)


def test_a_kernel_with_no_feature_space_says_so_before_any_advice():
    assert sentence(toy(kernel="sigmoid")).endswith(f"{NOT_CONVEX} Use RBF.")
