"""The wheel carries everything that the app reads. Building it needs no network."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    (path,) = WheelBuilder(str(ROOT)).build(
        directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"]
    )
    with zipfile.ZipFile(path) as archive:
        yield archive


def test_it_holds_the_code_and_the_data_and_nothing_else(wheel):
    def files(pattern):
        return {path.relative_to(ROOT).as_posix() for path in ROOT.glob(pattern) if path.is_file()}

    data = {f"mapapp/_data/{name}" for name in files("rulesets/**/[!.]*") | files("resources/**/[!.]*")}
    assert data | files("mapapp/**/*.py") <= set(wheel.namelist())
    assert all(name.startswith(("mapapp/", "mapapp-")) for name in wheel.namelist())


def test_it_holds_the_manual_s_pages_and_pictures_but_not_their_script(wheel):
    wanted = {
        path.relative_to(ROOT).as_posix()
        for kind in ("md", "webp")
        for path in ROOT.glob(f"docs/**/*.{kind}")
    }
    held = {name.removeprefix("mapapp/_data/") for name in wheel.namelist() if "/docs/" in name}
    assert held == wanted and {"docs/README.md", "docs/images/table.webp"} <= held


def test_it_finds_its_data_away_from_the_checkout(wheel, tmp_path):
    wheel.extractall(tmp_path)
    script = """
from pathlib import Path
from mapapp.cli import main
from mapapp.formats.io.folders import DEMO, MANUAL
from mapapp.formats.manual import search
assert DEMO.is_relative_to(Path.cwd().resolve()) and MANUAL.is_relative_to(Path.cwd().resolve()), DEMO
assert search("true scale")
raise SystemExit(main(["info", str(DEMO)]))
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
