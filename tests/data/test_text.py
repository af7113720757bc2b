"""One table, written in the many ways that programs and people write it."""

import numpy as np
import pytest

from svm_playground.data.dataset import DataError
from tests.data.support import HEADER, ROWS, assert_is_the_table, read, roles, said, written

PLAIN, BODY = written(), written(ROWS)
UNNAMED = ["column 1", "column 2", "column 3"]


def grouped(thousands, decimal, quote=""):
    marks = str.maketrans({",": thousands, ".": decimal})
    return lambda cell: (
        cell if isinstance(cell, str) else quote + f"{cell:,}".translate(marks) + quote
    )


SAME = {
    "tabs": written(separator="\t"),
    "bars": written(separator=" | "),
    "markdown": "".join(
        f"| {line} |\n" for line in written([HEADER, ["---"] * 3, *ROWS], " | ").splitlines()
    ),
    "padding": written(separator=" ,  "),
    "aligned": written(separator="", cell="{:>12}".format),
    "CR": PLAIN.replace("\n", "\r"),
    "CR CR LF": PLAIN.replace("\n", "\r\r\n"),
    "all quoted": written(cell='"{}"'.format),
    "quoted after a space": written(separator=", ", cell='"{}"'.format),
    "decimal commas": written(separator=";", cell=grouped("", ",")),
    "decimal commas and spaces": written(separator=" ", cell=grouped("", ",")),
    "quoted decimal commas": written(cell=grouped("", ",", '"')),
    "English thousands": written(cell=grouped(",", ".", '"')),
    "German thousands": written(separator=";", cell=grouped(".", ",")),
    "French thousands": written(separator="\t", cell=grouped("\u202f", ",")),
    "Swiss thousands": written(separator=";", cell=grouped("'", ".")),
    "sep line": "sep=~\n" + written(separator="~"),
    "BOM": PLAIN.encode("utf-8-sig"),
    "UTF-16": written(separator="\t").encode("utf-16"),
    "UTF-16 with no BOM": PLAIN.encode("utf-16-be"),
    "UTF-32": PLAIN.encode("utf-32"),
    "DOS end mark": PLAIN + "\x1a",
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "trailing separators below the header": written([HEADER]) + BODY.replace("\n", ",\n"),
    "blank first column": written([["", *row] for row in (HEADER, *ROWS)]),
    "titles": "Pets\nMeasured on Monday, by Ann\n\n" + PLAIN,
    "padded titles": "Pets,,\nCount:,6,\n,,\n" + PLAIN,
    "title over aligned text": "Pets of the street, weighed\n" + written(separator="  "),
    "comments": "# one, two, three\n" + PLAIN.replace("3.0", "% a remark\n3.0"),
    "header in a comment": "# " + PLAIN,
    "aligned header in a comment": "# " + written(separator=" "),
    "units": written([HEADER, ["cm", "g", ""], *ROWS]),
    "repeated header": written([HEADER, *ROWS[:3], HEADER, *ROWS[3:]]),
    "footer": PLAIN + "\nSource: the vet, 2020\n(6 rows)\n",
    "total": PLAIN + "Total,19509.75,\n",
}


@pytest.mark.parametrize("name", SAME)
def test_the_way_of_writing_does_not_matter(name):
    assert_is_the_table(read(SAME[name]))


@pytest.mark.parametrize("above", ["", "Pets\n", "# a remark\n", "\n"])
def test_a_table_may_have_no_header(above):
    upload = read(above + BODY)
    assert_is_the_table(upload, UNNAMED)
    assert "no header" in said(upload)


@pytest.mark.parametrize("names", [["0", "1", "2"], ["2019", "2020", "pet"], ["7", "3", "class"]])
def test_numbers_can_be_names(names):
    assert_is_the_table(read(written([names, *ROWS])), names)


def test_a_header_is_found_among_words_alone():
    body = "red,big,yes\nblue,big,no\nred,small,no\nblue,small,yes\n"
    assert read(body).reading.header is False
    assert read("colour,size,sold\n" + body).column_names == ["colour", "size", "sold"]


def test_rows_keep_their_numbers_and_what_is_left_out_is_named():
    upload = read('Title\n\nx,note,y\n1,"a\nb",0\n\n# remark\n2,"c, ""d""",1\n3,,0\nSource: us\n')
    assert upload.rows.tolist() == [4, 7, 8]
    assert upload.cells(slice(2))["note"].tolist() == ["a\nb", 'c, "d"']
    for part in "title row: row 1", "rows 2 and 5", "comment row: row 6", "footer row: row 9":
        assert part in said(upload)


def test_a_hash_does_not_always_start_a_comment():
    upload = read("#,x,y\n1,0.5,a\n#N/A,0.7,b\n3,0.1,a\n")
    assert (upload.column_names, len(upload)) == (["#", "x", "y"], 3)
    assert len(read("colour,x,y\n#ff0000,1,a\n#00ff00,2,b\n#ff0000,3,a\n")) == 3


