"""The README and docs/: their links, their contents and the search."""

import os
import re
import subprocess
import sys

import pytest
from PIL import Image

from mapapp.formats import manual
from mapapp.formats.io import folders
from mapapp.formats.manual import Location, read_page

ROOT = folders.MANUAL.parent
PAGES = sorted(path.relative_to(folders.MANUAL).as_posix() for path in folders.MANUAL.rglob("*.md"))
README = "../README.md"


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Pages of the test's own, in place of docs/."""
    monkeypatch.setattr(folders, "MANUAL", tmp_path)
    read_page.cache_clear()
    yield lambda name, text: (tmp_path / name).write_text(text, "utf-8")
    read_page.cache_clear()


def leads_somewhere(place):
    if place.page not in (*PAGES, README):
        return False
    return place.anchor in ("", *(section.place.anchor for section in read_page(place.page).sections))


@pytest.mark.parametrize("name", [README, *PAGES])
def test_every_link_and_anchor_resolves(name):
    page, here = read_page(name), Location(name.replace(README, "README.md"))
    links = [here.follow(link) for link in page.links if not link.startswith("https://")]
    if name == README:
        links = [
            Location(README if one.page == here.page else one.page.removeprefix("docs/"), one.anchor)
            for one in links
            if not (one.page == "CHANGELOG.md" and (ROOT / one.page).is_file())
        ]
    else:
        assert README not in [one.page for one in links], "an installed manual has only docs/"
    assert [one for one in links if not leads_somewhere(one)] == []
    assert all((folders.MANUAL / Location(name).follow(file).page).is_file() for file in page.pictures)


def test_the_contents_list_every_page_once():
    assert sorted([manual.CONTENTS, *(entry.page for entry in manual.contents())]) == PAGES


def test_the_pages_that_code_and_data_name_are_there():
    homes = ("mapapp", "packaging", "resources", "rulesets", "tests", ".github")
    files = [
        path for home in homes for path in (ROOT / home).rglob("*") if path.suffix in (".py", ".toml", ".yml")
    ]
    named = {name for path in files for name in re.findall(r"docs/([\w/-]+\.md)", path.read_text("utf-8"))}
    assert named and named <= set(PAGES)


def test_anchors_are_spelt_as_on_github(write):
    write("a.md", "# AD&D 2e\n\n## Death's door\n\n## `[[wall]]` and `x_y`\n\n## Death's door\n")
    anchors = [section.place.anchor for section in read_page("a.md").sections]
    assert anchors == ["add-2e", "deaths-door", "wall-and-x_y", "deaths-door-1"]


def test_a_link_is_followed_from_its_own_folder():
    here = Location("rulesets/odnd.md", "options")
    assert here.follow("../maps.md#scenes") == Location("maps.md", "scenes")
    assert here.follow("#units") == Location("rulesets/odnd.md", "units")


def test_a_search_wants_the_start_of_every_word_and_puts_headings_first(write):
    write("README.md", "# All\n\n- [A](a.md): one\n- [B](b.md)\n")
    write(
        "a.md",
        "# A\n\nThe fog\nlifts.\n\n## Doors\n\n| Key |\n|---|\n| Ctrl+K (all) |\n\nA [pettifogger](b.md).",
    )
    write("b.md", "# B\n\n## Fog by hand\n\nPaint.\n")

    def found(query):
        return [section.heading for section in manual.search(query)]

    assert found("FOG") == ["Fog by hand", "A"]
    assert found("lift fog") == ["A"]
    assert found("ctrl+k (all") == ["Doors"]
    assert found("b.md") == found("  ") == found("fog doors") == []


def test_the_script_makes_just_the_pictures_that_the_pages_show_and_stores_nothing(tmp_path):
    made, home = tmp_path / "images", tmp_path / "home"
    own = {f"XDG_{kind}_HOME": str(home) for kind in ("CONFIG", "DATA", "STATE")}
    script = [sys.executable, folders.MANUAL / "screenshots.py", made]
    subprocess.run(script, env=os.environ | own | {"PYTHONPATH": str(ROOT)}, check=True)
    shown = {
        (folders.MANUAL / Location(name).follow(file).page).resolve()
        for name in (README, *PAGES)
        for file in read_page(name).pictures
    }
    kept = folders.MANUAL / "images"
    assert {kept / path.name for path in made.iterdir()} == shown == set(kept.iterdir())
    for path in made.iterdir():
        with Image.open(path) as picture:
            assert picture.width >= 1500 and len(picture.convert("L").getcolors()) > 50, path.name
        assert path.stat().st_size < 400_000
    assert not home.exists()
