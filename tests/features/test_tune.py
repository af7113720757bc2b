import sys
import time
from dataclasses import replace
from types import ModuleType

import numpy as np
import pytest
from scipy.io import loadmat
from sklearn import svm
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from svm_core import rising_c
from svm_playground import cli
from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS, DataError, plain_points
from svm_playground.data.real_tables import load_real_table
from svm_playground.data.toys import make_toy
from svm_playground.features.tune import score_map, verdict, workers
from svm_playground.features.tune.grid import Grid
from svm_playground.features.tune.score_map import Map, run_piece
from svm_playground.features.tune.search import Search
from svm_playground.features.tune.search_panel import SEARCH
from svm_playground.model.describers import DESCRIBERS
from svm_playground.model.fits.outliers import is_outlier
from svm_playground.model.scorers import SCORERS
from svm_playground.model.split import Split
from svm_playground.model.splitting import split
from svm_playground.model.training import train
from svm_playground.model.validation.folds import deal
from svm_playground.model.validation.trials import UNCONVERGED, trials
from svm_playground.settings import DataSettings, ModelSettings
from tests.support import button, canvases, open_app, run, send, traces, upload, words


def search_of(data, **model):
    folds = deal(split(data, DataSettings()), seed=0)
    return Search(folds, Grid.around(ModelSettings(**model), data.task))


def finished(search, **options):
    search.start(**options)
    search.thread.join()
    return search


def moons(points=80):
    return make_toy("moons", points, 0.3, 0, 3)


def uneven_blobs():
    data = make_toy("multiclass", 150, 0.8, 0, 3)
    return data.take(((data.y > 0) | (data.rows % 2 == 0)).nonzero()[0])


def test_the_conclusion_is_that_of_the_map_shown_even_if_the_search_has_since_ended():
    search = search_of(moons())
    empty, whole = search.map("f1"), finished(search).map("f1")
    assert verdict.of(search, whole).words.startswith("**Best:")
    del search.rows[search.pieces[-1]]
    assert verdict.of(search, search.map("f1")).words.startswith("**Best so far:")
    assert verdict.of(search, empty).words == ""


def test_scores_are_scikit_learns_with_scaling_inside_the_folds():
    data = uneven_blobs()
    search = finished(search_of(replace(data, X=data.X * [1, 1000])))
    data, cv = search.folds.training.data, PredefinedSplit(search.folds.fold)
    names = {"accuracy": "accuracy", "balanced": "balanced_accuracy", "f1": "f1_macro"}
    for cell in [(4, 4), (6, 8), (9, 5)]:
        rival = make_pipeline(StandardScaler(), svm.SVC(**search.grid.values(cell), tol=1e-6))
        theirs = cross_validate(
            rival, data.X, data.y, cv=cv, scoring=names, return_train_score=True
        )
        for name in names:
            found = search.map(name)
            assert found.by_fold[cell] == pytest.approx(theirs[f"test_{name}"])
            assert found.training[cell] == pytest.approx(theirs[f"train_{name}"].mean())


@pytest.mark.parametrize("most_variables", [0, rising_c.MOST_VARIABLES])
@pytest.mark.parametrize(
    ("task", "model"),
    [
        (CLASSIFY, {"balanced": True}),
        (CLASSIFY, {"balanced": True, "strategy": "ovr"}),
        (CLASSIFY, {"strategy": "ovr", "kernel": "laplacian"}),
        (CLASSIFY, {"kernel": "poly"}),
        (REGRESS, {}),
        (REGRESS, {"by_nu": True}),
    ],
)
def test_warm_starts_reach_the_playgrounds_models(monkeypatch, most_variables, task, model):
    monkeypatch.setattr(rising_c, "MOST_VARIABLES", most_variables)
    data = uneven_blobs() if task == CLASSIFY else load_real_table("diabetes").take(np.arange(90))
    search = search_of(data, **model)
    fold, models = search.folds.split(0), [search.grid.model((3, k)) for k in range(11)]
    found = trials(fold, models, 0)
    for settings, (answers, support, _) in zip(models, found, strict=True):
        fit = train(fold, settings)
        assert abs(support - len(fit.support)) <= 2
        if task == CLASSIFY:
            assert (answers != fit.predicted).sum() <= 2  # near ties, at the smallest C
        else:
            assert answers == pytest.approx(fit.answers, abs=0.01)


