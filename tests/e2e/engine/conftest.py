import subprocess

import pytest

from tests.browsers import ROOT


@pytest.fixture(scope="session")
def probe(tmp_path_factory):
    """A folder in which module.html, site.html and single.html each start the bare engine."""
    folder = tmp_path_factory.mktemp("probe")
    subprocess.run(["node", "tests/e2e/engine/build-probe.js", folder], cwd=ROOT, check=True)
    return folder
