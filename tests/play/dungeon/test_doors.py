"""Locks, bars, and what the party can try at a door. The chances are those of the published tables."""

import pytest

from mapapp.model.dungeon.traps import Trap
from mapapp.model.encounter import replace_here
from mapapp.model.errors import InputError
from mapapp.model.records import replace
from mapapp.model.scene import doors_moved
from mapapp.play.dungeon.doors.searching import Search
from mapapp.play.session import Session
from mapapp.play.table.views import player_view
from mapapp.rules.dungeon.feats import chance_of
from tests.dice import begin, one, said, steps, typed, warnings
from tests.fights import fight, fight_under, foe, hero, ruling, wall
from tests.reopening import reopened

RATH = hero("Rath", [17.5, 12.5], class_="fighter", str="17", hp=20, weapons=["long bow", "long sword"])
WREN = hero("Wren", [12.5, 12.5], class_="thief", level=3, race="elf", dex=17, hp=9)
ORC = foe("Orc", [37.5, 12.5], hd="1", hp=5)


def hall(*others, rules="adnd2e", seed=1, **keys):
    """Two rooms, with a door between them at 20, 12.5. It is the first wall."""
    return fight(
        f'ruleset = "{rules}"',
        wall([20, 10], [20, 15], **{"kind": "door", **keys}),
        wall([20, 15], [20, 60], [0, 60], [0, 0], [20, 0], [20, 10]),
        wall([20, 0], [50, 0], [50, 60], [20, 60]),
        *others,
        seed=seed,
    )


def door(session):
    return session.encounter.scene.walls[0]


def with_place(session, **keys):
    encounter = replace_here(session.encounter, **keys)
    return Session(session.ruleset, replace(session.state, encounter=encounter))


def view(session):
    return player_view(session.referee, session.encounter)


@pytest.mark.parametrize(
    ("rules", "sheet", "chances"),
    [
        ("adnd2e", {"str": "10"}, {"force": 6, "burst": 0, "lift": 2, "pick": 0, "listen": 15, "search": 1}),
        ("adnd2e", {"str": "18/95", "class_": "fighter"}, {"force": 15, "burst": 3, "lift": 35, "notice": 0}),
        ("adnd2e", {"race": "wood elf"}, {"listen": 20, "search": 2, "notice": 1}),
        # 25, with 10 for a dwarf, 15 for Dexterity 18 and -10 for studded leather.
        ("adnd2e", {"class_": "thief", "race": "dwarf", "dex": 18, "armor": "studded leather"}, {"pick": 40}),
        ("adnd2e", {"class_": "thief", "open_locks": 65, "hear_noise": 30}, {"pick": 65, "listen": 30}),
        ("odnd", {"class_": "elf", "str": "16"}, {"force": 4, "listen": 2, "search": 2}),
        ("odnd", {"class_": "thief", "level": 7}, {"force": 2, "pick": 55, "listen": 4, "search": 1}),
        ("swords-wizardry", {"race": "elf", "str": "16"}, {"force": 3, "search": 4, "notice": 1}),
        ("swords-wizardry", {"class_": "assassin", "level": 5}, {"pick": 20, "listen": 4, "search": 2}),
    ],
)
def test_each_game_has_its_chances(rules, sheet, chances):
    session = hall(hero("Ash", [2.5, 2.5], hp=5, **sheet), rules=rules)
    assert {feat: chance_of(session.ruleset, one(session, "Ash"), feat).needs for feat in chances} == chances


@pytest.mark.parametrize("state", ["locked", "stuck", "spiked", "barred"])
def test_a_fastened_door_opens_only_if_the_dm_insists_and_looks_like_any_other(state):
    plain, session = (steps(hall(RATH, **keys), "face Rath 90") for keys in ({}, {state: True}))
    assert doors_moved(plain.encounter.scene, session.encounter.scene) == [door(session)]
    steps(session, "door 20,12 open")
    assert warnings(session) == [f"The door at 20, 12 is {state}, so cannot be opened."]
    assert view(session) == view(plain)
    assert door(steps(session, "door 20,12 open force=yes")).open


