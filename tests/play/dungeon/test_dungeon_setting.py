from mapapp.model.fog import COVERED
from mapapp.model.records import replace
from mapapp.model.scene import Scene
from mapapp.model.view import BLACK
from mapapp.play.roster.party import PlaceParty
from mapapp.play.scenes.campaign import AddScene, BringParty
from mapapp.play.sight.exploring import PaintFog
from tests.dice import one, said, steps
from tests.fights import fight, hero
from tests.play.party_view import light
from tests.reopening import reopened

PARTY = (
    hero("Rath", [12.5, 12.5], class_="fighter", shield=True),
    hero("Mira", [7.5, 12.5], class_="mage"),
)


def test_one_step_darkens_forgets_and_lights_a_torch_and_one_undoes_it():
    game = fight(*PARTY)
    game.do(PaintFog(COVERED, ((0, 20), (15, 20), (15, 25), (0, 25))))
    before = game.encounter
    assert light(game, 80, 80) != BLACK
    steps(game, "dungeon")
    assert game.encounter.here.dungeon and game.encounter.scene.dark
    assert (one(game, "Rath").light, one(game, "Mira").light) == (0, 15)
    assert "Mira lights a torch, good for 30 rounds." in said(game)
    assert light(game, 80, 80) == light(game, 7.5, 22.5) == BLACK != light(game, 15, 12.5)
    reopened(game)
    assert steps(game, "undo").encounter is before
    steps(game, "redo", "dungeon off")
    assert not (game.encounter.here.dungeon or game.encounter.scene.dark)


def test_the_text_makes_a_dungeon_and_a_light_that_is_there_serves():
    game = fight("[map]\ndungeon = true", *PARTY)
    assert game.encounter.here.dungeon and game.encounter.scene.dark and one(game, "Mira").light == 15
    game = fight("[map]\ndungeon = true", *PARTY, hero("Link", [2.5, 2.5], light=10))
    assert [member.light for member in game.encounter.creatures] == [0, 0, 10]
    assert not fight('[map]\ndungeon = true\nlight = "bright"', *PARTY).encounter.scene.dark


def test_the_next_level_inherits_it_and_only_a_party_from_outside_lights_a_torch():
    game = fight("[map]\ndungeon = true")
    game.do(PlaceParty(fight(*PARTY).encounter.creatures, (22.5, 22.5)))
    assert one(game, "Mira").light == 15
    steps(game, "light Mira out").do(AddScene("Level 2", Scene(50, 50)))
    game.do(BringParty((22.5, 22.5)))
    assert game.encounter.here.dungeon and game.encounter.scene.dark and not one(game, "Mira").light
    game.do(AddScene("Moor", replace(Scene(50, 50), outdoors=True)))
    assert not (game.encounter.here.dungeon or game.encounter.scene.dark)
