"""Where to stand. Everyone has THAC0 20 and AC 10, so a plain blow needs 10: it hits 11 times in 20."""

import math

import pytest

from mapapp.play.analysis.where_to_stand.damage_dealt import DamageDealt
from mapapp.play.analysis.where_to_stand.damage_taken import DamageTaken
from mapapp.play.analysis.where_to_stand.for_players import for_the_table
from mapapp.rules.combat.grades import Grades
from tests.fights import fight, foe, hero, wall
from tests.geometry.boards import section
from tests.play.analysis.test_where_to_stand_against_play import worked_out
from tests.play.bouts import play

PLAIN = {"hp": 40, "thac0": 20, "weapons": ["long sword"], "move": 4}
BLOW = 11 / 20 * 4.5
FIELD = section("map", width=100, height=45)


def cell(column, row):
    return 5 * column + 2.5, 5 * row + 2.5


def rath(column, row=4, **keys):
    return hero("Rath", cell(column, row), **{**PLAIN, "facing": 90, **keys})


def orc(column, row=4, name="Orc", **keys):
    return foe(name, cell(column, row), **{**PLAIN, "facing": 270, **keys})


def words(damage_map, place):
    return [reason.text for reason in damage_map.reasons(place)]


def test_the_rear_of_a_foe_who_is_held_is_the_best_square():
    session = fight(FIELD, rath(8, 3), orc(10), hero("Brenna", cell(9, 4), **PLAIN))
    damage_map = worked_out(DamageDealt, session)
    assert damage_map.figures[cell(9, 3)] == pytest.approx(BLOW)
    assert damage_map.figures[cell(11, 3)] == pytest.approx(13 / 20 * 4.5)
    assert damage_map.best == cell(11, 3)
    assert damage_map.figures[cell(8, 3)] == 0
    assert not {cell(9, 4), cell(10, 4)} & damage_map.figures.keys()


def test_past_half_a_move_only_a_charge_deals_damage_and_it_goes_farther():
    near, far = (worked_out(DamageDealt, fight(FIELD, rath(2), orc(column))) for column in (9, 13))
    assert near.figures[cell(8, 4)] == far.figures[cell(12, 4)] == pytest.approx(13 / 20 * 4.5)
    assert words(near, cell(8, 4))[0] == "Charges 30 ft"
    assert near.figures[cell(7, 4)] == 0
    assert cell(11, 4) not in far.figures


def test_a_bent_path_is_no_charge():
    damage_map = worked_out(DamageDealt, fight(FIELD, rath(2), orc(8), wall([25, 15], [25, 30])))
    assert damage_map.figures[cell(7, 4)] == 0
    assert damage_map.reasons(cell(7, 4))[1].detail == "it can move only 20 ft and still attack"
    assert damage_map.best is None


def test_a_corridor_lets_one_foe_close_where_open_ground_lets_three():
    corridor = wall([0, 20], [30, 20], [30, 0]), wall([0, 25], [30, 25], [30, 45])
    orcs = [orc(11, row, name, move=12) for row, name in enumerate(("Orc", "Grub", "Snag"), 3)]
    damage_map = worked_out(DamageTaken, fight(FIELD, rath(6), *orcs, *corridor))
    assert damage_map.figures[cell(8, 4)] == pytest.approx(3 * BLOW)
    assert damage_map.figures[cell(3, 4)] == pytest.approx(BLOW)
    assert [text.split()[1] for text in words(damage_map, cell(8, 4))[1:]] == ["closes"] * 3


@pytest.mark.parametrize("grid", ["square", "hex", "none"])
def test_a_foe_closes_only_as_far_as_it_can_come_and_still_strike(grid):
    session = fight(section("map", width=100, height=45, grid=grid), rath(8), orc(14))
    figures, start = worked_out(DamageTaken, session).figures, session.encounter.named("Orc").at
    row = {start[0] - x: points for (x, y), points in figures.items() if abs(y - start[1]) < 2.5}
    assert {round(points, 9) for gap, points in row.items() if 10 <= gap <= 22} == {round(BLOW, 9)}
    assert {points for gap, points in row.items() if gap > 30} == {0}


def test_a_foe_who_is_in_another_melee_or_who_flees_does_not_close():
    held = fight(FIELD, rath(7), orc(10), hero("Brenna", cell(11, 4), **PLAIN))
    assert worked_out(DamageTaken, held).figures[cell(7, 4)] == 0
    assert not any(worked_out(DamageTaken, fight(FIELD, rath(7), orc(10, action="flee"))).figures.values())


def test_flight_costs_a_blow_at_the_back_and_a_withdrawal_does_not():
    damage_map = worked_out(DamageTaken, play(fight(FIELD, rath(9, move=6), orc(10, move=0)), "next"))
    assert damage_map.figures[cell(5, 4)] == 0  # a third of 60 ft
    assert damage_map.figures[cell(4, 4)] == pytest.approx(13 / 20 * 4.5)
    assert words(damage_map, cell(4, 4)) == ["Moves 25 ft", "Orc has a free attack"]
    assert damage_map.best == cell(8, 4)


