"""The step of a lesson, and its link."""

import pytest

from tests.support import open_app


@pytest.mark.parametrize("step", ["0", "6", "-1", "2.0", "²", "two", ""])
def test_a_link_with_no_such_step_opens_the_first(step):
    assert open_app("margin", step=step).title[0].value.startswith("Which line")


def test_the_link_names_every_step_but_the_first():
    app = open_app("margin", step=3)
    assert app.title[0].value.startswith("Rescaling")
    assert app.caption[0].value == "Lesson 1 of 5 · Margin"
    assert app.to_step(2).address["step"] == "2"
    assert "step" not in app.to_step(1).address
