"""Free text, from the split to the exports. scikit-learn's own TF-IDF is the oracle."""

import json
import re
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import issparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from svm_playground import load_model
from svm_playground.data.dataset import DataError
from svm_playground.data.upload import open_upload
from svm_playground.features.your_data.matters import own_kinds
from svm_playground.model import model_file
from svm_playground.model.case_values import case_of
from svm_playground.model.explanation import deciding_machine, word_shares
from svm_playground.model.saved_model import SavedModel
from svm_playground.ui import cards
from svm_playground.workspace import first_model
from svm_playground.workspace.lead_score import lead
from tests.support import button, canvases, frame, open_app, run, tab, unpacked, upload, words
from tests.tables import TOPICS, csv, messages, run_script, trained

MARKUP = '<img src=x onerror="alert(1)"> **free** $x$ =1+1 [a](b)'


def table_of(rows=240, classes=2, beside=False, **options):
    texts, labels = messages(rows, classes, **options)
    rng = np.random.default_rng(1)
    others = (
        {"hour": rng.integers(0, 24, rows), "title": messages(rows, seed=5)[0]} if beside else {}
    )
    return open_upload("t.csv", csv(message=texts, **others, label=labels))


def first_fit(content):
    return lead(first_model.opened(open_upload("t.csv", content))).fit


def test_the_features_are_tf_idf_of_the_training_rows_only_and_stay_sparse():
    split, texts = trained(table_of(), kernel="linear").split, np.array(messages()[0])
    oracle = TfidfVectorizer().fit(texts[split.train])
    assert issparse(split.Z)
    assert split.preparation.words.vocabularies == [oracle.get_feature_names_out().tolist()]
    assert len(oracle.vocabulary_) < len(TfidfVectorizer().fit(texts).vocabulary_)
    np.testing.assert_allclose(split.Z.toarray(), oracle.transform(texts).toarray(), atol=1e-15)


@pytest.mark.parametrize("beside", [False, True])
def test_repeated_messages_stay_on_one_side_so_noise_is_not_praised(beside):
    texts, labels = messages(150, telling=0)
    again = [*texts, *(text.upper() + "!!" for text in texts), *texts]
    others = {"hour": np.random.default_rng(0).normal(size=450)} if beside else {}
    fit = first_fit(csv(message=again, **others, label=labels * 3))
    sides = fit.split.is_test.reshape(3, -1)
    assert fit.split.data.split_kind == "copies" and (sides == sides[0]).all()
    assert fit.test_accuracy < 0.7


def test_a_short_answer_beside_other_columns_is_no_copy():
    texts, labels = messages(300)
    texts[::2] = ["all good", ""] * 75
    fit = first_fit(
        csv(comment=texts, size=np.random.default_rng(0).normal(size=300), label=labels)
    )
    assert fit.split.data.text_columns and fit.split.data.split_kind == "random"


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize(
    ("classes", "beside", "strategy"), [(2, False, "ovo"), (3, True, "ovo"), (3, False, "ovr")]
)
def test_the_shares_of_the_words_add_up_to_f(kernel, classes, beside, strategy):
    fit = trained(table_of(150, classes, beside), kernel=kernel, gamma=0.5, strategy=strategy)
    text = "FREE prize, free zzzzz dinner for the İ minister!"
    case = case_of(SavedModel.of(fit), {"message": text, "hour": 3.0, "title": "free cash"})
    deciding = deciding_machine(case)
    pieces, base = word_shares(case, deciding.machine, 0)
    assert "".join(piece.text for piece in pieces) == text.lower()
    assert base + sum(piece.share or 0 for piece in pieces) == pytest.approx(deciding.f, abs=1e-10)
    assert [p.text for p in pieces if p.is_word and p.share is None] == ["zzzzz"] or classes == 2
    if (kernel, classes) == ("linear", 2):
        z = case.model.preparation.apply(case.X).toarray()[0]
        terms = dict(
            zip(fit.split.preparation.words.vocabularies[0], fit.machines[0].w * z, strict=True)
        )
        shares = {piece.text: piece.share for piece in pieces}
        assert base == pytest.approx(fit.model.intercept_[0])
        assert (shares["prize"], 2 * shares["free"]) == pytest.approx(
            (terms["prize"], terms["free"])
        )


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize(("classes", "strategy"), [(2, "ovo"), (3, "ovo"), (3, "ovr")])
def test_the_words_for_each_class_are_those_of_its_topic(kernel, classes, strategy):
    fit = trained(table_of(400, classes), kernel=kernel, strategy=strategy)
    sections = own_kinds.word_lists(fit, 0).split("<section>")[1:]
    for name, section in zip(fit.classes, sections, strict=True):
        assert f">{name}</b>" in section
        assert set(re.findall('title="(.*?)"', section)[:5]) <= set(TOPICS[name].split())


@pytest.mark.parametrize(("rows", "beside"), [(40, False), (600, False), (240, True)])
def test_a_saved_model_and_the_script_carry_the_vocabulary(rows, beside, tmp_path):
    table = table_of(rows, beside=beside)
    fit = trained(table, kernel="linear")
    (tmp_path / "model.json").write_text(saved := model_file.save(SavedModel.of(fit)))
    assert model_file.save(model_file.load(saved.encode())) == saved
    assert "prize" in json.loads(saved)["columns"][0]["words"]
    (tmp_path / "new.csv").write_bytes(table.content)
    model = load_model(tmp_path / "model.json")
    for given in (tmp_path / "new.csv", pd.read_csv(tmp_path / "new.csv")):
        np.testing.assert_allclose(model.decision_function(given), fit.f, atol=1e-12)
    names = run_script(fit, tmp_path)
    assert "prize" in names["VOCABULARY"]["text"]
    np.testing.assert_allclose(names["model"].decision_function(names["X"]), fit.f, atol=0.02)