def test_the_strongest_at_hand_forces_a_stuck_door_loudly():
    far = hero("Ogg", [12.5, 57.5], class_="fighter", str="18/00", hp=9)
    session = steps(hall(WREN, RATH, far, stuck=True), "door 20,12 force roll=11")
    assert session.news[-1].text == "Rath fails to force the door at 20, 12: 11 against 10 in 20."
    assert "10 in 20 for Strength 17" in session.news[-1].details[0]
    steps(session, "door 20,12 force by=Ogg")
    assert warnings(session) == ["Ogg is 43 ft away, so cannot force the door at 20, 12."]
    steps(session, "door 20,12 force roll=10")
    assert (door(session).open, door(session).stuck) == (True, False)
    assert session.encounter.minutes == session.encounter.here.noise_at == 2
    assert door(steps(session, "undo")).stuck


def test_great_strength_has_one_try_at_a_lock_and_then_batters_like_anyone():
    session = hall(hero("Ogg", [17.5, 12.5], class_="fighter", str="18/00", hp=9), locked=True)
    assert typed(session, "door 20,12 force", 7)[0].prompt.endswith("6 or less")
    assert typed(session, "door 20,12 force", 1)[0].prompt.endswith("1 or less")
    assert door(session).open


def test_a_thief_has_one_try_at_a_lock(tmp_path):
    session = hall(RATH, WREN, locked=True)
    typed(session, "door 20,12 pick", 4, 41)  # 35, with -5 for an elf and 10 for Dexterity 17
    assert (door(session).locked, session.encounter.minutes) == (True, 4)
    again = steps(reopened(session, tmp_path), "door 20,12 pick")
    assert "Wren has tried already at this level" in warnings(again)[0]
    steps(session, "undo", "undo", "undo", "door 20,12 pick roll=40")
    assert (door(session).locked, door(session).open, session.encounter.here.noise_at) == (False, False, None)


def test_in_a_round_forcing_is_the_action_and_takes_no_time():
    session = hall(RATH, ORC, rules="swords-wizardry", stuck=True)
    steps(session, "initiative party=6 monsters=1", "door 20,12 force roll=5", "door 20,12 force roll=1")
    assert (door(session).open, session.encounter.minutes) == (False, 0)
    assert "has done something else" in warnings(session)[-1]


def test_bars_stop_feet_and_not_sight_light_or_missiles():
    session = steps(hall(RATH, ORC, kind="bars"), "walk Rath 27.5,12.5")
    assert one(session, "Rath").at[0] < 20
    shot = ruling(session, "Rath", "Orc", "long bow")
    assert shot.needs == ruling(hall(RATH, ORC, open=True), "Rath", "Orc", "long bow").needs
    assert shot.possible
    assert not session.referee.board(session.encounter.scene).stops_light((17.5, 12.5), (37.5, 12.5))
    assert [wall.kind for wall in view(session).scene.walls] == ["bars"]
    assert len(view(session).tokens) == 2
    steps(session, "door 20,12 force roll=14", "door 20,12 force roll=1")  # 13% for Strength 17, and one try
    assert not door(session).open
    steps(session, "undo", "undo", "door 20,12 force roll=13", "walk Rath 27.5,12.5")
    assert one(session, "Rath").at == (27.5, 12.5)


def test_listening_tells_the_dm_alone_what_is_there():
    others = ORC, foe("Ghoul", [22.5, 32.5], hd="2", hp=5, undead="ghoul"), foe("Rat", [62.5, 12.5], hp=1)
    full, empty = hall(RATH, *others), hall(RATH)
    for session in (full, empty):
        steps(session, "listen 20,12 roll=16")
        assert "hears nothing: 16 against 15%" in session.news[0].text
        assert not session.cues
    assert view(full) == view(empty)
    assert full.news[1].text == "Behind it, for the DM: Orc and Ghoul, making no sound."
    assert "hears something" in steps(full, "listen 20,12 roll=15").news[0].text
    assert "hears nothing" in steps(empty, "listen 20,12 roll=15").news[0].text


