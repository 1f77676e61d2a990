"""A text that is too long is kept or refused. What a warning once excused is kept too."""

import json
from pathlib import Path

import pytest

from mapapp.formats.creatures.fitting import fitted
from mapapp.formats.games.games import open_game
from mapapp.formats.games.saves import write_save
from mapapp.formats.rules import rulesets
from mapapp.model.errors import InputError
from mapapp.model.records import replace
from mapapp.play.combat.attacking import Attack
from mapapp.play.roster.roster import Add, Edit
from mapapp.play.scenes.campaign import RenameScene
from mapapp.play.scenes.drawing import ResizeMap
from mapapp.play.sight.exploring import cells_of, fog_of
from tests.dice import one
from tests.fights import fight, foe, hero, wall
from tests.shell import answer, refusal, run


def words(length):
    return ("the walls weep " * length)[: length - 3] + "END"


def test_a_scenes_name():
    session = fight(hero("Rath", [2.5, 2.5]))
    session.do(RenameScene(words(200)))
    with pytest.raises(InputError, match="name: 201 characters"):
        session.do(RenameScene(words(201)))
    assert session.encounter.name == words(200)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ghost.txt", "Ghost: AC 0; MV 9; HD 10; #AT 1; Dmg 1d6; Special: {}"),
        ("ghost.csv", "name,ac,hd,damage,special\nGhost,0,10,1d6 + chill,{}"),
    ],
)
def test_the_special_of_a_stat_block(tmp_path, name, text):
    (path := tmp_path / name).write_text(text.format(words(900)))
    assert words(900) in answer("statblock", path)["creatures"][0]["special"]
    path.write_text(text.format(words(12_000)))
    _, out, err = run("statblock", path, "--json")
    assert "too long; it takes 5,000 characters" in err
    assert not out or json.loads(out)["creatures"][0]["special"] is None


def test_the_name_of_a_band(tmp_path):
    (path := tmp_path / "band.csv").write_text(f"name,count,ac,hd\n{words(198)},2,6,1")
    assert answer("statblock", path)["creatures"][1]["name"] == f"{words(198)} 2"
    path.write_text(f"name,count,ac,hd\n{words(199)},2,6,1")
    assert "too long" in refusal("statblock", path)


@pytest.mark.parametrize("length", [200, 5000])
def test_a_special_under_a_ruleset_that_adds_notes_to_it(length):
    keys = {"name": "Odd", "side": "cult", "class": "psion", "special": words(length)}
    assert fitted(rulesets.load("odnd", Path()), keys).creature.sheet.special.endswith(words(length))


def test_a_note_on_an_imported_map(tmp_path):
    def dungeon(note):
        notes = [{"text": note, "pos": {"x": 1, "y": 1}}]
        (path := tmp_path / "a.json").write_text(
            json.dumps({"rects": [{"x": 0, "y": 0, "w": 4, "h": 4}], "notes": notes})
        )
        return path

    assert open_game(dungeon(words(5000))).session.encounter.scene.labels[0].text == words(5000)
    assert "5,001 characters" in refusal("info", dungeon(words(5001)))


def test_a_copys_number_never_makes_a_save_that_will_not_open(tmp_path):
    session = fight(foe(words(200), [2.5, 2.5]))
    (first,) = session.encounter.creatures
    with pytest.raises(InputError, match="202 characters"):
        session.do(Add(first))
    session.do(Edit(replace(first, name=f"{first.name} 2")))  # as older saves may have it
    write_save(session, tmp_path / "game.mapapp")
    assert open_game(tmp_path / "game.mapapp").session.encounter.creatures[0].name == f"{words(200)} 2"


def test_a_waiting_roll_is_made_before_another_ruleset_is_taken(tmp_path):
    session = fight(hero("Rath", [2.5, 2.5], thac0=1, weapons=["long sword"]), foe("Orc", [7.5, 2.5], hp=40))
    session.do(Attack(1, 2, None))
    session.answer(session.question.from_die("19"))
    write_save(session, tmp_path / "game.mapapp")
    assert one(open_game(tmp_path / "game.mapapp", "odnd").session, "Orc").hp < 40


def test_explored_ground_outlasts_a_map_that_grows_many_times_over():
    rooms = wall([0, 0], [80, 0], [80, 40], [0, 40], [0, 0]), wall([40, 0], [40, 40])
    session = fight("[map]\nwidth = 80\nheight = 40", *rooms, hero("Rath", [12.5, 12.5]))
    session.do(Edit(replace(one(session, "Rath"), at=(62.5, 12.5))))
    session.do(ResizeMap(4000, 4000))
    fog = fog_of(session.encounter)
    assert fog.cell == 2 and cells_of(fog)[0, 0][5, 5], "the first room, at 10 ft, 10 ft"
