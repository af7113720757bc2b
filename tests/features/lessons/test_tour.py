"""Each step of the tour notices its action, and what it then says is true."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from svm_playground.features.lessons.tour.figure import picture
from svm_playground.features.lessons.tour.fruit import APART, RINGS, SIGNS, Tour, TourStep, lifted
from svm_playground.features.lessons.tour.screen import FINES
from svm_playground.features.lessons.tour.script import PARTS, STRAY_SPOT
from svm_playground.picture.film import gliding
from tests.support import button, canvases, frame, mail, open_app, run, send, traces, words


def task(tour):
    return PARTS[tour.step].instruction(tour)


def is_done(app):
    return "Show me" not in [button.label for button in app.button]


def act(app, **op):
    return send(app, op, key="tour")


@pytest.mark.parametrize("step", TourStep)
def test_show_me_does_a_step_and_start_again_undoes_it(step):
    app = open_app("tour", step=step.value)
    asked = words(app)
    assert "$" not in asked
    for _ in range(2 if step == TourStep.STRAY else 1):
        assert not is_done(app)
        run(button(app, "Show me").click())
        assert canvases(app)[0]["film"]["plays"]
    assert is_done(app)
    assert words(run(button(app, "Start again").click())) == asked


def test_a_drawn_line_is_judged_and_then_widened():
    app = act(open_app("tour"), op="line", start=[0, -3], at=[0, 3])
    assert "2 fruits on the wrong side" in words(app)
    assert traces(app)["Wrong side"]["marker"]["opacity"].sum() == 2
    held = mail(app, {"op": "line", "start": [2, -3], "at": [-2, 3]}, key="tour")
    assert "sorts them all" in frame(app, "tour", mail=held)["texts"]["tour_task"][0]
    assert not is_done(app)
    assert not is_done(act(app, op="move", row=0, at=[1.2, -3]))
    assert is_done(act(app, op="move", row=-1, at=[-1.5, 3]))


def test_the_share_of_the_widest_street_is_measured_against_scikit_learn():
    widest = 2 / np.linalg.norm(SVC(kernel="linear", C=1e6, tol=1e-8).fit(APART, SIGNS).coef_)
    line = Tour(TourStep.STREET, ends=((-2.0, 2.0), (2.0, -2.0)))
    own = 2 * np.abs(APART.sum(axis=1)).min() / np.sqrt(2)
    assert f"Your street is {int(100 * own / widest)}% as wide" in task(line).words


def test_only_a_ringed_fruit_moves_the_street():
    whole = Tour(TourStep.SUPPORT)
    for k in range(len(SIGNS)):
        without = replace(whole, removed=frozenset({k}))
        has_moved = without.street.f(APART) != approx(whole.street.f(APART), abs=1e-3)
        assert has_moved == (k in whole.support) == ("street changed" in task(without).words)
    few = replace(whole, **task(whole).solution)
    assert few.street.f(APART) == approx(whole.street.f(APART), abs=1e-3)


def test_trying_a_ringed_fruit_afterwards_keeps_the_step_done():
    whole = Tour(TourStep.SUPPORT)
    removed = task(whole).solution["removed"]
    for k in whole.support.tolist():
        rest = replace(whole, removed=removed | {k})
        assert (task(rest).solution is None) == (rest.street is not None)
        assert "street changed" in task(rest).words


def test_both_steps_with_a_drawn_line_count_its_mistakes():
    for step in (TourStep.LINE, TourStep.STREET):
        assert "2 fruits on the wrong side" in task(Tour(step, ends=((0, -3), (0, 3)))).words


def test_removing_a_whole_kind_leaves_no_street_and_a_way_back():
    app = act(open_app("tour", step=3), op="erase", rows=list(range(1, 13)))
    assert traces(app)["Boundary"]["opacity"] == 0 and "Press Start again" in words(app)


def test_a_forgiving_C_widens_the_street_wherever_the_stray_lies():
    clean = Tour(TourStep.SUPPORT).street
    for spot in np.random.RandomState(0).uniform([-5.5, -3.2], [5.5, 3.2], (80, 2)):
        strict = Tour(TourStep.STRAY, stray=tuple(spot))
        asked = task(strict)
        assert ("own side" in asked.words) == (clean.f(spot) > 0)
        if "C" in asked.words.split():
            is_empty = (SIGNS * strict.street.f(APART)).min() > 0.99 < strict.street.f(spot)
            assert ("squeezes" in asked.words) == is_empty
            assert FINES.stops[0] <= asked.solution["C"]
            assert task(replace(strict, **asked.solution)).solution is None


def test_the_words_follow_the_street_as_C_falls():
    start = Tour(TourStep.STRAY, stray=STRAY_SPOT)
    for C, said in {300: "squeezes", 2.5: "opening", 0.2: "wide again", 0.02: "too low"}.items():
        assert said in task(replace(start, C=C)).words
    crosses = next(t for t in picture(replace(start, C=0.2))["data"] if t["name"] == "Wrong side")
    assert crosses["marker"]["opacity"].nonzero()[0].tolist() == [len(SIGNS)]


def test_no_line_splits_the_rings_but_the_sheet_does():
    assert SVC(kernel="linear", C=1000).fit(RINGS, SIGNS).score(RINGS, SIGNS) < 0.8
    street = Tour(TourStep.LIFT).street
    assert (np.sign(lifted(RINGS)[:, 2] - street.height(RINGS)) == SIGNS).all()
    for level in (-1, 0, 1):
        assert street.f(street.curve(level)) == approx(level)


@pytest.mark.parametrize(("at", "name"), [([0.2, -0.3], "a plum"), ([-3, 1], "an apricot")])
def test_a_new_fruit_is_named(at, name):
    assert f"calls it {name}" in words(act(open_app("tour", step=6), op="probe", at=at))


def test_every_step_can_glide_to_every_other():
    def ends(part):
        if isinstance(part, dict) and "keys" in part:
            yield part["keys"]
        elif isinstance(part, dict | list):
            for item in part.values() if isinstance(part, dict) else part:
                yield from ends(item)

    done = Tour(TourStep.LINE, ((0, -2), (0, 2)), frozenset({3}), (-2, 0), 1.0, 1.0, (1, 1))
    for step in TourStep:
        for other in TourStep:
            moving = list(ends(gliding(picture(Tour(step)), picture(replace(done, step=other)))))
            assert moving and all(np.shape(a) == np.shape(b) for a, b in moving)
