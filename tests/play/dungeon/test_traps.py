"""Traps: who springs them, where the walk ends, and how they are found and disarmed."""

from pathlib import Path

import pytest

from mapapp.formats.games.encounter_text import EncounterText
from mapapp.formats.script import reports
from mapapp.model.errors import InputError
from mapapp.model.records import Record
from mapapp.play.analysis.rehearsal import staged
from mapapp.play.dungeon.traps import search_for_traps
from mapapp.play.engine.questions import Roll
from mapapp.play.movement.moving import Move
from mapapp.play.movement.walking import Drag
from mapapp.play.scenes.regridding import Regrid
from mapapp.play.table.touching import ByTouch
from tests.dice import begin, hp, one, said, steps, typed, warnings
from tests.fights import fight, foe, hero, table, wall
from tests.reopening import goes_on_the_same, reopened

PIT = [[20, 0], [30, 0], [30, 10], [20, 10]]
MAP = "[map]\nwidth = 80\nheight = 40"
CORRIDOR = wall([0, 5], [80, 5])
FILE = [hero(name, [x, 2.5], hp=20, facing=90) for name, x in (("Ann", 12.5), ("Bob", 7.5), ("Cy", 2.5))]


def trap(polygon=PIT, **keys):
    return table("trap", polygon=polygon, **keys)


def xs(session):
    return [creature.at[0] for creature in session.encounter.creatures]


def states(session):
    return {row["name"]: row["state"] for row in reports.play(session).data["traps"]}


class Search(Record):
    at: tuple[float, float]
    label = "search"

    def apply(self, context):
        search_for_traps(context, 1, self.at)


def test_the_first_who_springs_it_halts_everyone_where_they_were():
    session = fight(MAP, CORRIDOR, *FILE, trap(name="pit", damage="1d6", note="Ten feet deep."))
    before = session.encounter
    # Ann's 3 misses the 2 in 6, Bob's 2 springs it, and the damage is 5.
    asked = typed(session, "walk party 62.5,2.5", 3, 2, 5)
    assert [question.who for question in asked[:2]] == [None, None]
    assert (xs(session), hp(session, "Ann", "Bob", "Cy")) == ([27.5, 22.5, 17.5], [20, 15, 20])
    assert warnings(session) == ["Bob springs the pit. Ten feet deep."]
    assert states(reopened(session)) == {"pit": "sprung"}
    typed(session, "walk party 62.5,2.5")
    assert xs(session) == [62.5, 57.5, 52.5]
    while session.depth:
        session.undo()
    assert session.encounter == before


@pytest.mark.parametrize("seed", range(6))
def test_steps_give_what_the_whole_walk_gives(seed):
    whole, cut = (fight(MAP, CORRIDOR, *FILE, trap(damage="1d6"), seed=seed) for _ in range(2))
    steps(whole, "walk party 47.5,2.5")
    while xs(cut)[0] < 47.5 and states(cut) == {"trap": "hidden"}:
        cut.do(Drag(cut.referee, cut.encounter, (1, 2, 3)).step(90), True)
    first, second = ((xs(s), hp(s, "Ann", "Bob", "Cy"), states(s), s.state.rolls) for s in (whole, cut))
    assert first == second


@pytest.mark.parametrize("grid", ["square", "hex", "none"])
def test_a_move_ends_on_the_trap_on_any_grid(grid):
    session = fight(MAP, f'grid = "{grid}"', FILE[0], trap(damage="4", chance=6))
    steps(session, "move Ann 62.5,2.5")
    assert 20 <= xs(session)[0] <= 25
    assert hp(session, "Ann") == 16


def test_fliers_monsters_previews_and_placing_spring_nothing():
    session = fight(MAP, FILE[0], foe("Orc", [12.5, 7.5]), trap(damage="4", chance=6))
    assert session.preview(Move((1,), ((42.5, 2.5),)))[1].at == (42.5, 2.5)
    session.do(Move((1,), ((22.5, 2.5),), placing=True))
    steps(session, "move Ann 27.5,2.5", "move Ann 37.5,2.5", "move Orc 72.5,7.5")
    steps(session, "fly Ann 10", "move Ann 2.5,2.5")
    assert (states(session), xs(session), session.state.rolls) == ({"trap": "hidden"}, [2.5, 72.5], 0)
    assert staged(session.encounter).here.traps == ()