def test_outliers_are_scored_against_decoys():
    search = search_of(moons(200).unlabelled())
    fold, row = search.folds.split(0), run_piece(search.folds, search.grid, (6, 0))
    rival = svm.OneClassSVM(**search.grid.values((6, 3)), tol=1e-6).fit(fold.Z[fold.train])
    kept = ~is_outlier(rival.decision_function(fold.Z[fold.is_test]))
    caught = is_outlier(rival.decision_function(SCORERS[OUTLIERS].decoys(fold, 0)))
    assert row.held_out[3, 0] == pytest.approx((kept.mean() + caught.mean()) / 2, abs=0.005)


def test_the_test_rows_take_no_part():
    whole = split(moons(), DataSettings())
    spoiled = replace(whole.data, X=np.where(whole.is_test[:, None], 1e6, whole.data.X))
    grid = Grid.around(ModelSettings(), CLASSIFY)
    splits = whole, Split.of(spoiled, whole.is_test, True)
    first, second = (run_piece(deal(each, 0), grid, (6, 0)) for each in splits)
    assert np.array_equal(first.held_out, second.held_out)


def test_tiny_classes_get_fewer_folds_or_a_refusal():
    def dealt(*sizes):
        y = np.repeat(range(len(sizes)), sizes)
        data = plain_points(np.random.default_rng(0).random((len(y), 2)), y, "ABC")
        return deal(Split.of(data, y < 0, True), 0)

    folds = dealt(20, 3, 1)
    assert len(folds) == 3
    assert "“B” has only 3" in folds.notes[0] and "“C”" in folds.notes[1]
    assert all(set(folds.training.data.y[folds.split(k).train]) == {0, 1, 2} for k in range(3))
    with pytest.raises(DataError, match="two classes"):
        dealt(20, 1)


@pytest.mark.parametrize("score", DESCRIBERS[REGRESS].tuning_scores.values())
def test_the_simplest_cell_within_one_standard_error(score):
    merit = np.zeros((11, 11, 4))
    merit[8, 8] = [7, 9, 11, 13]  # a mean of 10, and a standard error of 1.29
    merit[5, 5], merit[2, 2], merit[0, 0] = 8.8, 8.6, [99, 99, 99, np.nan]
    grid = Grid.around(ModelSettings(), REGRESS)
    found = Map(grid, score, score.sign * merit, merit[..., 0], merit[..., 0], {})
    assert (found.best, found.simplest) == ((8, 8), (5, 5))


def test_infeasible_and_unconverged_cells_are_never_chosen(monkeypatch):
    X = np.r_[np.arange(10.0), 20 + np.arange(40.0)]
    data = plain_points(np.c_[X, X % 3], X > 15)
    found = finished(search_of(data, kernel="linear", by_nu=True)).map("accuracy")
    assert "infeasible" in found.faults[0, 10]
    assert found.best is not None and found.best not in found.faults
    monkeypatch.setattr(score_map, "TIME_LIMIT", -1)
    found = finished(search_of(moons(1500))).map("accuracy")
    assert found.best is None and set(found.faults.values()) == {UNCONVERGED}


def test_a_stopped_search_goes_on_to_the_same_map():
    search = search_of(moons())
    kept = dict(finished(search, is_wanted=lambda: len(search.rows) < 7).rows)
    assert len(kept) == 7 and not search.is_running
    finished(search)
    assert all(search.rows[job] is kept[job] for job in kept)
    assert np.array_equal(search.map("f1").by_fold, finished(search_of(moons())).map("f1").by_fold)


def small_cluster(monkeypatch):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None}
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 3)
    # AppTest leaves the app as __main__, which a new worker would run.
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))
    return distributed.LocalCluster(n_workers=1, threads_per_worker=2, **options)


