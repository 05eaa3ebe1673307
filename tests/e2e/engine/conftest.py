import pytest

from tests.browsers import launch_chromium
from tests.plain import build_probe, copy_with_plain_start


@pytest.fixture(scope="session")
def browser(playwright):
    """The engine itself is tested with the compilers that users' browsers run."""
    return launch_chromium(playwright)


@pytest.fixture(scope="session")
def probe(tmp_path_factory):
    return build_probe(tmp_path_factory.mktemp("probe"))


@pytest.fixture(scope="session")
def stock_probe(probe, tmp_path_factory):
    """The probe on untouched Pyodide, with the plain wheel installed by micropip."""
    return copy_with_plain_start(probe, tmp_path_factory.mktemp("stock") / "probe", "stock")