def test_a_search_finds_a_secret_door_which_is_then_a_door_marked_as_found():
    secret, blank, plain = (hall(RATH, WREN, kind=kind) for kind in ("secret-door", "wall", "door"))
    for session in (secret, blank, plain):
        steps(session, "search 20,12 roll=3")
    assert view(secret) == view(blank)
    assert (secret.state.rolls, secret.encounter.minutes) == (blank.state.rolls, 10)
    assert not door(steps(secret, "search 15,35 roll=1")).found
    steps(secret, "search 20,12 roll=2")
    assert "Wren finds the secret door at 20, 12: 2 against 2 in 6." in said(secret)
    assert (door(secret).kind, door(secret).found) == ("secret-door", True)
    marked = replace(view(plain).scene, walls=(replace(view(plain).scene.walls[0], found=True),))
    assert (view(secret).scene, view(secret).tiles) == (marked, view(plain).tiles)
    assert view(steps(secret, "undo")).scene == view(blank).scene
    assert door(steps(secret, "door 20,12 open")).found


def test_a_search_rolls_for_traps_and_the_whole_party_takes_one_turn():
    session = with_place(hall(RATH, WREN), traps=(Trap(((10, 15), (15, 15), (15, 20), (10, 20))),))
    session.do(Search(), roll_all=True)
    assert session.encounter.minutes == 10
    assert said(session).count("searches") == 2
    assert "trap" in said(session)


def test_an_elf_has_one_roll_in_passing_however_the_walk_is_cut():
    elf, found = hero("Wren", [17.5, 47.5], race="elf", hp=9), set()
    start = with_place(hall(elf, kind="secret-door"), dungeon=True)
    for seed in range(12):
        whole, cut = (Session(start.ruleset, replace(start.state, seed=seed)) for _ in range(2))
        steps(whole, "move Wren 17.5,2.5")
        steps(cut, "move Wren 17.5,17.5", "move Wren 17.5,2.5", "move Wren 17.5,47.5")
        assert door(whole) == door(cut)
        assert said(cut).count("the secret door") == 1
        assert cut.state.rolls == 0
        found.add(door(cut).found)
    assert found == {True, False}
    assert "secret" not in said(steps(start, "move Wren 7.5,47.5 7.5,2.5"))
    assert "secret" not in said(steps(hall(elf, kind="secret-door"), "move Wren 17.5,2.5"))


def test_spiking_uses_a_spike_and_holds_a_door_open_or_shut():
    porter = hero("Pip", [12.5, 12.5], hp=4, items=["iron spike"])
    session = steps(hall(RATH, porter, open=True), "door 20,12 spike", "door 20,12 close")
    assert door(session).open
    assert one(session, "Pip").kit.items[0].left == 0
    steps(session, "door 20,12 unspike", "door 20,12 spike")
    assert "no spike is left" in warnings(session)[-1]
    assert door(steps(hall(RATH), "door 20,12 spike")).spiked


def test_a_waiting_roll_outlives_its_door():
    session = hall(RATH, stuck=True)
    begin(session, "door 20,12 force")
    gone = replace_here(session.encounter, scene=replace(session.encounter.scene, walls=()))
    assert Session(session.ruleset, replace(session.state, encounter=gone)).question is None


def test_a_house_rule_changes_a_chance():
    parts = wall([20, 10], [20, 15], kind="door"), RATH
    session = steps(fight_under("[doors.listen]\nchance = 50", *parts), "listen 20,12 roll=50")
    assert "against 50%" in said(session)
    with pytest.raises(InputError, match="no roll to lock"):
        steps(session, "door 20,12 lock roll=3")