def test_a_hidden_foe_counts_for_the_dm():
    damage_map = worked_out(DamageTaken, fight(FIELD, rath(7), orc(19), orc(9, name="Lurker", hidden=True)))
    assert "Lurker (unseen) closes" in words(damage_map, cell(7, 4))


def test_one_who_cannot_move_has_only_its_own_square():
    session = fight(FIELD, rath(9, conditions=["held"]), orc(10))
    assert [list(worked_out(kind, session).figures) for kind in (DamageDealt, DamageTaken)] == [
        [cell(9, 4)]
    ] * 2


@pytest.mark.parametrize("kind", [DamageDealt, DamageTaken])
def test_with_no_foe_every_square_is_nothing(kind):
    damage_map = worked_out(kind, fight(FIELD, rath(9)), target=None)
    assert not any(share for _, share in damage_map.shades().shares)
    assert damage_map.reasons(cell(8, 4))


def test_a_rider_goes_as_far_as_its_mount():
    horse = hero("Horse", [10, 20], size="L", move=12, hd="2", attacks="1d4")
    session = fight(FIELD, horse, rath(2, mount="Horse"), orc(12))
    assert worked_out(DamageDealt, session).figures[55.0, 20.0] > BLOW
    assert worked_out(DamageTaken, session).figures[45.0, 20.0] > 0


def test_a_specialists_point_blank_range_sets_distances_apart():
    grade = Grades(fight(FIELD).ruleset).of("distance_ft")
    assert grade(10) == grade(29) != grade(31) == grade(59) != grade(61)


ROOM = section("map", width=100, height=45), wall([60, 0], [60, 45]), rath(5, move=12), orc(9, move=12)
SECRETS = {
    "a hidden foe": [orc(6, 2, "Lurker", hidden=True, weapons=["short bow"])],
    "an invisible foe": [orc(6, 4, "Ghost", conditions=["invisible"])],
    "a foe and walls beyond the wall": [orc(14, 4, "Guard"), wall([70, 0], [70, 30])],
}


def on_the_table(kind, *parts):
    session = fight(*parts)
    *_, shades = for_the_table(
        kind, session.referee, session.encounter, session.encounter.named("Rath").id, None
    )
    return shades


@pytest.mark.parametrize("kind", [DamageDealt, DamageTaken])
@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_changes_nothing_on_the_table(kind, secret):
    plain = on_the_table(kind, *ROOM)
    assert any(share for _, share in plain.shares)
    assert on_the_table(kind, *ROOM, *SECRETS[secret]) == plain


def test_the_table_shades_no_ground_that_the_party_has_not_seen():
    parts = FIELD, wall([40, 0], [40, 35]), rath(5, 1, move=12), orc(2)
    assert cell(9, 1) in worked_out(DamageTaken, fight(*parts)).figures
    assert cell(9, 1) not in dict(on_the_table(DamageTaken, *parts).shares)


@pytest.mark.parametrize("action", ["attack", "parry", "cast"])
def test_a_foe_threatens_whatever_it_has_declared(action):
    damage_map = worked_out(DamageTaken, fight(FIELD, rath(9), orc(10, action=action, move=0)))
    assert damage_map.figures[cell(9, 4)] == pytest.approx(BLOW)


@pytest.mark.parametrize("kind", [DamageDealt, DamageTaken])
def test_the_squares_within_20_ft_come_first_and_do_not_change(kind):
    bow = {"weapons": ["short bow"], "move": 12}
    session = fight(FIELD, rath(5, **bow), orc(12), orc(19, 1, "Archer", **bow), orc(19, 7, "Grub"))
    damage_map = kind(session.referee, session.encounter, session.encounter.named("Rath").id, None)
    steps = damage_map.work()
    first = next(dict(damage_map.figures) for _ in steps if damage_map.figures)
    list(steps)
    assert first == {at: n for at, n in damage_map.figures.items() if math.dist(at, cell(5, 4)) <= 20}
    assert any(first.values()) and len(first) < len(damage_map.figures)


def test_shooters_who_differ_only_in_kind_are_ruled_on_apart():
    """A dwarf is 4 harder for an ogre to hit. Each bow shoots twice for 1d6."""
    bow = {"weapons": ["short bow"], "move": 0}
    dwarf = rath(5, race="dwarf", class_="fighter", level=1)
    session = fight(FIELD, dwarf, orc(15, 3, "Orc", **bow), orc(15, 5, "Ogre", **bow))
    assert worked_out(DamageTaken, session).figures[cell(6, 4)] == pytest.approx(2 * 3.5 * (11 + 7) / 20)


def test_a_foe_who_is_passed_on_the_way_round_a_wall_has_its_free_attack():
    parts = rath(1, move=12), orc(4, 2, move=0), orc(5, 3, "Grub", move=0), wall([30, 15], [30, 20])
    session = play(fight('ruleset = "adnd2e-tactics"', section("map", width=55, height=40), *parts), "next")
    assert "Grub has a free attack" in words(worked_out(DamageTaken, session), cell(6, 3))