@pytest.mark.slow
def test_dask_gives_the_same_map_and_a_lost_scheduler_a_message(monkeypatch):
    with small_cluster(monkeypatch) as cluster:
        address = cluster.scheduler_address
        remote = finished(search_of(moons()), scheduler=address)
        local = finished(search_of(moons()))
        assert cluster.scheduler.n_tasks >= len(remote.pieces)
        assert np.array_equal(remote.map("f1").by_fold, local.map("f1").by_fold)

        cut = search_of(moons(2000))
        cut.start(scheduler=address)
        while not cut.rows:
            time.sleep(0.01)
    cut.thread.join()
    assert "Dask scheduler" in cut.problem and 0 < cut.share_done < 1

    monkeypatch.setenv(cli.SCHEDULER_VARIABLE, address)
    app = tuned(kernel="linear")
    assert "Dask scheduler did not answer" in words(app) and button(app, "Start")


@pytest.mark.slow
def test_a_search_says_when_every_dask_worker_has_gone(monkeypatch):
    with small_cluster(monkeypatch) as cluster:
        search = search_of(moons(2000))
        search.start(scheduler=cluster.scheduler_address)
        while not search.rows:
            time.sleep(0.01)
        cluster.scale(0)
        search.thread.join()
        assert search.problem == workers.NO_WORKERS and 0 < search.share_done < 1
        assert finished(search, scheduler=cluster.scheduler_address).problem == workers.NO_WORKERS


