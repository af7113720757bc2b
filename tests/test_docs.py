"""The manual's examples run, its links lead somewhere, and it names every link parameter."""

import re
from pathlib import Path

import pytest

from svm_playground.settings import SPECS

PROJECT = Path(__file__).resolve().parents[1]
PAGES = sorted(PROJECT.glob("docs/*.md"))
DOCS = {path.name: path for path in [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *PAGES]}
EXAMPLES = {
    f"{name} {number}": code
    for name, path in sorted(DOCS.items())
    for number, code in enumerate(re.findall(r"```py\w*\n(.*?)```", path.read_text("utf-8"), re.S))
}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs_and_prints_what_it_says(name, capsys, saved_files):
    exec(EXAMPLES[name], {})
    printed = capsys.readouterr().out.splitlines()
    for promised in re.findall(r"print\(.*\)  # (.*)", EXAMPLES[name]):
        assert promised in printed


@pytest.fixture
def saved_files(tmp_path, monkeypatch):
    """The files that the examples speak of."""
    from svm_playground.data.sample_table import sample_table
    from svm_playground.model import model_file, saved_model, splitting, training
    from svm_playground.settings import Settings

    parts = splitting.split(sample_table().dataset, Settings().data)
    model = saved_model.SavedModel.of(training.train(parts, Settings().model))
    (tmp_path / "model.json").write_text(model_file.save(model))
    (tmp_path / "new_wines.csv").write_bytes(sample_table().content)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", sorted(DOCS))
def test_links_lead_to_files_and_headings(name):
    prose = re.sub(r"```.*?```|`[^`]*`", "", DOCS[name].read_text("utf-8"), flags=re.S)
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = DOCS[name].parent / file if file else DOCS[name]
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_every_setting_is_documented():
    table = DOCS["links.md"].read_text("utf-8").split("## Single pages")[0]
    assert [name for name in SPECS if f"`{name}`" not in table] == []


def test_the_readme_lists_every_page():
    readme = DOCS["README.md"].read_text("utf-8")
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in readme] == []
