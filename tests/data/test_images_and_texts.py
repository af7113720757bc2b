"""Which columns are pixels, and which are free text."""

import io

import numpy as np
import pytest
from scipy.io import savemat
from sklearn.datasets import load_digits, load_sample_images

from svm_playground.data.dataset import DataError
from svm_playground.data.reading.column import Role
from tests.tables import csv, digit_table, messages

from .support import columns, read, roles, said

RNG = np.random.default_rng(0)


def written(table, header=True):
    return table.to_csv(index=False, header=header)


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("order", ["last", "first", "id and first"])
@pytest.mark.parametrize("classes", [range(10), (0, 1)])
def test_the_pixels_of_a_square_are_found_beside_their_label(order, header, classes):
    table = digit_table(classes).rename(columns={"digit": "which"})
    if order != "last":
        table.insert(0, "which", table.pop("which"))
    if order == "id and first":
        table.insert(0, "number", range(1, len(table) + 1))
    upload = read(written(table, header))
    assert upload.label == list(table).index("which")
    assert roles(upload).count(Role.PIXEL) == 64 and upload.reading.image_width == 8
    assert upload.dataset.features[10].pixel == (1, 2)
    assert (table.filter(regex="^p").to_numpy() == upload.dataset.X).all()
    assert "an image of 8 × 8 pixels" in said(upload) and not upload.warnings


@pytest.mark.parametrize(
    "kind", ["noise", "curves", "seasons", "one factor", "shuffled pixels", "units"]
)
@pytest.mark.parametrize("side", [6, 8, 10, 20])
def test_other_tables_with_a_square_number_of_columns_are_no_images(kind, side):
    noise = RNG.normal(size=(200, side**2))
    X = {
        "noise": noise,
        "curves": noise.cumsum(axis=1),
        "seasons": noise + 3 * np.tile(noise[:, :side].cumsum(axis=1), side),
        "one factor": noise + 3 * RNG.normal(size=(200, 1)),
        "shuffled pixels": load_digits().data[:200, RNG.permutation(64)],
        "units": load_digits().data[:200] * np.r_[[1] * 27, 1000, [1] * 36],
    }[kind]
    upload = read(csv(**{f"x{k}": column for k, column in enumerate(X.T)}, label=[0, 1] * 100))
    assert Role.PIXEL not in roles(upload) and upload.reading.image_width == 0


def test_photographs_are_images_too():
    photo = load_sample_images().images[0].mean(axis=2)
    corners = RNG.integers(0, 400, (100, 2))
    X = np.array([photo[a : a + 12, b : b + 12].ravel() for a, b in corners])
    assert read(csv(**{f"x{k}": c for k, c in enumerate(X.T)})).reading.image_width == 12


def test_the_user_can_overrule_the_guess_or_give_a_width():
    table = digit_table()
    assert Role.PIXEL not in roles(read(written(table), image_width=0))
    narrow = written(table.drop(columns=[f"p{k}" for k in range(0, 64, 8)]))
    assert read(narrow).dataset.features[-1].pixel == (7, 6)
    assert read(written(table[:10]), image_width=8).dataset.features[-1].pixel == (7, 7)
    assert read(narrow, image_width=8, by_column=True).dataset.features[8].pixel == (1, 1)
    with pytest.raises(DataError, match=r"57 columns .* is 10 wide. They look 7 wide"):
        read(narrow, image_width=10)
    with pytest.raises(DataError, match="at least 35"):
        read("a,b\n1,2\n3,4\n", image_width=5)


def test_matlab_stores_an_image_column_by_column():
    digits = load_digits()
    savemat(
        file := io.BytesIO(),
        {"X": digits.images.swapaxes(1, 2).reshape(-1, 64), "y": digits.target},
    )
    data = read(file.getvalue()).dataset
    assert [digits.images[5][feature.pixel] for feature in data.features] == data.X[5].tolist()
    assert data.features[1].pixel == (1, 0)


def phrases(*parts, rows=120):
    return [" ".join(RNG.choice(part.split("|")) for part in parts) for _ in range(rows)]


