"""The benchmark of speed tricks edits the source as text, so it must keep up with the source."""

import pytest

from benchmarks.tricks import SOURCE, TRICKS


@pytest.mark.parametrize("trick", TRICKS, ids=lambda trick: trick.name)
def test_each_trick_can_be_undone(trick):
    source = (SOURCE / trick.file).read_text("utf-8")
    assert source.count(trick.text) == 1
    compile(source.replace(trick.text, trick.without), trick.file, "exec")


def test_the_manual_gives_each_trick_a_reason_and_a_figure(project):
    for doc in ("solver.md", "benchmarks.md"):
        text = (project / "docs" / doc).read_text("utf-8")
        assert [trick.name for trick in TRICKS if f"| {trick.name} |" not in text] == []
