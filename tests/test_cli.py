import subprocess
import sys

import pytest
from streamlit import config

from svm_playground import cli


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
    assert not loaded & {"streamlit", "numpy"}
