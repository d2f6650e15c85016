"""Installed as a user would install it, and run from outside the checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from packaging.requirements import Requirement

from tests.ui.tty import Tty, environment
from tests.web.site import Site
from tracker.formats import script
from tracker.store.saves import Saves
from tracker.web.routes import ASSETS

ROOT = Path(__file__).parent.parent
SHIPPED = ("tracker", "styles", "saves/examples", "pyproject.toml", "README.md", "LICENSE")


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_it_opens_an_example_with_its_styles_and_serves_its_pages(tmp_path, way):
    source, venv = tmp_path / "source", tmp_path / "venv"
    source.mkdir()
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("*.pyc"))
        else:
            shutil.copy(ROOT / name, source / name)
    pip = [sys.executable, "-m", "pip", "-q"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    if way == "wheel":
        run(*pip, "wheel", *offline, "-w", tmp_path, source)
        package = next(tmp_path.glob("*.whl"))
    else:
        if not shutil.which("git"):
            pytest.skip("needs git")
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        for words in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "All"]):
            run("git", *words, cwd=source)
        package = f"git+{source.as_uri()}"
    run(*pip, "install", *offline, "--no-compile", "--target", venv, package)
    shutil.rmtree(source)

    # -S keeps the checkout's editable install out of reach; only the dependencies are borrowed.
    path = f"{venv}:{sysconfig.get_path('purelib')}"
    env = environment(PYTHONPATH=path, HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path / "data"))
    with Tty([sys.executable, "-S", venv / "bin/muster"], env=env, cwd=tmp_path) as tty:
        tty.until(script.examples()[0].title).send("\r")
        tty.until("Dice log")
        assert "╭─ 2 Squads" in tty.text
        assert tty.screen.buffer[5][5].bg != "default"
    assert list(tmp_path.rglob("head.json"))

    serve = [sys.executable, "-S", venv / "bin/muster", "serve", "--json", "--port", "0"]
    with subprocess.Popen(serve, env=env, cwd=tmp_path, stdout=subprocess.PIPE) as server:
        try:
            table = urlsplit(json.loads(server.stdout.readline())["table"])
            site = Site(Saves(tmp_path), table.port)
            assert "Who is here" in site.ask(table.path).text
            assert all(site.ask(f"{table.path}/{name}").status == 200 for name in ASSETS)
        finally:
            server.kill()


def test_no_floor_of_ours_is_below_what_another_dependency_needs():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    floors = {
        each.name: next(bound.version for bound in each.specifier if bound.operator == ">=")
        for each in map(Requirement, declared)
    }
    needs = [Requirement(text) for name in floors for text in metadata.requires(name) or ()]
    shared = [need for need in needs if need.name in floors and not need.marker]
    assert "rich" in {need.name for need in shared}
    assert [str(need) for need in shared if floors[need.name] not in need.specifier] == []
