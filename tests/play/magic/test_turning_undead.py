"""Table 61, and what turning does on the map."""

import math

import pytest

from mapapp.model.errors import InputError
from mapapp.play.analysis.tactics import plan
from mapapp.rules.combat.turning_undead import chance
from tests.dice import one, said, steps, typed, warnings
from tests.fights import fight, foe, hero, wall


def priest(level, class_="cleric", **keys):
    return hero("Gorus", [2.5, 2.5], class_=class_, level=level, **keys)


def undead(kind, count=1, y=2.5, **keys):
    return "\n".join(foe(f"{kind} {n}", [22.5 + 5 * n, y], undead=kind, **keys) for n in range(1, count + 1))


def entry(turner, **keys):
    session = fight(turner, foe("It", [22.5, 2.5], **keys))
    found = chance(session.ruleset, one(session, "Gorus"), one(session, "It"))
    if found.needs is None:
        return "-"
    return found.needs or ("D" if found.destroys else "T") + "*" * found.extra


def fates(session):
    return [c.status if c.down else "".join(c.conditions) for c in session.encounter.creatures[1:]]


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        ("skeleton", {1: 10, 3: 4, 4: "T", 6: "D", 8: "D*", 14: "D*"}),
        ("zombie", {1: 13, 9: "D*"}),
        ("wight", {1: 20, 13: "D", 14: "D*"}),
        ("ghast", {1: "-", 2: 20, 14: "D"}),
        ("vampire", {5: "-", 6: 20, 10: 10, 11: 10, 12: 7, 13: 7, 14: 4, 30: 4}),
        ("lich", {7: "-", 8: 20, 14: 10}),
        ("special", {8: "-", 9: 20, 14: 13}),
    ],
)
def test_table_61(kind, cells):
    assert {level: entry(priest(level), undead=kind) for level in cells} == cells


@pytest.mark.parametrize(
    ("hd", "needs"), [("1/2", 10), ("2", 16), ("3", 19), ("4+3", 19), ("5", 20), ("12", "-")]
)
def test_a_kind_with_no_row_goes_by_hit_dice(hd, needs):
    assert entry(priest(1), undead="barrow thing", hd=hd) == needs


def test_gorus_destroys_the_skeletons_turns_the_wight_and_fails_with_the_spectre():
    session = fight(priest(7), undead("skeleton", 2), undead("wight", y=7.5), undead("spectre", y=12.5))
    question, _ = typed(session, "turn Gorus", 12, 7)
    assert "wight needs 4" in question.prompt and "spectre needs 16" in question.prompt
    assert fates(session) == ["dead", "dead", "turned", ""]


def test_a_5th_level_paladin_reads_the_3rd_column():
    assert [entry(priest(5, "paladin"), undead=kind) for kind in ("skeleton", "wraith", "mummy")] == [
        4,
        20,
        "-",
    ]
    assert entry(priest(2, "paladin"), undead="skeleton") == "-"


@pytest.mark.parametrize(("own", "level", "cell"), [(7, 7, 20), (7, 8, "-"), (7, 1, "T"), (14, 1, "T")])
def test_an_evil_priest_turns_paladins_three_columns_lower_and_never_destroys_one(own, level, cell):
    assert entry(priest(own, evil=True), class_="paladin", level=level) == cell


def test_a_paladin_is_turned_and_not_commanded():
    session = fight(priest(7, evil=True), foe("Knight", [22.5, 2.5], class_="paladin", level=7))
    typed(session, "turn Gorus", 20, 2)
    assert (one(session, "Knight").side, fates(session)) == ("monsters", ["turned"])


def test_an_evil_priest_commands_the_undead():
    session = fight(priest(7, evil=True), undead("skeleton", 3))
    typed(session, "turn Gorus", 2)
    assert [c.side for c in session.encounter.creatures[1:]] == ["party", "party", "monsters"]
    assert fates(session) == ["commanded", "commanded", ""]


