import numpy as np
import pytest
from numpy.testing import assert_allclose

from svm_playground.data.dataset import DataError
from svm_playground.features.playground.pasted_points import read_pasted, with_classes
from svm_playground.kernels import KERNELS
from svm_playground.model.probe import probe
from svm_playground.settings import UPLOAD
from tests.support import button, metrics, open_app, put, run, send, traces, upload, words

CLEAR, UNDO = {"op": "clear"}, {"op": "undo"}


def test_a_drawing_passes_through_its_awkward_first_states():
    app = send(open_app(kernel="linear"), CLEAR)
    assert "Add points of two classes" in app.info[0].value.replace("\u2060\\", "")
    assert "One class so far" in words(send(app, put(201, 0, 0, 0)))
    assert "lie on one spot" in words(send(app, put(202, 0, 0, 1)))
    assert "Twin points" in words(send(app, put(203, 1, 0, 1)))
    assert "rows 201 and 202 are twins" in words(run(app.widget("hard_margin").set_value(True)))
    assert metrics(send(app, put(202, 2, 2, 1)))["Margin width"] == "1"


def test_edits_leave_the_scaling_and_the_test_rows_alone():
    app = open_app()
    before = app.fit.split
    after = send(app, put(1, 40, 40, 0), put(201, 1, 1, 2), {"op": "erase", "rows": [2]}).fit.split
    assert_allclose(after.Z[1:-1], before.Z[2:])
    assert after.is_test.tolist() == [before.is_test[0], *before.is_test[2:], False]
    assert after.data.classes == ("A", "B", "C")


def test_mail_that_comes_twice_counts_once_and_a_gesture_is_one_undo():
    app = send(open_app(), put(201, 0, 0, 0))
    send(app, {"op": "put", "points": [[row, 0, row / 100, 0] for row in (202, 203)]})
    send(app, UNDO)
    mail = {"client": "test", "ops": [UNDO | {"serial": 3}]}
    app.session_state["picture"] = {
        "mail": mail | {"session": app.workspace.receipt("picture").session}
    }
    assert metrics(run(app))["Support vectors"].endswith("of 151")


def test_a_drawing_outlives_a_new_split_but_is_set_aside_for_new_data():
    app = send(open_app(), put(201, 0, 0, 0))
    assert metrics(run(app.widget("test_share").set_value(0.0)))["Support vectors"][-3:] == "201"
    assert "edits are set aside" in words(run(app.widget("noise").set_value(0.3)))
    assert metrics(send(app, UNDO))["Support vectors"].endswith("of 201")
    assert app.widget("noise").value == 0.2


@pytest.mark.parametrize("dataset", ["moons", "iris"])
@pytest.mark.parametrize("kernel", KERNELS)
def test_the_probes_terms_add_up_to_f(dataset, kernel):
    app = send(open_app(dataset=dataset, kernel=kernel), {"op": "probe", "at": [2, 1]})
    assert "wins over" in words(app)
    z = np.array([0.3, -0.2])
    found = probe(app.fit, z, None)
    assert found.terms.sum() + found.rest + found.b == pytest.approx(found.f)
    assert found.pair[found.f > 0] == app.fit.model.predict([z])[0]


def test_a_slack_stroke_is_slack_over_the_norm_of_w_long():
    app = open_app(kernel="linear", slack=1)
    stroke, machine, split = traces(app)["Slack"], app.fit.machines[0], app.fit.split
    starts, ends = (np.column_stack([stroke["x"], stroke["y"]])[k::3] for k in (1, 2))
    slack = 1 - (2 * split.data.y - 1) * machine.decision(split.Z)
    expected = slack[split.train[machine.bounded]] / np.linalg.norm(machine.w)
    assert_allclose(np.sort(np.hypot(*(ends - starts).T)), np.sort(expected), atol=0.02)