@pytest.mark.parametrize(
    "change", [{"idf": [1.0]}, {"words": ["a", "a"], "idf": [1, 1]}, {"pixel": [0, 0]}]
)
def test_a_damaged_vocabulary_is_refused(change):
    stored = json.loads(model_file.save(SavedModel.of(trained(table_of(40), kernel="linear"))))
    stored["columns"][0] |= change
    with pytest.raises(DataError, match="damaged"):
        model_file.load(json.dumps(stored).encode())


def test_texts_stay_text(tmp_path):
    texts, labels = messages(80)
    texts[:8], texts[8] = [f"{MARKUP} {text}" for text in texts[:8]], ""
    table = open_upload(
        "t.csv", csv(message=["=" + t for t in texts], label=[f"<i>{x}" for x in labels])
    )
    fit = trained(table, kernel="linear")
    page = cards.typed_answer(case_of(SavedModel.of(fit), {"message": MARKUP}), 0)
    assert not re.search("<img|<i>s|<i>h", page + own_kinds.word_lists(fit, 0)) and "&lt;" in page
    run_script(fit, tmp_path)
    assert not re.search(',"?=', (tmp_path / "table.csv").read_text())
    app = upload(open_app("your_data"), table.content)
    hover = " ".join(
        text for t in canvases(app)[0]["figure"]["data"] for text in t.get("hovertext", ())
    )
    assert "&lt;img" in hover and "<img" not in hover


def sentence_box(app):
    sent = (unpacked(each.proto.bytes) for each in app.get("bidi_component") if each.proto.bytes)
    return next(data for data in sent if data.get("name") == "sentence")


def test_the_sentence_follows_the_hand_and_is_kept():
    app = upload(open_app("your_data"), table_of().content)
    assert "as free text" in words(app)
    run(button(app, "Type a sentence").click())
    assert sentence_box(app)["isExample"] and "<mark" in sentence_box(app)["html"]
    assert ">spam</strong>" in frame(app, "sentence", case="claim a free prize")["html"]
    app.session_state[app.key_of("sentence")] = {"value": "sorry mum, dinner later"}
    assert ">ham</strong>" in sentence_box(tab(run(app), "Predict"))["html"]
    assert "every word of the training texts" in words(tab(app, "Download"))


def test_a_sentence_gets_one_answer_on_both_tabs_and_unknown_words_are_owned_up_to():
    texts, labels = messages()
    days = pd.date_range("2023-01-01", periods=240, freq="61h").to_numpy()
    app = upload(
        open_app("your_data"),
        csv(day=np.random.default_rng(0).permutation(days), message=texts, label=labels),
    )
    sums = [
        re.findall("<b>= (.*?)</b>", sentence_box(tab(app, title))["html"])
        for title in ("What matters", "Predict")
    ]
    assert sums[0] == sums[1] != []
    assert "knows none of these words" in frame(app, "sentence", case="zzzzz qqqqq")["html"]


def test_an_emoji_is_a_word():
    texts, labels = messages(telling=0)
    faces = [
        text + ("😡" if label == "spam" else "❤") for text, label in zip(texts, labels, strict=True)
    ]
    assert first_fit(csv(message=faces, label=labels)).test_accuracy > 0.95


def test_words_that_were_found_in_noise_come_with_a_warning():
    app = tab(upload(open_app("your_data"), table_of(telling=0).content), "What matters")
    assert "what follows may be chance" in words(app)


def test_a_second_file_is_scored_only_on_messages_that_have_not_trained():
    app = tab(upload(open_app("your_data"), table_of().content), "Predict")
    (old, labels), (new, others) = messages(), messages(50, seed=9)
    trained_on = app.fit.split.train[:20]
    content = csv(
        message=[old[k].upper() for k in trained_on] + new,
        label=[labels[k] for k in trained_on] + others,
    )
    assert "Not scored: 20 rows that trained the model" in words(
        upload(app, content, key="second_file")
    )


def test_memory_follows_the_words_and_not_rows_times_vocabulary():
    rng = np.random.default_rng(0)
    pool = np.array(["".join(word) for word in rng.choice(list("bdfgklmnprstaeiou"), (60_000, 6))])
    texts, labels = messages(2500)
    texts = [f"{text} {' '.join(rng.choice(pool, 20))}" for text in texts]
    app = open_app("your_data")
    tracemalloc.start()
    tab(upload(app, csv(message=texts, label=labels)), "What matters")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    rows, features = app.fit.split.Z.shape
    assert features > 25_000 and peak < 0.35 * 8 * rows * features


def test_the_public_messages_come_within_a_point_of_linear_svc(real_data):
    content = (real_data / "analysts" / "sms.tsv").read_bytes()
    fit = first_fit(content)
    split, y = fit.split, fit.split.data.y
    texts = np.array([line.split("\t")[1] for line in content.decode().rstrip("\n").split("\n")])
    X = TfidfVectorizer().fit(texts[split.train]).transform(texts)
    rival = (
        LinearSVC().fit(X[split.train], y[split.train]).score(X[split.is_test], y[split.is_test])
    )
    assert fit.test_accuracy > max(rival - 0.01, 0.975)
    assert not set(texts[split.train]) & set(texts[split.is_test])