def test_r_writes_no_name_over_its_row_names():
    rows = [HEADER, *([k + 1, *row] for k, row in enumerate(ROWS))]
    upload = read(written(rows, " ", '"{}"'.format))
    assert upload.column_names == ["Unnamed: 0", *HEADER]
    assert roles(upload) == ["id", "number", "number", "label"]


def test_aligned_cells_may_hold_spaces():
    rows = [["body length", "net weight", "kind"], *ROWS]
    assert_is_the_table(read(written(rows, "", "{:<14}".format)), rows[0])


def test_ragged_rows_are_named_and_never_shifted():
    upload = read(PLAIN + "1,5,2,cat\n7.5,8\n9,9,dog\n")
    assert upload.dataset.rows.tolist() == [2, 3, 4, 5, 6, 7, 10]
    assert "More than 3 cells in row 8" in said(upload)
    assert "Too few cells in row 9" in said(upload)


def test_names_become_unique():
    upload = read("a,a,,a (2),y\n1,2,3,4,p\n5,6,7,8,q\n")
    assert upload.column_names == ["a", "a (3)", "Unnamed: 2", "a (2)", "y"]


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", ["Größe", "grün", "weiß"]),
        ("cp1252", ["durée", "élevé", "très bas"]),
        ("cp1252", ["año", "sí", "não"]),
        ("cp1250", ["długość", "żółty", "różowy"]),
        ("cp1251", ["длина", "красный", "зелёный"]),
        ("gbk", ["长度", "红色", "绿色"]),
        ("cp932", ["年齢", "男性", "女性"]),
        ("cp1250", ["výška", "žlutý", "červený"]),
        ("cp1254", ["ağırlık", "kırmızı", "yeşil"]),
        ("cp1255", ["גובה", "אדום", "ירוק"]),
        ("cp1252", ["temp °C", "low", "high"]),
        ("cp949", ["길이", "빨간색", "초록색"]),
    ],
)
def test_older_encodings_are_guessed_and_the_guess_is_stated(encoding, words):
    upload = read("{},label\n1,{}\n2,{}\n".format(*words).encode(encoding))
    assert {upload.column_names[0], *upload.dataset.classes} == set(words)
    assert f"Assumed the encoding {upload.reading.encoding}" in said(upload)


def test_options_overrule_guesses():
    upload = read(
        "1:1.250:ж\n2:2.500:я\n".encode("koi8-r"), encoding="koi8-r", separator=":", decimal=","
    )
    assert upload.dataset.X.tolist() == [[1, 1250], [2, 2500]]
    assert upload.dataset.classes == ("ж", "я")
    assert len(read(PLAIN, header=False)) == 7
    assert len(read(BODY, header=True)) == 5


@pytest.mark.parametrize(("separator", "value"), [(";", 1.25), ("\t", 1250)])
def test_an_ambiguous_comma_is_stated(separator, value):
    upload = read(written([["x", "y"], ["1,250", "a"], ["2,500", "b"]], separator))
    assert upload.numbers(0)[0] == value
    assert "Assumed that the comma in numbers such as 1,250" in said(upload)


def test_numbers_as_people_write_them():
    cells = {"$1,200.50": 1200.5, "45%": 45, "−3": -3, "(7.5)": -7.5, "2.5-": -2.5, "+1e3": 1000}
    cells |= {"12 €": 12, ".5": 0.5, "1,23,456": 123456, "-$4": -4, "inf": np.nan, "1e999": np.nan}
    upload = read(written([["x", "y"], *([cell, "a"] for cell in cells)], "\t"))
    np.testing.assert_array_equal(upload.numbers(0), list(cells.values()))
    assert "currency or percent" in said(upload)
    assert "Infinite values count as missing" in said(upload)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"", {}, "no rows"),
        (b"x,y,label\n", {}, "no rows"),
        (b" \n,,\n", {}, "no rows"),
        (bytes(range(256)) * 4, {}, "not a table"),
        (b"\x1f\x8b\x08", {}, "damaged"),
        (b"Rar!", {}, "Unpack"),
        (PLAIN, {"first_row": 9}, "between 1 and 7"),
        (PLAIN, {"na": "yes"}, "NA cannot be read"),
        (b'[{"x": 1}]', {}, "JSON"),
        (b"<!DOCTYPE html>", {}, "web page"),
        (PLAIN.replace("dog", '"dog', 1), {}, "quote .* row 3"),
        (PLAIN, {"encoding": "klingon"}, "not a text encoding"),
        (PLAIN, {"separator": "ab"}, "cannot separate"),
        (PLAIN, {"decimal": ";"}, "not a decimal mark"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_is_not_a_table_is_refused(content, options, message):
    with pytest.raises(DataError, match=message):
        read(content, **options)