def test_the_other_layers():
    assert "Class regions" in traces(open_app(regions=1))
    app = open_app(alpha=1)
    machine, sizes = app.fit.machines[0], traces(app)["Support vectors"]["marker"]["size"]
    assert np.corrcoef(sizes, np.sqrt(abs(machine.beta)))[0, 1] == pytest.approx(1)
    assert {"f", "The plane f = 0", "Boundary"} <= traces(open_app(surface=1)).keys()


def test_a_pinned_boundary_stays_while_the_model_changes():
    app = send(open_app(kernel="linear"), {"op": "pin"})
    machine = app.fit.machines[0]
    pinned = traces(run(app.widget("kernel").set_value("rbf")))["Pinned"]
    assert np.nanmax(abs(machine.decision(np.column_stack([pinned["x"], pinned["y"]])))) < 1e-3


def test_edits_to_an_upload_stay_out_of_the_link(cases):
    app = upload(open_app(dataset=UPLOAD), (cases / "labels_text.csv").read_bytes())
    send(app, put(99, 1, 1, 0), {"op": "pin"}, {"op": "probe", "at": [1, 1]})
    assert 99 in app.fit.split.data.rows
    assert app.address["dataset"] == UPLOAD and "scene" not in app.address


@pytest.mark.parametrize(
    "typed",
    [
        "1,2,A\n-3,0.5,B",
        "x₁,x₂,class\r\n1\t2\tClass A\n\n−3\t0,5\tb",
        "1 2 -1\n-3 .5 +1",
        "1;2;cat\n-3;0,5;dog",
    ],
)
def test_pasted_points_are_read_in_any_usual_form(typed):
    assert points_in(typed) == [(1, 2, 0, 0), (-3, 0.5, 1, 0)]


@pytest.mark.parametrize("line", ["1,2", "1,x,A", "1,nan,A", "1,2,cat"])
def test_a_bad_pasted_line_is_named(line):
    with pytest.raises(DataError, match="Line 2"):
        points_in(f"0,0,A\n{line}")


@pytest.mark.parametrize("typed", ["1,2,3,4", "0.1,0.2,0.9,A", "1,2"])
def test_a_pasted_line_of_another_length_is_never_made_to_fit(typed):
    with pytest.raises(DataError, match="a point has 3"):
        read_pasted(typed, 3, None)


def points_in(typed):
    return with_classes(read_pasted(typed, 3, None), ("A", "B"), is_toy=True)


def test_the_paste_box_keeps_bad_text_and_is_emptied_once_its_points_are_added():
    def paste(text):
        app.text_area[0].set_value(text)
        app.session_state["table_open"] = True
        return run(button(app, "Add these points").click())

    app = open_app()
    app.session_state["table_open"] = True
    run(app)
    assert paste("0,0,A\n1,x,B").text_area[0].value == "0,0,A\n1,x,B"
    assert "Added 2 points" in words(paste("0,0,A\n1,1,B"))
    assert app.text_area[0].value == "" and len(app.workspace.drawing.placed) == 2


def test_a_flat_field_gets_no_lines_from_rounding_errors():
    app = send(
        open_app(), {"op": "clear"}, put(201, 1, 1, 0), put(202, -1, 1, 0), put(203, -1, 1, 1)
    )
    assert np.isnan(traces(app)["Margins"]["x"]).all()


def test_the_address_holds_the_trained_scene_until_train_is_pressed():
    app = open_app(live=0)
    run(app.widget("dataset").set_value("circles"))
    assert "dataset" not in app.query_params
    assert "circles" in run(button(app, "Train").click()).query_params["dataset"]


def test_a_preset_chosen_again_sets_the_edits_aside_and_says_so():
    app = run(open_app().widget("gallery").set_value("line"))
    assert send(app, put(41, 0, 0, 0)).widget("gallery").value is None
    run(app.widget("gallery").set_value("line"))
    assert "edits are set aside" in words(app)
    assert metrics(app)["Support vectors"].endswith("of 40")