FIRST, LAST = "Ann|Bo|Carl|Dina|Eve|Finn|Gus", "Berg|Cole|Diaz|Egan|Ford|Gray|van der Meer"


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("who", phrases("Berg,|Cole,|Diaz,|Egan,", "Mr.|Mrs.|Miss.", FIRST, FIRST)),
        ("full name", [name.lower() for name in phrases(FIRST, FIRST, "de la|bin", LAST)]),
        (
            "where",
            phrases("12|340|7|81|95", LAST, "Street,|Road,|Lane,", "New York|Leeds", "NY|UK"),
        ),
        ("part", [f"AB-{k} x{k % 7} rev {k % 5} lot {k * 7}" for k in range(120)]),
        ("mail", [f"ann.de.berg.{k}@some.mail.example.com" for k in range(120)]),
        ("comment", phrases("I do not|I do|I really do", "agree with it|like it at all")),
        ("car", phrases("ford|fiat|audi|saab", "custom|super|grand|mini", "wagon|coupe|sport|van")),
    ],
)
def test_names_codes_and_long_categories_are_no_text(name, cells):
    upload = read(csv(**{name: cells}, size=RNG.normal(size=120), label=[0, 1] * 60))
    assert upload.columns[0].role != Role.TEXT


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("x", messages(120)[0]),
        ("x", [text.title() for text in messages(120)[0]]),
        ("x", messages(12)[0]),
        ("x", [text if k % 3 == 0 else "" for k, text in enumerate(messages(120)[0])]),
        (
            "review",
            phrases(
                "very|not|so|quite|too|a bit", "good|bad|slow|nice|dear|odd", "!|.|sadly|though"
            ),
        ),
        (
            "x",
            [
                "".join(RNG.choice(list("这家店的菜很好吃服务太差了不会再来"), 14))
                for _ in range(120)
            ],
        ),
    ],
)
def test_free_text_is_a_feature_and_never_the_label(name, cells):
    upload = read(csv(kind=["a", "b"] * (len(cells) // 2), **{name: cells}))
    assert roles(upload) == [Role.LABEL, Role.TEXT]
    data = upload.dataset
    assert [data.texts[key] for key in data.X[:, 0]] == cells and not upload.warnings


def test_beside_a_text_the_stars_are_the_label():
    texts, labels = messages()
    upload = columns(stars=RNG.integers(1, 6, 240), title=labels, review=texts)
    assert upload.label_column.name == "stars"


def test_a_sorted_file_does_not_make_its_text_a_leak():
    texts, labels = zip(*sorted(zip(*messages(), strict=True), key=lambda row: row[1]), strict=True)
    assert not columns(text=texts, label=labels).warnings


@pytest.mark.parametrize(
    "odd",
    [
        ['"Keep this quote open', 'and close it here" later'],
        ['"Never closed'],
        ['He said "no" to me', '"Yes" she said', '"All of it"', 'A 5" nail'],
    ],
)
def test_a_quote_inside_a_tab_separated_message_is_part_of_it(odd):
    texts, labels = messages(40)
    texts[5 : 5 + 3 * len(odd) : 3] = odd
    upload = read("".join(f"{label}\t{text}\n" for label, text in zip(labels, texts, strict=True)))
    assert upload.columns[1].values.text().to_pylist() == texts


def test_a_spreadsheets_own_quotes_in_a_tab_separated_file_are_still_quotes():
    texts, labels = messages(40)
    texts[3], texts[9] = 'He said "no"\nand left', "with\ta tab"
    cells = [
        '"' + text.replace('"', '""') + '"' if k in (3, 9) else text for k, text in enumerate(texts)
    ]
    upload = read("".join(f"{label}\t{cell}\n" for label, cell in zip(labels, cells, strict=True)))
    assert upload.columns[1].values.text().to_pylist() == texts


def test_the_public_files(real_data):
    sms = read((real_data / "analysts" / "sms.tsv").read_bytes())
    lines = (real_data / "analysts" / "sms.tsv").read_text().rstrip("\n").split("\n")
    assert sms.columns[1].values.text().to_pylist() == [
        line.split("\t")[1].strip(" ") for line in lines
    ]
    assert len(sms) == 5574 and roles(sms) == [Role.LABEL, Role.TEXT]
    mnist = read((real_data / "analysts" / "mnist_5k.csv.gz").read_bytes())
    assert roles(mnist) == [Role.PIXEL] * 784 + [Role.LABEL]
    titanic = read((real_data / "course" / "titanic_train.csv").read_bytes())
    assert Role.TEXT not in roles(titanic)
