import json
import socket
import subprocess
import sys

import pytest
from streamlit import config

from svm_playground import cli
from svm_playground.server.own_table import OWN_TABLE


def flags(*arguments):
    return dict(flag[2:].split("=") for flag in cli.streamlit_arguments(arguments)[2:])


def test_by_default_it_listens_on_loopback_and_asks_for_no_email():
    assert flags() == {"server.address": "127.0.0.1", "server.showEmailPrompt": "false"}


def test_options_become_settings_that_streamlit_knows():
    chosen = flags("--port", "8600", "--host", "localhost", "--no-browser")
    assert chosen["server.port"] == "8600"
    assert chosen["server.address"] == "localhost"
    assert chosen["server.headless"] == "true"
    assert set(chosen) <= set(config.get_config_options())


@pytest.mark.parametrize(
    "argument", ["--port=0", "--port=65536", "--port=-1", "--port=http", "--host=", "--colour"]
)
def test_a_bad_argument_gets_the_usage(argument, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main([argument])
    assert "usage: svm-playground" in capsys.readouterr().err


def test_the_app_is_found_from_any_folder(project, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli.streamlit_arguments([])[:2] == ["run", str(project / "app.py")]


def test_help_loads_no_heavy_library(project):
    command = [sys.executable, "-X", "importtime", "-m", "svm_playground.cli", "--help"]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True, check=True)
    assert "--no-browser" in done.stdout
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "argparse" in loaded
    assert not loaded & {"streamlit", "numpy", "pyarrow"}


def test_inspect_prints_the_reading(tmp_path, capsys):
    (file := tmp_path / "pets").write_text("kind;x;label\ncat;1,5;a\ndog;?;b\ncat;2,5;\n")
    cli.main(["inspect", str(file), "--label", "kind"])
    reading = json.loads(capsys.readouterr().out)
    assert list(reading) == ["rows", "classes", "columns", "notes"]
    assert (reading["rows"], reading["classes"]) == (3, {"cat": 2, "dog": 1})
    assert reading["columns"][1] == {"name": "x", "role": "number", "missing": 1, "mean": 2}
    assert [column["role"] for column in reading["columns"]] == ["label", "number", "category"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["inspect", "single_class.csv"], "second class"),
        (["inspect", "latin1.csv", "--label", "a\nb"], "no column"),
        (["inspect", "."], "Check the path"),
        (["absent.csv"], "Check the path"),
        (["worked_examples.json"], "JSON"),
    ],
)
def test_a_bad_file_gets_one_line_and_status_2(arguments, message, cases, monkeypatch, capsys):
    monkeypatch.chdir(cases)
    monkeypatch.setattr("streamlit.web.cli.main", None)
    with pytest.raises(SystemExit, match="2"):
        cli.main(arguments)
    printed = capsys.readouterr()
    (line,) = printed.err.splitlines()
    assert message in line
    assert not printed.out


def test_a_file_is_handed_to_the_app(cases, monkeypatch):
    handed = []
    monkeypatch.chdir(cases)
    monkeypatch.setattr(OWN_TABLE, "table", None)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("streamlit.web.cli.main", lambda *_, **__: handed.append(OWN_TABLE.table))
    cli.main(["latin1.csv", "--no-browser"])
    assert [table.content for table in handed] == [(cases / "latin1.csv").read_bytes()]


def test_a_busy_port_gets_advice(monkeypatch):
    monkeypatch.setattr("streamlit.web.cli.main", None)
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(SystemExit, match=f"port {port} is in use.*another --port"):
            cli.main([f"--port={port}"])
