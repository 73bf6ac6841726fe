import gc
import os
from pathlib import Path

import pytest
from threadpoolctl import threadpool_limits

import core.sample  # noqa: F401  (loads the BLAS libraries, so that they can be limited)

threadpool_limits(1)
# Scenes are many small objects, and the collector would keep walking the libraries' beside them.
gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def reference():
    """The folder of public data with known answers. Mark its users `reference`."""
    folder = os.environ.get("UCURVE_REFERENCE")
    if not folder:
        pytest.skip("UCURVE_REFERENCE does not name the folder of reference data")
    return Path(folder)


@pytest.fixture(scope="session", autouse=True)
def scratch_store(tmp_path_factory):
    """No test, nor any server that one starts, may touch the user's own classes."""
    os.environ["UCURVE_DATABASE"] = f"sqlite:///{tmp_path_factory.mktemp('store') / 'classes'}"
    os.environ.pop("UCURVE_CLASS_KEY", None)


@pytest.fixture(scope="session")
def client():
    """Requests to the app, without a socket."""
    from app import create_app

    return create_app().server.test_client()
