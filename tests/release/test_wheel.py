import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile

from tests.browsers import DIST, ROOT

KIRA = ROOT / "tests" / "cases" / "characters" / "kira.json"


def run(*command, cwd):
    clean = {
        key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "GIT_"))
    }
    done = subprocess.run(command, cwd=cwd, env=clean, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_pip_install_from_a_git_url_gives_a_working_command(tmp_path):
    # A repository of the working tree, so that changes not yet committed are tested too.
    repository = tmp_path / "repository"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if os.path.lexists(ROOT / name):
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name, follow_symlinks=False)
    git = (
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
    )
    for step in (("init",), ("add", "."), ("commit", "-m", "Release")):
        run(*git, *step, cwd=repository)

    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    pip = (sys.executable, "-m", "pip", "--python", "venv")
    run(*pip, "install", f"git+{repository.as_uri()}", cwd=tmp_path)
    shutil.rmtree(repository)
    shutil.copy(KIRA, tmp_path)

    check = ("venv/bin/taketen", "check", "kira.json", "open-lock", "--dc", "20", "--die", "12")
    assert json.loads(run(*check, "--json", cwd=tmp_path))["total"] == 20
    assert "Success" in run(*check, cwd=tmp_path)


def test_the_wheel_carries_its_wording_and_the_open_game_license():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    with zipfile.ZipFile(DIST / f"taketen-{version}-py3-none-any.whl") as wheel:
        assert wheel.read("taketen/en.json") == (ROOT / "module/lang/en.json").read_bytes()
        assert b"OPEN GAME LICENSE Version 1.0a" in wheel.read("taketen/OGL.txt")
