import subprocess
import sys
import zipfile
from email import message_from_bytes

import pytest
from packaging.requirements import Requirement


@pytest.fixture(scope="module")
def wheel(project, tmp_path_factory):
    """The wheel, unpacked as an installer would. It is built from the source distribution."""
    folder = tmp_path_factory.mktemp("wheel")
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, project]
    subprocess.run(command, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def test_it_holds_the_app(wheel, project):
    pages = [page.relative_to(project) for page in (project / "pages").glob("*.py")]
    assert pages
    for name in ["app.py", ".streamlit/config.toml", *pages]:
        assert (wheel / "svm_playground/_app" / name).read_bytes() == (project / name).read_bytes()


def test_it_holds_two_packages_and_no_caches(wheel):
    top = {path.name for path in wheel.iterdir() if path.suffix != ".dist-info"}
    assert top == {"svm_core", "svm_playground"}
    assert not list(wheel.rglob("__pycache__"))


def test_it_declares_the_command_and_the_requirements(wheel, project):
    info = next(wheel.glob("*.dist-info"))
    assert "svm-playground = svm_playground.cli:main" in (info / "entry_points.txt").read_text()
    declared = message_from_bytes((info / "METADATA").read_bytes()).get_all("Requires-Dist")
    lines = (project / "requirements.txt").read_text().splitlines()
    declared = [line for line in declared if "extra ==" not in line]
    assert set(map(Requirement, declared)) == set(map(Requirement, lines))


def test_the_installed_command_finds_the_installed_app(wheel):
    code = "from svm_playground.cli import app_path; print(app_path())"
    found = subprocess.check_output([sys.executable, "-B", "-c", code], cwd=wheel, text=True)
    assert found.strip() == str(wheel.resolve() / "svm_playground/_app/app.py")