def test_the_command_passes_the_scheduler_on(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("os.environ", environment := {})
    monkeypatch.setattr("streamlit.web.cli.main", lambda *arguments, **options: None)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    cli.main(["--scheduler", "an address"])
    assert environment[cli.SCHEDULER_VARIABLE] == "an address"


def search_in(app):
    return app.workspace.cache.latest(SEARCH).search


def tuned(**query):
    app = open_app("tune", points=60, **query)
    search_in(app).thread.join()
    return run(app)


@pytest.mark.parametrize("live", [1, 0])
def test_a_chosen_cell_becomes_the_playgrounds_model(live):
    app = tuned(hard_margin=1, live=live)
    search = search_in(app)
    send(app, {"op": "cell", "at": [6.2, 6.9]}, key="tuning_map")
    boundary, mark = traces(app, 1)["Boundary"], traces(app)["Current"]
    assert search_in(app) is search and app.widget("C").value == 10
    assert [(min(mark[axis]) + max(mark[axis])) / 2 for axis in "xy"] == pytest.approx([6, 7])
    app.go("playground")
    assert app.fit.settings == ModelSettings(C=10, gamma=3)
    on_line = np.c_[boundary["x"], boundary["y"]]
    assert np.abs(app.fit.machines[0].decision(on_line[~np.isnan(on_line[:, 0])])).max() < 0.05


def test_it_aims_at_auc():
    app = tuned(score="auc")
    search = search_in(app)
    found, folds = search.map("auc"), [search.folds.split(k) for k in range(5)]
    fits = [train(fold, search.grid.model((6, 4))) for fold in folds]
    areas = [roc_auc_score(f.split.data.y[f.split.is_test], f.f[f.split.is_test]) for f in fits]
    assert found.by_fold[6, 4] == pytest.approx(areas)
    assert "AUC" not in tuned(dataset="iris", score="auc").widget("tuning_score").options


def test_the_released_link_to_c_by_gamma_finds_it_here():
    app = open_app("compare", tab="sheet", dataset="circles", C=3)
    assert (app.workspace.page, app.address) == (
        "tune",
        {"dataset": "circles", "C": "3", "tab": "sheet"},
    )
    assert len(canvases(app)) == 9


def test_a_search_without_any_model_says_why():
    app = tuned(task=OUTLIERS, kernel="linear")
    assert "No cell has a model" in words(app) and "no boundary" in app.warning[0].value


@pytest.mark.parametrize(
    "query", [{"dataset": "slope", "kernel": "linear", "score": "error"}, {"task": OUTLIERS}]
)
def test_the_other_tasks(query):
    app = tuned(**query)
    assert "**Best:" in words(app) and len(canvases(app)) == 2
    assert ("uniform random points" in words(app)) == ("task" in query)
    assert ("absolute error" in canvases(app)[0]["summary"]) == ("score" in query)


def test_an_upload_with_gaps_and_categories():
    rows = (f"{k if k % 7 else ''},{'pq'[k % 2]},{k % 5},{'ab'[k > 20]}" for k in range(44))
    app = open_app("tune", dataset="upload", view="pca", kernel="linear")
    upload(app, "\n".join(["size,kind,level,class", *rows]).encode())
    search_in(app).thread.join()
    assert "**Best:" in words(run(app))
    assert not search_in(app).map("f1").faults


def test_big_data_waits_to_be_asked():
    app = open_app("tune", points=6000)
    assert search_in(app).thread is None
    run(button(app, "Start").click())
    run(button(app, "Stop").click())
    search_in(app).thread.join()
    assert search_in(app).share_done < 1 and not search_in(app).map("f1").faults


def test_noise_gets_no_best_cell_to_use():
    def is_praised(seed):
        rng = np.random.default_rng(seed)
        search = finished(search_of(plain_points(rng.normal(size=(60, 2)), rng.random(60) < 0.4)))
        return not verdict.finds_nothing(search, search.map("accuracy"))

    assert sum(map(is_praised, range(10))) == 0


def test_the_verdict_comes_first_and_its_button_sets_the_sidebar():
    app = tuned(C=500)
    found = search_in(app).map("accuracy")
    assert [each.value[:7] for each in app.main.markdown][1] == "**Best:"
    run(button(app, "Use the best").click())
    assert app.workspace.settings.model == found.grid.model(found.best)
    assert "Use the best" not in [each.label for each in app.button]


def test_typed_values_are_searched_and_a_bad_list_is_kept():
    app = tuned(C_values="c(8, 2^-1; 1e2 8)", gamma_values="[0.1, 2]", sigma=1)
    grid = search_in(app).grid
    assert grid.across.values == (0.5, 8, 100) and grid.up.values == pytest.approx((1 / 8, 50))
    assert canvases(app)[0]["figure"]["layout"]["yaxis"]["ticktext"] == ["2", "0.1"]
    for typed, cause in {
        "1, ten": "“ten” is no value",
        "0": "from 0.001",
        "9^999": "“9^999”",
    }.items():
        run(app.widget("C_values").set_value(typed))
        assert cause in words(app) and app.widget("C_values").value == typed
        assert len(search_in(app).grid.across.values) == 11
    assert "not 16" in words(run(app.widget("C_values").set_value(str([*range(1, 17)]))))
    assert "“2.5” is no value for degree" in words(tuned(kernel="poly", degree_values="2, 2.5"))


def test_a_mat_files_validation_pair_is_searched_on_as_its_course_does(real_data):
    path, values = real_data / "course/ex6data3.mat", [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]
    app = open_app("your_data", dataset="upload", kernel="rbf", standardise=0, test_share=0)
    upload(app, path.read_bytes(), path.name)
    run(button(app, "Use it as the validation set").click()).go("tune")
    run(app.widget("C_values").set_value(str(values)))
    run(app.widget("sigma_switch").set_value(True))
    search_in(app).thread.join()
    mat, found = loadmat(path), search_in(app).map("accuracy")
    for cell in np.ndindex(8, 8):
        rival = svm.SVC(C=values[cell[1]], gamma=0.5 / values[::-1][cell[0]] ** 2, tol=1e-6)
        score = rival.fit(mat["X"], mat["y"].ravel()).score(mat["Xval"], mat["yval"])
        assert found.mean[cell] == pytest.approx(score, abs=0.0051)
    assert "It scores 96.5% on the validation rows. That is matched by" in words(run(app))
    assert found.grid.name((5, 4)) == "C 1, σ 0.1 (γ 50)" and found.mean[5, 4] == found.mean.max()
    assert "trains on 211 rows, and is scored on 200 rows" in words(app)
    assert "5 folds" in words(run(button(app, "Cross-validate instead").click()))
