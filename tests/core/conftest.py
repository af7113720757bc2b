import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(scope="package", autouse=True)
def _one_thread():
    """On these small matrices, BLAS threads only wait for each other."""
    with threadpool_limits(1):
        yield
