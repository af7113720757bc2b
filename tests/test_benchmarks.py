"""The benchmark of speed tricks keeps up with the solver and with the manual."""

from pkgutil import resolve_name

import pytest

from benchmarks.tricks import TRICKS


@pytest.mark.parametrize("trick", TRICKS, ids=lambda trick: trick.name)
def test_each_trick_replaces_a_function_or_changes_a_constant(trick):
    for name, value in trick.without.items():
        present = resolve_name(f"svm_core.{name}")
        assert present != value and callable(present) == callable(value)


def test_the_manual_gives_each_trick_a_reason_and_a_figure(project):
    for doc in ("solver.md", "benchmarks.md"):
        text = (project / "docs" / doc).read_text("utf-8")
        assert [trick.name for trick in TRICKS if f"| {trick.name} |" not in text] == []
