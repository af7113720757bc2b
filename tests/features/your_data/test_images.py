"""Images, from their one scale to a drawing's answer."""

import base64
import io
import json
import re

import numpy as np
import pytest
from PIL import Image

from svm_playground.data.dataset import DataError
from svm_playground.data.real_tables import load_real_table
from svm_playground.data.upload import open_upload
from svm_playground.features.your_data.matters import own_kinds
from svm_playground.model import model_file
from svm_playground.model.case_values import answer, usual_case
from svm_playground.model.explanation import deciding_machine, pulls_at
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.splitting import split
from svm_playground.model.strokes import Handwriting
from svm_playground.model.training import train
from svm_playground.ui import cards
from svm_playground.workspace import first_model
from svm_playground.workspace.lead_score import lead
from svm_playground.workspace.presets import PRESETS
from tests.strokes import STYLES, written
from tests.support import button, canvases, frame, open_app, open_scene, run, tab, upload, words
from tests.tables import digit_table, run_script, trained


def opened(table):
    return open_upload("digits.csv", table.to_csv(index=False).encode())


def pixels_of(address):
    return np.asarray(
        Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))).convert("RGB")
    )


def shares_read_right(model, times=5):
    """For each digit, the share of its drawings that are read right."""
    style, case, rng = Handwriting.of(model), usual_case(model), np.random.default_rng(7)
    return [
        np.mean(
            [
                answer(case.with_image(style.image_of(written(one, rng)))).words == digit
                for one in styles * times
            ]
        )
        for digit, styles in STYLES.items()
    ]


def test_pixels_share_one_scale_that_training_rows_give():
    table = digit_table()
    found = trained(opened(table)).split
    X = table.to_numpy(float)[:, :64]
    np.testing.assert_allclose(found.Z, X / X[found.train].var(axis=0).sum() ** 0.5)


def test_the_scene_reads_at_least_eight_drawings_in_ten():
    settings = PRESETS["digit"].settings
    shares = shares_read_right(
        SavedModel.of(train(split(load_real_table("digits"), settings.data), settings.model))
    )
    assert np.mean(shares) >= 0.85 and min(shares) >= 0.6


def test_dark_ink_on_white_paper_is_drawn_as_such():
    table = digit_table(rows=1200)
    table.iloc[:, :64] = 255 - 15 * table.iloc[:, :64]
    assert np.mean(shares_read_right(SavedModel.of(trained(opened(table), C=10.0)), times=2)) >= 0.8


@pytest.mark.slow
def test_mnist_scores_96_percent_and_reads_drawings(real_data):
    table = open_upload("mnist", (real_data / "analysts" / "mnist_5k.csv.gz").read_bytes())
    fit = lead(first_model.opened(table)).fit
    assert fit.test_accuracy > 0.955 and np.mean(shares_read_right(SavedModel.of(fit))) >= 0.85


@pytest.mark.parametrize(
    "strokes", [[[(5, 5)]], [[(0, 50), (100, 50)]], [[(9, 0), (9, 1)], [(9, 9)]]]
)
def test_a_dot_or_a_dash_gets_an_answer(strokes):
    model = SavedModel.of(trained(opened(digit_table())))
    image = Handwriting.of(model).image_of(strokes)
    assert image.shape == (8, 8) and 0 <= image.min() < image.max() <= 1
    assert "nan" not in re.sub(
        'src=".*?"', "", cards.drawn_answer(usual_case(model).with_image(image), image)
    )


def test_the_size_and_the_place_of_a_drawing_do_not_matter():
    style = Handwriting.of(SavedModel.of(trained(opened(digit_table()))))
    strokes = written(STYLES["4"][0], np.random.default_rng(0))
    moved = [(np.array(stroke) / 4 + [60, 3]).tolist() for stroke in strokes]
    np.testing.assert_allclose(style.image_of(moved), style.image_of(strokes), atol=0.03)


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
@pytest.mark.parametrize(
    ("classes", "strategy"), [(range(10), "ovo"), (range(4), "ovr"), ((3, 8), "ovo")]
)
def test_each_pull_is_alpha_y_k_and_with_b_they_add_up_to_f(kernel, classes, strategy):
    fit = trained(opened(digit_table(classes)), kernel=kernel, strategy=strategy)
    model, point = SavedModel.of(fit), int(np.flatnonzero(fit.split.is_test)[0])
    image = model.preparation.pixels.images(fit.split.data.X[[point]])[0]
    case, z = usual_case(model).with_image(image), fit.split.Z[point]
    deciding = deciding_machine(case)
    pulls = pulls_at(case, deciding.machine)
    vectors = model.vectors[pulls.vectors]
    K = vectors @ z if kernel == "linear" else np.exp(-((vectors - z) ** 2).sum(axis=1))
    np.testing.assert_allclose(pulls.terms, pulls.weights * K, atol=1e-12)
    assert pulls.terms.sum() + deciding.machine.b == pytest.approx(deciding.f)
    winner = deciding.sides[deciding.winning_sign > 0]
    assert winner == fit.predicted[point]
    is_own = fit.split.data.y[fit.support[pulls.vectors]] == winner
    assert (is_own == (deciding.winning_sign * pulls.weights > 0)).all()
    *parts, f = (
        float(x.replace("−", "-"))
        for x in re.findall(r"<span><b>=? ?([+−][\d.]+)</b>", cards.drawn_answer(case, image))
    )
    assert sum(parts) == pytest.approx(f) and f == pytest.approx(deciding.f, abs=0.005)


