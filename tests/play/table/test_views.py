import pytest

from mapapp.model.records import replace
from mapapp.play.movement.moving import Move
from mapapp.play.roster.roster import Add, Hide
from mapapp.play.table.initials import told_apart
from mapapp.play.table.views import dm_tokens, player_view
from tests.fights import fight, foe, hero, wall
from tests.geometry.boards import cell
from tests.play.party_view import shown

RATH = hero("Rath", cell(5, 5), facing=90, hp=5, max_hp=10)
SECRETS = [{"hidden": True}, {"conditions": ["invisible"]}]


@pytest.mark.parametrize("secret", SECRETS, ids=str)
def test_a_secret_creature_is_absent_and_the_dm_still_sees_it(secret):
    session = fight(RATH, foe("Lurker", cell(6, 5), light=30, **secret))
    assert shown(session) == shown(fight(RATH))
    assert [token.ghostly for token in dm_tokens(session.ruleset, session.encounter)] == [False, True]


def test_the_party_sees_its_own_invisible_member():
    (token,) = shown(fight(hero("Thief", cell(0, 0), conditions=["invisible"]))).tokens
    assert token.ghostly


def test_only_the_partys_wounds_are_shown():
    view = shown(fight(RATH, foe("Orc", cell(0, 0), hp=2, max_hp=8)))
    assert [token.health for token in view.tokens] == [0.5, None]


@pytest.mark.parametrize(("is_open", "seems"), [(False, {}), (True, {"kind": "door", "open": True})])
def test_a_secret_door_is_a_wall_until_it_opens(is_open, seems):
    ends = [10, 10], [15, 10]
    secret, plain = wall(*ends, kind="secret-door", open=is_open), wall(*ends, **seems)
    assert shown(fight(secret, RATH)) == shown(fight(plain, RATH)) != shown(fight(RATH))


@pytest.mark.parametrize("secret", SECRETS, ids=str)
def test_nobody_turns_towards_a_secret_foe(secret):
    session = fight(RATH, foe("Lurker", cell(0, 5), **secret))
    session.do(Move((2,), (tuple(cell(4, 5)),)))
    assert shown(session) == shown(fight(RATH))


@pytest.mark.parametrize("secret", SECRETS, ids=str)
def test_nor_fails_to_turn_because_of_one(secret):
    orc = foe("Orc", cell(0, 5), facing=90)
    sessions = fight(RATH, orc, foe("Lurker", cell(6, 5), **secret)), fight(RATH, orc)
    for session in sessions:
        session.do(Move((2,), (tuple(cell(4, 5)),)))
    assert shown(sessions[0]) == shown(sessions[1])


def test_a_first_facing_does_not_point_at_a_hidden_foe():
    session = fight(hero("Rath", cell(5, 5)), foe("Lurker", cell(4, 5), hidden=True), foe("Orc", cell(5, 9)))
    assert shown(session).tokens[0].facing == 180


@pytest.mark.parametrize("chosen", [1, 2])
def test_rider_and_mount_hide_together(chosen):
    session = fight(foe("Worg", [10, 10], size="L"), foe("Goblin", [10, 10], mount="Worg"))
    session.do(Hide((chosen,), True))
    assert shown(session).tokens == ()


@pytest.mark.parametrize(
    ("name", "letters"),
    [("Rath", "Ra"), ("Orc 12", "O12"), ("hill giant", "HG"), ("Giant spider 2", "GS2"), ("?", "?")],
)
def test_initials(name, letters):
    assert told_apart((name,))[name] == letters


@pytest.mark.parametrize(
    "letters",
    [
        {"Orc 1": "O1", "Orc 2": "O2", "Osric": "Os", "Ogre": "Og"},
        {"Ghoul 1": "Gh1", "Goblin 1": "Go1", "Goblin 12": "Go12"},
        {"Ghoul 1": "Gho1", "Ghast 1": "Gha1", "Goblin 1": "Go1"},
        {"Gnoll 1": "Gl1", "Gnome 1": "Gm1"},
        {"Brenna": "Bre", "Brother": "Bro", "Borin": "Bo"},
        {"Giant spider 1": "GSp1", "Giant scorpion 1": "GSc1"},
    ],
)
def test_kinds_that_would_share_their_initials_get_more_letters(letters):
    assert told_apart(tuple(letters)) == letters


def test_the_table_does_not_tell_a_goblin_apart_from_a_ghoul_that_is_hidden():
    session = fight(
        hero("Rath", [2.5, 2.5]), foe("Goblin 1", [12.5, 2.5]), foe("Ghoul 1", [17.5, 2.5], hidden=True)
    )
    session.do(Add(replace(session.encounter[2], at=(22.5, 2.5))))
    ours = [token.initials for token in dm_tokens(session.ruleset, session.encounter)]
    assert ours == ["Ra", "Go1", "Gh(1)", "Go2"]
    theirs = [token.initials for token in player_view(session.referee, session.encounter).tokens]
    assert theirs == ["Ra", "G1", "G2"]
