import pytest

from mapapp.formats.games.games import open_game
from mapapp.formats.games.saves import write_save
from mapapp.model.errors import InputError
from mapapp.model.records import replace
from mapapp.model.scene import Scene, Stairs, Wall
from mapapp.play.combat.attacking import Attack
from mapapp.play.roster.party import PlaceParty
from mapapp.play.roster.roster import Add, Edit
from mapapp.play.round.rounds import Initiative
from mapapp.play.scenes.campaign import AddScene, OpenScene, RemoveScene, RenameScene, SetStairs, Travel
from mapapp.play.table.views import player_view
from tests.fights import fight, foe, hero

CLOSET = Scene(
    50, 50, walls=(Wall(((10, 10), (15, 10), (15, 35), (10, 35), (10, 10))),), picture=b"a picture"
)
DOWN = Stairs((12.5, 12.5), "Crypt", (12.5, 12.5))


@pytest.fixture
def game():
    session = fight(
        hero("Rath", [12.5, 12.5], hp=3, max_hp=20, conditions=["poisoned"], ammo=["short bow 7"], light=15),
        hero("Pony", [22.5, 12.5]),
        hero("Pim", [22.5, 12.5], mount="Pony", size="S"),
        foe("Orc", [17.5, 12.5]),
    )
    for command in (AddScene("Crypt", CLOSET), OpenScene("Scene 1"), SetStairs(DOWN)):
        session.do(command)
    return session


def test_the_party_carries_its_wounds_and_spreads_out_within_the_walls(game):
    before = game.encounter
    game.do(Travel((1, 3), DOWN))
    rath, pony, pim = game.encounter.creatures
    assert game.encounter.name == "Crypt"
    assert (rath.hp, rath.conditions, rath.ammo, rath.light) == (3, ("poisoned",), (("short bow", 7),), 15)
    assert (rath.at, pony.at, pim.at, pim.mount) == ((12.5, 17.5), (12.5, 22.5), (12.5, 22.5), pony.id)
    assert [one.name for one in game.encounter.elsewhere[0].creatures] == ["Orc"]
    game.undo()
    assert game.encounter is before


def test_a_scene_waits_as_it_was_left_with_its_round_and_its_explored_ground(game):
    game.do(Initiative((("party", 1), ("monsters", 9))))
    before = game.encounter.here
    game.do(OpenScene("Crypt"))
    assert game.encounter.order is None and player_view(game.referee, game.encounter).tiles == ()
    game.do(OpenScene("Scene 1"))
    assert game.encounter.here == before and before.fog.tiles


def test_a_traveller_gets_a_free_name_and_id(game):
    orc = game.encounter.named("Orc")
    for command in (
        OpenScene("Crypt"),
        Add(replace(orc, at=(12.5, 12.5))),
        OpenScene("Scene 1"),
        Travel((4,), DOWN),
    ):
        game.do(command)
    assert [(c.id, c.name, c.at) for c in game.encounter.creatures] == [
        (5, "Orc", (12.5, 12.5)),
        (6, "Orc 2", (12.5, 17.5)),
    ]


def test_nobody_leaves_while_a_roll_waits(game):
    game.do(Attack(1, 4))
    state = game.state
    with pytest.raises(InputError, match="a roll is waiting"):
        game.do(Travel((1,), DOWN))
    assert game.state is state


def test_stairs_follow_a_new_name_and_go_with_their_scene(game):
    with pytest.raises(InputError, match="another scene is called"):
        game.do(RenameScene("crypt"))
    game.do(RenameScene("  The  gate "))
    assert [stairs.scene for stairs in game.encounter.elsewhere[0].scene.stairs] == ["The gate"]
    game.do(RemoveScene("Crypt"))
    assert (game.encounter.scene.stairs, game.encounter.elsewhere) == ((), ())


def test_a_save_holds_every_scene_and_each_picture_once(game, tmp_path):
    portrait = bytes(range(256)) * 400
    for name in ("Rath", "Orc"):
        game.do(Edit(replace(game.encounter.named(name), portrait=portrait)))
    game.do(Travel((1,), DOWN))
    write_save(game, tmp_path / "campaign.mapapp")
    assert open_game(tmp_path / "campaign.mapapp").session.state == game.state
    assert (tmp_path / "campaign.mapapp").stat().st_size < 1.2 * len(portrait)


def test_the_table_shows_stairs_that_are_seen_and_not_where_they_lead(game):
    game.do(OpenScene("Crypt"))
    assert player_view(game.referee, game.encounter).scene.stairs == ()
    game.undo()
    assert player_view(game.referee, game.encounter).scene.stairs == (Stairs(DOWN.at, "", (0, 0)),)


def test_the_stored_party_is_fetched_from_another_scene_and_not_copied(game):
    stored = fight(hero("Rath", [0, 0], hp=20), hero("Newcomer", [0, 0], hp=6)).encounter.creatures
    game.do(OpenScene("Crypt"))
    game.do(PlaceParty(stored, (12.5, 32.5)))
    assert [(one.name, one.hp) for one in game.encounter.creatures] == [("Rath", 3), ("Newcomer", 6)]
    assert [one.name for one in game.encounter.elsewhere[0].creatures] == ["Pony", "Pim", "Orc"]
