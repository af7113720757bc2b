"""The picture needs nothing of the app around it."""

import subprocess
import sys


def test_the_picture_loads_no_workspace_no_reader_and_no_host(project):
    code = """
import importlib, pkgutil, sys
from svm_playground import picture
from svm_playground import show
for module in pkgutil.walk_packages(picture.__path__, "svm_playground.picture."):
    importlib.import_module(module.name)
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=project, text=True).split()
    own = "workspace", "server", "ui", "data.reading", "data.upload", "model.tasks"
    banned = ("streamlit", *(f"svm_playground.{name}" for name in own))
    assert "svm_playground.picture.figure" in loaded
    assert [name for name in loaded if name.startswith(banned)] == []
