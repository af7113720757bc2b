import base64
import json
import zlib

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svm_playground.data.dataset import DataError
from svm_playground.data.spreadsheet import Convention, to_csv
from svm_playground.picture.look import Marks
from svm_playground.picture.window import Window
from svm_playground.settings import Settings
from svm_playground.workspace.drawing import Drawing, Point
from svm_playground.workspace.scene import Scene, open_file, open_link
from tests.support import metrics, open_app, words

SCENE = Scene(
    Settings().but(C=10.0, slack=True),
    Drawing({3: Point(0.1, -1 / 3, 1), 201: Point(2.0, 1.0, 0)}, frozenset({5, 8})),
    Marks(probe=(0.5, 0.25), zoom=Window(-1.0, 1.0, -2.0, 2.0)),
)
# As version 1 wrote them. They must open in every release.
LINK_1 = {
    "v": "1",
    "C": "10",
    "slack": "1",
    "scene": (
        "eNpdi7EKhDAQRP9l60nYTQgc_kpIoZjC4twjOSwU_90VrByYYh7zDtpq64uuNAiotrHXmYac8Cmgny7r"
        "v9vMEewFjn18BVKQAwuCZ4iVyy02nap57JOJIRnaVb9GnDw_dwvWcl4uIyGR"
    ),
}
FILE_1 = (
    b'{"format": "svm-playground-scene", "version": 1, "settings": {"C": "10", "slack"'
    b': "1"}, "erased": [5, 8], "points": [[3, 0.1, -0.3333333333333333, 1], [201, 2.0'
    b', 1.0, 0]], "probe": [0.5, 0.25], "zoom": [-1.0, 1.0, -2.0, 2.0]}'
)


def packed(text):
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


def test_version_1_opens_whole():
    assert open_link(LINK_1) == open_file(FILE_1) == (SCENE, [])


def test_round_trips():
    assert open_link(SCENE.to_query()[0]) == open_file(SCENE.to_file().encode()) == (SCENE, [])


def test_a_big_drawing_goes_into_a_file_but_not_a_link():
    places = np.random.default_rng(0).random((2000, 2)).tolist()
    scene = Scene(drawing=Drawing({k: Point(*xy, 0) for k, xy in enumerate(places)}, cleared=True))
    assert scene.to_query() == ({}, False)
    assert open_file(scene.to_file().encode())[0] == scene


@pytest.mark.parametrize(
    "damaged",
    [
        LINK_1["scene"][:-9],
        "é",
        "",
        packed(" " * 5_000_000 + '{"version": 1}'),
        packed("[" * 100_000),
        packed('{"version": 2}'),
        packed('{"version": 1, "points": [[1, NaN, 0, 0]]}'),
        packed('{"version": 1, "points": [[1, 0, 0, -1]]}'),
        packed('{"version": 1, "zoom": [1, 1, 0, 2]}'),
    ],
    ids=range(9),
)
def test_a_damaged_link_keeps_its_settings_and_gets_a_notice(damaged):
    scene, (notice,) = open_link({"C": "10", "scene": damaged})
    assert scene == Scene(Settings().but(C=10.0))
    assert "damaged" in notice


def test_the_page_opens_links_whole_or_damaged():
    assert "wins over" in words(open_app(**LINK_1))
    assert "damaged" in words(open_app(scene="AAAA"))
    far = {"version": 1, "points": [[1, 1e20, -1e20, 0], [2, 0, 0, 77]], "probe": [1e20, 0]}
    assert metrics(open_app(scene=packed(json.dumps(far | {"zoom": [-1e20, 1e20, 0, 1]}))))


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["pieces", "caption", "C"]), inner)
    ),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from([*json.loads(FILE_1), "ghost", "cleared"]), anything)
def test_a_file_gives_a_scene_or_our_error(name, value):
    try:
        scene, _ = open_file(json.dumps(json.loads(FILE_1) | {name: value}).encode())
    except DataError as error:
        assert "scene" in str(error)
    else:
        assert open_file(scene.to_file().encode())[0].drawing == scene.drawing


def test_formulas_stay_text_in_a_csv():
    table = pd.DataFrame({"=a": ["=1+1", "-3.5", " @x", "-x", "a=b"], "n": [-1, 2, 3, 4, 5]})
    lines = to_csv(table, Convention()).decode("utf-8-sig").split("\r\n")
    assert lines == ["'=a,n", "'=1+1,-1", "-3.5,2", "' @x,3", "'-x,4", "a=b,5", ""]
