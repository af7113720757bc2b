"""Rules of docs/architecture.md that the source can be searched for."""

import ast
import re
from collections import Counter

import pytest

from svm_playground.model.advice.diagnosis import RULES
from svm_playground.model.describers import DESCRIBERS
from svm_playground.model.scorers import SCORERS
from svm_playground.model.tasks import TASKS
from svm_playground.picture.tasks import PAINTERS
from svm_playground.settings import SPECS
from tests.support import PROJECT

# These define the tasks, or the data that each is given.
KNOW_THE_TASKS = (
    "model/(tasks|scorers|describers|advice|fits)/|picture/tasks/|data/(dataset|toys).py"
)
TASK_NAME = r"""(\b(CLASSIFY|REGRESS|OUTLIERS)\b|'(classify|regress|outliers)')"""
QUESTIONS = {
    ast.Attribute: r"\.has_(classes|label)$",
    ast.Compare: rf"\.target is (not )?None|{TASK_NAME}",
    ast.MatchValue: TASK_NAME,
    ast.Call: r"^isinstance\(.*\b(Classif\w+|Regress\w*|\w*Outlier\w+)\b",
}


@pytest.fixture(scope="module")
def trees(project):
    folders = "pages", "svm_playground", "svm_core"
    paths = (path for folder in folders for path in (project / folder).rglob("*.py"))
    return {path.relative_to(project).as_posix(): ast.parse(path.read_bytes()) for path in paths}


def questions_about_the_task(tree):
    found = ((node, QUESTIONS.get(type(node))) for node in ast.walk(tree))
    return [
        ast.unparse(n) for n, pattern in found if pattern and re.search(pattern, ast.unparse(n))
    ]


@pytest.mark.parametrize(
    "code",
    [
        "x = 1 if data.has_classes else 2",
        "task_of(data).has_label",
        "data.target is not None",
        "data.task == CLASSIFY",
        "settings.task in ('regress', 'other')",
        "isinstance(fit, Regression)",
        "match data.task:\n case dataset.OUTLIERS: pass",
    ],
)
def test_every_way_to_ask_for_the_task_is_seen(code):
    assert questions_about_the_task(ast.parse(code))


def test_only_the_tasks_ask_which_task_there_is(trees):
    asked = {path: questions_about_the_task(tree) for path, tree in trees.items()}
    others = {p: found for p, found in asked.items() if found and not re.search(KNOW_THE_TASKS, p)}
    # The challenges and the lessons only ever classify. These lines tell the type checker so.
    assert sorted(others.values()) == [
        ["isinstance(fit, Classification)"],
        ["isinstance(outcome, Classification)"],
    ]


def test_every_task_has_all_its_parts():
    for parts in (TASKS, SCORERS, DESCRIBERS, RULES, PAINTERS):
        assert list(parts) == list(SPECS["task"].options)
    for name, scorer in SCORERS.items():
        assert tuple(DESCRIBERS[name].tuning_scores) == scorer.tuning_scores


def test_only_the_workspace_changes_itself(trees):
    def changed(node):
        is_written = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        is_call = isinstance(node, ast.Attribute) and node.attr in (
            "append",
            "update",
            "pop",
            "clear",
        )
        return (is_written or is_call) and re.search(
            r"workspace(\(\))?\.(?!cache)\w", ast.unparse(node)
        )

    assert any(map(changed, ast.walk(ast.parse("now.workspace.notices.append(words)"))))
    outside = (tree for path, tree in trees.items() if "/workspace/" not in path)
    assert [ast.unparse(node) for tree in outside for node in ast.walk(tree) if changed(node)] == []


def test_the_cards_style_no_class_of_another_style_sheet():
    sheets = (PROJECT / "svm_playground" / "ui" / "web").glob("*.css")
    names = {sheet.stem: set(re.findall(r"\.svm-[\w-]+", sheet.read_text())) for sheet in sheets}
    cards = names.pop("cards")
    assert cards and not cards & set().union(*names.values())


def test_no_two_classes_share_a_name(trees):
    nodes = (node for tree in trees.values() for node in tree.body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert len(names) > 200 and [name for name, count in names.items() if count > 1] == []