def test_the_fewest_hit_dice_go_first():
    session = fight(priest(3), undead("ghoul", 2, hd="2"), undead("skeleton", 2, y=32.5, hd="1"))
    typed(session, "turn Gorus", 10, 3)
    assert fates(session) == ["turned", "", "turned", "turned"]


def test_a_starred_result_needs_no_d20_and_turns_2d4_more():
    session = fight(priest(8), undead("skeleton", 6))
    assert [q.die_name for q in typed(session, "turn Gorus", 2, 3)] == ["2d6", "2d4"]
    assert fates(session) == ["dead", "dead", "turned", "turned", "turned", ""]


def test_one_attempt_in_a_fight():
    session = steps(fight(priest(1), undead("skeleton")), "turn Gorus roll=9")
    assert (fates(session), warnings(session)) == ([""], [])
    steps(session, "end", "turn Gorus roll=9")
    assert not warnings(session)
    steps(session, "turn Gorus roll=10")
    assert fates(session) == [""] and "one attempt" in warnings(session)[0]
    steps(session, "turn Gorus roll=10 force=yes")
    assert fates(session) == ["turned"] and "a second time" in warnings(session)[-1]


def test_a_druid_cannot_turn():
    with pytest.raises(InputError, match="not of a class that turns"):
        steps(fight(priest(9, "druid"), undead("skeleton")), "turn Gorus")


def test_undead_behind_a_wall_are_not_touched():
    session = steps(fight(priest(9), undead("skeleton"), wall([15, 0], [15, 50])), "turn Gorus")
    assert fates(session) == [""] and "nothing to turn" in said(session)


def test_a_wound_does_not_interrupt_it():
    session = fight(priest(1, hp=8, action="turn"), undead("skeleton"))
    steps(session, "initiative party=9 monsters=1", "damage Gorus 3", "next", "turn Gorus roll=10")
    assert (fates(session), warnings(session)) == (["turned"], [])


def test_closing_to_less_than_ten_feet_breaks_it():
    session = steps(fight(priest(6), undead("ghoul")), "turn Gorus", "move Gorus 17.5,2.5")
    assert fates(session) == ["turned"] and "free-willed" in str(session.log)
    assert fates(steps(session, "move Gorus 22.5,2.5")) == [""]


@pytest.mark.parametrize(
    ("level", "it"), [(4, undead("skeleton")), (6, undead("ghoul", conditions=["commanded"]))]
)
def test_the_bound_let_the_priest_pass(level, it):
    session = steps(fight(priest(level), it), "turn Gorus", "move Gorus 22.5,2.5")
    assert "turned" in session.encounter.creatures[1].conditions and "it is bound" in str(session.log)


def flight(level, kind, *between):
    """How far the app's proposal takes one who was turned 10 ft from the priest."""
    it = foe("It", [12.5, 2.5], undead=kind)
    session = steps(fight("[map]\nwidth = 300\nheight = 60", priest(level), it), "turn Gorus", *between)
    start = one(session, "It")
    after = plan(session.referee, session.encounter, start).tried(session.referee, session.encounter)
    return math.dist(start.at, after[start.id].at)


def test_the_bound_fall_back_and_the_free_willed_flee():
    assert 0 < flight(4, "skeleton") <= 20 * math.sqrt(2) and flight(6, "ghoul") >= 120
    assert flight(4, "skeleton", "move It 32.5,2.5") == 0


def test_the_free_willed_stop_out_of_sight():
    session = fight(priest(6), undead("ghoul"), wall([10, 10], [60, 10]))
    steps(
        session, "turn Gorus", "move 'ghoul 1' 62.5,2.5 62.5,17.5 42.5,17.5", "initiative party=9 monsters=1"
    )
    assert plan(session.referee, session.encounter, one(session, "ghoul 1")).idle


@pytest.mark.parametrize(
    ("step", "fate"), [("damage Gorus 7", "turned"), ("damage Gorus 8", ""), ("condition Gorus held", "")]
)
def test_it_lasts_only_while_the_priest_can_keep_it_up(step, fate):
    assert fates(steps(fight(priest(4, hp=8), undead("skeleton")), "turn Gorus", step)) == [fate]