def test_w_is_drawn_pixel_by_pixel_in_the_colours_of_its_classes():
    fit = trained(opened(digit_table((3, 8))), kernel="linear")
    np.testing.assert_allclose(own_kinds.pixel_effects(fit, 0), fit.model.coef_[0])
    drawn = pixels_of(re.findall('src="(.*?)"', own_kinds.pixel_images(fit, 0))[1])[
        ::6, ::6
    ].astype(int)
    assert ((drawn[..., 0] > drawn[..., 2]) == (fit.model.coef_.reshape(8, 8) > 0)).all()


def test_the_slope_of_a_curved_f_is_its_gradient():
    fit = trained(opened(digit_table((3, 8))))
    middle, vectors = fit.split.Z[fit.split.train].mean(axis=0), fit.model.support_vectors_
    terms = fit.model.dual_coef_[0] * np.exp(-((vectors - middle) ** 2).sum(axis=1))
    np.testing.assert_allclose(
        own_kinds.pixel_effects(fit, 0), 2 * terms @ (vectors - middle), atol=1e-4
    )


def test_a_saved_model_and_the_script_keep_the_pixels_with_gaps_and_other_columns(tmp_path):
    table = (
        digit_table((3, 8)).astype(float).assign(pen=lambda t: np.where(t.p20 > 8, "red", "blue"))
    )
    table.iloc[4, 20] = np.nan
    fit = trained(opened(table).with_label(64))
    saved = model_file.save(SavedModel.of(fit))
    model = model_file.load(saved.encode())
    assert model_file.save(model) == saved and model.preparation.pixels.shape == (8, 8)
    np.testing.assert_allclose(model.decide(fit.split.data.X), fit.f, atol=1e-12)
    names = run_script(fit, tmp_path)
    np.testing.assert_allclose(names["model"].decision_function(names["X"]), fit.f, atol=0.02)
    for change in ({"pixel": [99_000, 99_000]}, {"scale": 7.0}, {"range": None}):
        stored = json.loads(saved)
        stored["columns"][3] |= change
        with pytest.raises(DataError, match="damaged"):
            model_file.load(json.dumps(stored).encode())


def test_thumbnails_stand_on_their_rows_from_the_plainest_3_to_the_plainest_8():
    app = open_scene(open_app(), "three")
    figure, fit = canvases(app)[0]["figure"], app.fit
    heights = fit.f * fit.machines[0].margin_width / 2
    shown = sorted(figure["layout"]["images"], key=lambda image: image["y"])
    assert (shown[0]["y"], shown[-1]["y"]) == pytest.approx((heights.min(), heights.max()))
    assert len(shown) > 20 and any(
        abs(image["y"]) < 1.01 * heights[fit.support].max() for image in shown
    )
    for image in shown[::7]:
        row, drawn = np.abs(heights - image["y"]).argmin(), pixels_of(image["source"])
        edge = (len(drawn) - 48) // 2
        darkness = -drawn[edge:-edge:6, edge:-edge:6].astype(float).sum(axis=2)
        if np.sum(np.abs(heights - image["y"]) < 1e-6) == 1:
            assert np.corrcoef(darkness.ravel(), fit.split.data.X[row])[0, 1] > 0.99


def test_the_scene_has_a_pad_and_other_data_does_not_stay_unfolded():
    app = open_scene(open_app(), "digit")
    assert not canvases(app) and app.address["draw"] == "1"
    seven = written(STYLES["7"][0], np.random.default_rng(0))
    assert ">7</strong>" in frame(app, "pad", case=seven)["html"]
    app.session_state[app.key_of("pad")] = {"value": seven}
    assert "“7”" in canvases(run(button(app, "See the margin").click()))[0]["hint"]
    assert not canvases(run(app.widget("dataset").set_value("moons")))[0]["is_unfolded"]
    assert canvases(run(app.widget("dataset").set_value("digits")))[0]["is_unfolded"]
    assert app.fit.test_accuracy > 0.97


def test_rows_are_images_on_the_page_and_undo_makes_them_numbers():
    app = upload(open_app("your_data"), digit_table().to_csv(index=False).encode())
    assert "an image of 8 × 8 pixels" in words(app)
    listed = tab(app, "Rows").dataframe[0].value
    assert listed["image"].str.startswith("data:image/png").all() and "p3" not in listed
    undo = next(
        each for each in tab(app, "Picture").button if each.key and each.key.startswith("step_")
    )
    assert not run(undo.click()).fit.split.data.pixels
