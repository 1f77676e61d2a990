import pytest

from mapapp.model.records import replace
from mapapp.model.situation import Situation
from mapapp.rules.combat.attack import Attacker
from tests.fights import fight, foe, hero, ruling, wall
from tests.geometry.boards import cell, section
from tests.rules.duels import X, duel, ruled

BOW = {"weapons": ["long bow"]}


def given_facts(attacker=BOW, **facts):
    session = duel(attacker)
    first, second = session.encounter.creatures
    judge = Attacker(session.ruleset, session.encounter, first.id)
    return judge.against(second, replace(Situation(), **facts))


@pytest.mark.parametrize(
    ("yards", "band", "penalty"),
    [(70, "short", 0), (70.1, "medium", 2), (140, "medium", 2), (140.1, "long", 5), (210, "long", 5)],
)
def test_a_band_is_in_yards_and_includes_its_upper_limit(yards, band, penalty):
    judged = ruled(BOW, feet=yards * 3)
    assert (judged.possible, judged.range_band, judged.needs) == (True, band, 10 + penalty)


def test_beyond_long_range_there_is_no_shot():
    assert "out of range" in ruled(BOW, feet=631).reason


def test_height_counts_towards_range():
    assert ruled(BOW, {"altitude": 100}, feet=200).range_band == "medium"


def test_a_weapon_with_no_short_range_always_has_a_penalty():
    assert ruled({"weapons": ["staff sling"]}, feet=100).needs == 12


@pytest.mark.parametrize(
    ("weapon", "feet", "kind", "possible"),
    [("spear", 5, "melee", True), ("spear", 10, "missile", True), ("sword", 10, "melee", False)],
)
def test_a_weapon_that_can_be_thrown_is_thrown_out_of_reach(weapon, feet, kind, possible):
    judged = ruled({"weapons": [weapon]}, feet=feet)
    assert (judged.kind, judged.possible) == (kind, possible)


@pytest.mark.parametrize(
    ("shares", "cover", "concealment"),
    [
        ((0, 0.12), 0, 0),
        ((0.13, 0.25, 0.37), 2, 1),
        ((0.38, 0.5, 0.62), 4, 2),
        ((0.63, 0.75, 0.82), 7, 3),
        ((0.83, 0.9, 0.99), 10, 4),
    ],
)
def test_table_59_by_the_nearest_row(shares, cover, concealment):
    assert {given_facts(cover=share).needs for share in shares} == {10 + cover}
    assert {given_facts(concealment=share).needs for share in shares} == {10 + concealment}


@pytest.mark.parametrize(
    ("facts", "penalty"),
    [
        ({"cover": 0.5, "concealment": 0.75}, 4),
        ({"cover": 0.25, "concealment": 0.75}, 3),
        ({"cover": 0.25, "concealment": 0.5, "unseen": "invisible"}, 4),
        ({"cover": 0.75, "unseen": "in darkness"}, 7),
    ],
)
def test_only_the_largest_of_cover_concealment_and_invisibility_counts(facts, penalty):
    judged = given_facts(**facts)
    assert judged.needs == 10 + penalty
    assert len(judged.modifiers) == len(facts), "the beaten lines stay on the card"


def test_cover_does_not_count_in_melee():
    assert given_facts({}, cover=0.5, concealment=0.5).needs == 10


def test_a_wall_forbids_the_shot_and_a_curtain_does_not():
    assert not ruled(BOW, {}, wall([X - 10, 0], [X - 10, 99]), feet=30).possible
    veiled = ruled(BOW, {}, wall([X - 10, 0], [X - 10, 99], kind="curtain"), feet=30)
    assert (veiled.possible, veiled.needs) == (True, 14)


@pytest.mark.parametrize("weapon", ["sword", "long bow"])
def test_a_target_in_darkness_counts_as_invisible(weapon):
    assert ruled({"weapons": [weapon]}, {}, section("map", light="dark")).needs == 14


def test_example_two_men_and_a_giant():
    men = hero("Tanis", cell(9, 1)), hero("Rath", cell(14, 2))
    session = fight(hero("Thule", cell(0, 4), **BOW), foe("Giant", [60, 10], size="G"), *men)
    shot = ruling(session, "Thule", "Giant")
    assert {who.name: faces for who, faces in shot.shares} == {"Giant": 6, "Tanis": 1, "Rath": 1}
    assert {who.name: chance for who, chance in shot.struck} == {"Giant": 0.75, "Tanis": 0.125, "Rath": 0.125}


@pytest.mark.parametrize(
    ("size", "space", "share"),
    [("T", 5, 0.25), ("S", 5, 0.5), ("M", 5, 1), ("L", 10, 2), ("H", 15, 4), ("G", 20, 6)],
)
def test_each_size_has_its_share_of_a_melee(size, space, share):
    target = foe("B", [50 + space / 2, space / 2], size=size)
    shot = ruling(fight(hero("A", cell(0, 4), **BOW), target, hero("Rath", cell(9, 0))), "A", "B")
    assert shot.struck[0][1] == pytest.approx(share / (share + 1))


def test_a_blow_never_strays():
    session = fight(hero("A", cell(0, 0)), foe("B", cell(1, 0)), hero("Rath", cell(2, 0)))
    assert [(who.name, chance) for who, chance in ruling(session, "A", "B").struck] == [("B", 1)]
