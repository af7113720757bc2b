from pathlib import Path

import pytest
from threadpoolctl import threadpool_limits


def pytest_itemcollected(item):
    if "browser" in item.fixturenames and not item.get_closest_marker("journey"):
        item.add_marker("slow")


@pytest.fixture(scope="session", autouse=True)
def _one_thread():
    """The app does the same. On small matrices, BLAS threads only wait for each other."""
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def project():
    return Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def cases(project):
    """The folder of small, awkward inputs."""
    return project / "tests" / "cases"


@pytest.fixture(scope="session")
def real_data(project):
    """The folder of public data files, which are kept outside the project."""
    folder = project.parent / "shared" / "data" / "real"
    if not folder.is_dir():
        pytest.skip("the public data files are not in ../shared/data/real")
    return folder