def test_a_flier_who_lands_on_it_springs_it():
    session = fight(MAP, FILE[0], trap(damage="4", chance=6))
    assert hp(steps(session, "fly Ann 10", "move Ann 22.5,2.5", "fly Ann 0"), "Ann") == 16


def test_passing_beside_it_or_over_its_corner_is_safe():
    session = fight(MAP, hero("Ann", [17.5, 7.5]), trap(damage="4", chance=6))
    assert states(steps(session, "move Ann 22.5,12.5 42.5,12.5")) == {"trap": "hidden"}


def test_one_that_resets_strikes_each_who_enters_abreast():
    pair = hero("Ann", [12.5, 2.5], hp=20), hero("Bob", [12.5, 7.5], hp=20)
    session = fight(MAP, *pair, trap(damage="4", chance=6, resets=True, save="breath"))
    typed(session, "walk party 62.5,2.5", 1, 20)
    assert (xs(session), hp(session, "Ann", "Bob")) == ([22.5, 22.5], [16, 20])
    assert states(session) == {"trap": "found"}


def test_an_area_catches_those_behind_where_they_stopped():
    gas = table("spell", name="gas", shape="circle", size=6, damage="3")
    session = fight(MAP, CORRIDOR, *FILE, gas, trap(effect="Gas", chance=6))
    assert hp(steps(session, "walk party 62.5,2.5"), "Ann", "Bob", "Cy") == [17, 17, 20]


def test_a_spell_leaves_its_zone_and_a_waiting_roll_is_saved():
    session = fight(MAP, CORRIDOR, *FILE, trap(effect="web", level=3, chance=5))
    begin(session, "walk party 62.5,2.5")
    goes_on_the_same(session, None)
    assert [zone.name for zone in session.encounter.here.zones] == ["web"]


def test_in_a_fight_it_ends_the_move_after_the_blow_that_came_first():
    session = fight(MAP, FILE[0], foe("Orc", [7.5, 2.5], attacks=["1"]), trap(damage="4", chance=6))
    steps(session, "initiative party=1 monsters=9", "move Ann 72.5,2.5", "move Ann 72.5,2.5")
    assert xs(session)[0] == 22.5
    assert said(session).index("free attack") < said(session).index("springs")
    assert warnings(session)[-1] == "Ann cannot move: a trap has ended this move."


def test_a_touch_past_an_unseen_foe_ends_on_the_trap():
    lurker = foe("Orc", [7.5, 2.5], attacks=["1"], conditions=["invisible"])
    session = steps(fight(MAP, FILE[0], lurker, trap(damage="4", chance=6)), "initiative party=1 monsters=9")
    session.do(ByTouch(Move((1,), ((72.5, 2.5),))), True)
    assert (xs(session)[0], states(session)) == (22.5, {"trap": "sprung"})


def test_the_party_walks_round_a_found_trap_only_where_there_is_room():
    found = trap(damage="4", chance=6, found=True)
    session = steps(fight(MAP, *FILE, found), "walk party 62.5,2.5")
    assert (one(session, "Ann").at, states(session)) == ((62.5, 2.5), {"trap": "found"})
    assert states(steps(fight(MAP, CORRIDOR, *FILE, found), "walk party 62.5,2.5")) == {"trap": "sprung"}
    hidden = fight(MAP, *FILE, trap(damage="4"))
    assert Drag(hidden.referee, hidden.encounter, (1,)).to((62.5, 2.5)).points == ((62.5, 2.5),)


