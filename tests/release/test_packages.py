import json
import re
import shutil
import subprocess
import tomllib
import zipfile

import pytest

from tests.browsers import DIST, ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def from_zip(name, dist=DIST):
    with zipfile.ZipFile(dist / "take-ten.zip") as archive:
        return archive.read(name).decode()


@pytest.fixture
def checkout(tmp_path):
    """The sources with outputs of their own, since other tests are reading dist/ meanwhile."""
    for path in ROOT.iterdir():
        if path.name in ("build", "dist"):
            shutil.copytree(path, tmp_path / path.name)
        else:
            (tmp_path / path.name).symlink_to(path)
    return tmp_path


def test_the_manifest_has_the_one_version_and_names_only_files_in_the_zip():
    manifest = json.loads(from_zip("module.json"))
    assert manifest["version"] == PROJECT["version"]
    assert manifest["compatibility"] == {"minimum": "13"}
    languages = [language["path"] for language in manifest["languages"]]
    assert all(map(from_zip, [*manifest["esmodules"], *manifest["styles"], *languages]))


def test_a_base_url_gives_the_manifest_and_download_fields(checkout):
    def manifest_after(*options):
        subprocess.run(["node", "tools/build.js", *options], cwd=checkout, check=True)
        zipped = from_zip("module.json", checkout / "dist")
        assert (checkout / "dist" / "module.json").read_text("utf-8") == zipped
        return json.loads(zipped)

    manifest = manifest_after("--base-url", "https://example.org/take-ten")
    assert manifest["manifest"] == "https://example.org/take-ten/module.json"
    assert manifest["download"] == "https://example.org/take-ten/take-ten.zip"
    assert manifest_after().keys().isdisjoint({"manifest", "download"})


def test_a_base_url_must_be_a_web_address():
    command = ["./build.sh", "--base-url", "example.org"]
    failed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert failed.returncode == 1
    assert "http or https" in failed.stderr


@pytest.mark.parametrize("artefact", ["take-ten.zip", "site/NOTICES.txt", "take-ten.html"])
def test_each_artefact_carries_every_notice(artefact):
    zipped = artefact.endswith(".zip")
    text = from_zip("NOTICES.txt") if zipped else (DIST / artefact).read_text("utf-8")
    titles = {title.split()[0] for title in re.findall(r"={80}\n(.+)\n={80}", text)}
    python = {re.match(r"[\w-]+", each)[0].replace("-", "_") for each in PROJECT["dependencies"]}
    scripts = json.loads((ROOT / "package.json").read_text("utf-8"))["dependencies"].keys()
    assert {"cpython", "attrs", *python, *scripts} <= {title.lower() for title in titles}
    for licence in (
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "OPEN GAME LICENSE Version 1.0a",
        "Emscripten authors",
        "Redistributions in binary form must reproduce",
        "David M. Gay",
    ):
        assert licence in text


def test_every_artefact_has_the_same_engine():
    names = [f"engine/{path.name}" for path in (DIST / "site" / "engine").iterdir()]
    single = (DIST / "take-ten.html").read_text("utf-8")
    assert set(re.findall(r'data-file="(engine/[^"]+)"', single)) == set(names)
    assert all(name in from_zip("take-ten.js") for name in names)
