import json

import pytest

from mapapp.formats.bestiaries import shelf
from mapapp.formats.bestiaries.importing import import_files
from mapapp.formats.bestiaries.searching import found_in
from mapapp.formats.io import progress
from mapapp.formats.library import library_file
from tests import bestiaries as made
from tests.fights import fight, hero
from tests.play.bouts import play


@pytest.fixture
def bring(tmp_path):
    def bring(*actors, name="monsters.db"):
        (tmp_path / name).write_text(made.pack(*actors))
        return import_files([tmp_path / name]).lines[0]

    return bring


def held():
    return {
        book.title: [(one.entry.name, one.outline.get("ac")) for one in book.creatures]
        for book in shelf.books([])
    }


def test_importing_again_makes_no_twins_and_leaves_the_dms_own_alone(bring):
    library_file.put("creatures", library_file.new_record({"name": "A", "side": "monsters", "ac": 0}, None))
    before, (a, b, c) = library_file.library_file().read_bytes(), map(made.ose_monster, "ABC")
    assert bring(a, b, c) == "3 monsters are in the library, in “monsters”."
    assert bring(a, b, c, name="monsters (1).db").startswith("Nothing is new")
    assert "Changed since the last import: 1. There already: 1." in bring(a, made.ose_monster("B", ac=2))
    assert held() == {"monsters": [("A", "6"), ("B", "2"), ("C", "6")]}
    assert library_file.library_file().read_bytes() == before


def test_another_pack_of_the_same_name_replaces_nothing(bring):
    bring(*map(made.ose_monster, "ABC"))
    bring(made.sw_actor("A") | {"_id": "other"}, made.sw_actor("D"))
    assert held() == {
        "monsters": [("A", "6"), ("B", "6"), ("C", "6")],
        "monsters (2)": [("A", "3"), ("D", "3")],
    }


def test_single_actors_gather_in_one_book_and_a_bad_file_stops_none(tmp_path):
    files = {
        "a.json": made.ose_monster("Guard"),
        "b.json": made.sw_actor("Guard"),
        "c.json": made.ose_character(),
    }
    for name, actor in files.items():
        (tmp_path / name).write_text(json.dumps(actor | {"_id": None}))
    (tmp_path / "d.mod").write_text("no")
    import_files([tmp_path / "a.json"])
    done = import_files([tmp_path / name for name in ("b.json", "c.json", "d.mod")])
    assert done.lines[0] == "1 monster and 1 character are in the library, in “From Foundry”."
    assert done.troubled and "d.mod" in done.lines[1]
    assert held() == {"From Foundry": [("Guard", "6"), ("Guard", "3"), ("Sister Ysolde", None)]}


@pytest.mark.parametrize(
    ("typed", "names"), [("lurk", "B"), ("3", "BS"), ("3+1", "B"), ("cleric", "S"), ("Monsters", "BMS")]
)
def test_a_search_finds_names_dice_and_classes(bring, typed, names):
    bring(made.ose_monster(), made.sw_actor(), made.ose_character())
    assert "".join(one.entry.name[0] for one in found_in(shelf.books([])[0], typed, 9)) == names


def test_a_cancel_at_the_last_moment_leaves_nothing(bring):
    shares = []

    def watch(doing, share):
        shares.append(share)
        if share == 1:
            raise progress.Cancelled

    with progress.watched(watch), pytest.raises(progress.Cancelled):
        bring(*map(made.ose_monster, "ABC"))
    assert shares == sorted(shares) and len(set(shares)) > 5 and not shelf.folder().exists()


def test_no_name_in_a_module_decides_where_anything_is_written(tmp_path):
    path = tmp_path / "a.mod"
    path.write_bytes(made.module(made.database(made.npc()), "../../up", **{"../stray.txt": "x"}))
    before = set(tmp_path.rglob("*"))
    import_files([path])
    assert {one.parent for one in set(tmp_path.rglob("*")) - before if one.is_file()} == {shelf.folder()}
    assert list(held()) == ["../../up"]


def test_a_damaged_book_is_told_of_and_shuts_out_no_other(bring):
    bring(*map(made.ose_monster, "AB"))
    (shelf.folder() / "bad.json").write_text('{"title": ')
    troubles = []
    assert len(shelf.books(troubles)) == 1 and "bad.json: it is damaged" in troubles[0]


def test_an_imported_monster_can_wander_by(bring):
    bring(made.ose_monster("Quillback", ac=2))
    session = play(fight("[map]\nwidth = 300\nheight = 300", hero("Rath", [7.5, 2.5])), "meet '3 quillbacks'")
    assert [one.sheet.ac for one in session.encounter.creatures[1:]] == [2, 2, 2]