@pytest.mark.parametrize(
    ("rules", "keys", "sides", "needs"),
    [
        ("odnd", {"class_": "fighter"}, 6, 1),
        ("odnd", {"class_": "dwarf"}, 6, 2),
        ("odnd", {"class_": "thief", "level": 1}, 6, 1),  # better than the skill's 10%
        ("odnd", {"class_": "thief", "level": 6}, 100, 40),
        ("adnd2e", {"class_": "fighter", "race": "hill dwarf"}, 6, 3),
        ("swords-wizardry", {"class_": "assassin", "level": 5}, 100, 25),
    ],
)
def test_a_search_takes_the_best_chance(rules, keys, sides, needs):
    session = fight(f'ruleset = "{rules}"', MAP, hero("Ann", [12.5, 2.5], **keys), trap())
    for die, state in ((needs + 1, "hidden"), (needs, "found")):
        session.do(Search((12.5, 2.5)))
        assert session.question.dice.sides == sides
        session.answer(Roll(die))
        assert (states(session), bool(session.cues)) == ({"trap": state}, state == "found")


def test_a_search_stops_at_ten_feet_and_at_walls():
    session = fight(MAP, FILE[0], wall([20, 0], [20, 40]), trap())
    for at in ((17.5, 2.5), (42.5, 2.5)):
        session.do(Search(at))
        assert session.question is None


def test_a_thief_has_one_try_and_may_spring_it():
    thief = hero("Mira", [17.5, 2.5], class_="thief", level=3, hp=12)
    session = fight(MAP, thief, FILE[0], trap(name="Needle", damage="4", found=True))
    assert "no skill" in warnings(steps(session, "disarm Ann"))[-1]
    assert states(steps(session, "disarm Mira roll=30")) == {"Needle": "disarmed"}
    assert session.encounter.minutes == 5
    assert states(steps(session, "undo", "disarm Mira needle roll=31", "disarm Mira roll=1")) == {
        "Needle": "found"
    }
    assert "baffled Mira" in warnings(session)[-1]
    steps(session, "disarm Mira 22,2 roll=96 force=yes")
    assert (states(session), hp(session, "Mira")) == ({"Needle": "sprung"}, 8)


def test_the_dm_works_a_trap_by_hand():
    other = trap([[50, 0], [55, 0], [55, 5]])
    session = fight(MAP, foe("Orc", [22.5, 2.5], hp=9), trap(damage="4"), other)
    changes = (
        ("reveal", "found"),
        ("spring", "sprung"),
        ("reset", "found"),
        ("disarm", "disarmed"),
        ("hide", "hidden"),
    )
    for how, state in changes:
        assert states(steps(session, f"trap 'trap 1' {how}")) == {"trap 1": state, "trap 2": "hidden"}
    assert hp(session, "Orc") == 5
    with pytest.raises(InputError, match="no trap within 5 ft of 70,30"):
        steps(session, "trap 70,30 spring")
    session.do(Regrid(10, (0, 0)))
    assert session.encounter.here.traps[0].polygon == ((10, 0), (15, 0), (15, 5), (10, 5))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"chance": 7}, "line 3, trap 1: chance"),
        ({"chance": "2 in 8"}, "line 3, trap 1: chance"),
        ({"damage": "lots"}, 'line 3, trap 1: damage: "lots" is not a dice roll'),
        ({"effect": "fierball"}, "line 3, trap 1: effect.*fireball"),
        ({"save": "luck"}, "line 3, trap 1: save"),
        ({"polygon": [[0, 0], [5, 5], [9, 9]]}, "line 2, trap 1: polygon"),
    ],
)
def test_a_bad_trap_names_its_line(keys, message):
    with pytest.raises(InputError, match=message):
        fight(trap(**keys))


def test_a_trap_is_read_as_a_module_prints_it():
    notices = []
    reader = EncounterText(trap([[200, 0], [210, 0], [210, 5]], chance="1-3", damage="2-12"), Path(), notices)
    (read,) = reader.encounter(reader.ruleset()).here.traps
    assert (read.chance, read.damage, notices) == (3, "2d6", ["trap 1 is off the map"])
