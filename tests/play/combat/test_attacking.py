import pytest

from mapapp.model.errors import InputError
from mapapp.play.combat.attacking import Attack
from mapapp.play.engine.questions import Roll
from tests.fights import fight, foe, hero
from tests.geometry.boards import cell
from tests.play.bouts import news
from tests.rules.duels import duel


@pytest.mark.parametrize(("die", "hp"), [(9, 50), (10, 44)])
def test_the_number_needed_hits(die, hp):
    session = duel()
    session.do(Attack(1, 2, roll=Roll(die), damage=Roll(6)))
    assert (session.encounter[2].hp, session.question) == (hp, None)


def test_example_wounds_add_up():
    session = duel({}, {"hp": 16})
    for points in (3, 7):
        session.do(Attack(1, 2, roll=Roll(20), damage=Roll(points)))
    assert (session.encounter[2].hp, session.encounter[2].status) == (6, "ok")


@pytest.mark.parametrize(("points", "status"), [(4, "ok"), (5, "dead"), (8, "dead")])
def test_death_comes_at_zero(points, status):
    session = duel({}, {"hp": 5})
    session.do(Attack(1, 2, roll=Roll(20), damage=Roll(points)))
    assert session.encounter[2].status == status


def test_a_sleeper_is_hit_without_a_roll_for_normal_damage():
    session = duel({}, {"conditions": ["sleeping"]})
    session.do(Attack(1, 2))
    assert session.question.die_name == "d8"
    session.answer(Roll(3))
    assert session.encounter[2].hp == 47


def test_fixed_damage_needs_no_roll():
    session = duel({"weapons": [], "attacks": ["sting 1"]})
    session.do(Attack(1, 2, roll=Roll(20)))
    assert (session.encounter[2].hp, session.question) == (49, None)


def test_the_weapon_used_stays_in_hand():
    session = duel({"weapons": ["sword", "long bow"]}, feet=50)
    session.do(Attack(1, 2, arm=1, roll=Roll(2)))
    assert session.ruleset.arm(session.encounter[1]).name == "long bow"


@pytest.mark.parametrize(
    ("attacker", "target", "feet", "reason"),
    [
        ({}, {}, 10, "out of reach"),
        ({"conditions": ["held"]}, {}, 5, "A is held"),
        ({"hp": 0}, {}, 5, "A is dead"),
        ({}, {"hp": 0}, 5, "B is dead"),
    ],
)
def test_an_impossible_attack_is_logged_and_not_made_unless_forced(attacker, target, feet, reason):
    session = duel(attacker, target, feet=feet)
    before = session.state
    session.do(Attack(1, 2, roll=Roll(20), damage=Roll(4)))
    assert session.state == before
    assert reason in news(session)
    session.do(Attack(1, 2, forced=True, roll=Roll(20), damage=Roll(4)))
    assert session.encounter[2].hp == before.encounter[2].hp - 4
    assert "DM allows" in news(session)


def test_nobody_attacks_itself():
    with pytest.raises(InputError, match="both the attacker and the target"):
        duel().do(Attack(1, 1))


@pytest.fixture
def melee():
    """Thule shoots at an ogre past Rath, whose back is to him."""
    return fight(
        hero("Thule", cell(0, 1), weapons=["long bow"]),
        foe("Ogre", [50, 10], size="L", ac=10, hp=20),
        hero("Rath", cell(8, 1), facing=90, armor="chain mail", shield=True, hp=20),
        foe("Far", cell(15, 15)),
    )


@pytest.mark.parametrize(("die", "hps"), [(1, [15, 20]), (2, [15, 20]), (3, [20, 15])])
def test_one_die_chooses_whom_a_shot_finds(melee, die, hps):
    melee.do(Attack(1, 2, roll=Roll(19), damage=Roll(5)))
    assert melee.question.choices == (("Ogre", range(1, 3)), ("Rath", range(3, 4)))
    melee.answer(Roll(die))
    assert [melee.encounter[key].hp for key in (2, 3)] == hps


@pytest.mark.parametrize(("die", "hp"), [(12, 20), (13, 15)])
def test_a_stray_shot_is_rolled_against_whoever_it_finds(melee, die, hp):
    # THAC0 20, AC 5 without the shield, and 2 for the rear.
    melee.do(Attack(1, 2, struck=3, roll=Roll(die), damage=Roll(5)))
    assert (melee.encounter[3].hp, melee.encounter[2].hp) == (hp, 20)
    assert "strays from Ogre to Rath" in news(melee)


def test_a_shot_cannot_find_someone_outside_the_melee(melee):
    with pytest.raises(InputError, match="Far is not in the melee"):
        melee.do(Attack(1, 2, struck=4))


def test_a_thrown_axe_that_strays_to_a_neighbour_is_still_a_missile():
    thrower = hero("A", cell(0, 0), dex=17, weapons=["hand axe"])
    session = fight(thrower, foe("B", cell(2, 0)), hero("Rath", cell(1, 0), facing=270))
    session.do(Attack(1, 2, struck=3))
    assert "needs 8" in session.question.prompt
