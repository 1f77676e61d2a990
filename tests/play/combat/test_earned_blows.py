"""What a run or a braced spear earns has a target and an end."""

import pytest

from mapapp.play.combat.attacking import Attack
from mapapp.play.engine.questions import Roll
from tests.dice import one as who
from tests.dice import steps as play
from tests.fights import fight, foe, hero, ruling
from tests.geometry.boards import cell
from tests.play.bouts import FIELD, blows, news, now, rest_of_round, to, warnings

PLAIN = {"hp": 40, "thac0": 20}
AD_AND_D = ["adnd2e", "adnd2e-tactics", "adnd2e-segments"]
SET = {"weapons": ["spear"], "action": "set", "facing": 90}
BOAR = {"attacks": ["tusk 1d6"], "action": "charge"}


def game(rules, *parts):
    return fight(f'ruleset = "{rules}"', FIELD, *parts)


def ours(name, column, row=5, **keys):
    return hero(name, cell(column, row), **{**PLAIN, **keys})


def theirs(name, column, row=5, **keys):
    return foe(name, cell(column, row), **{"facing": 270, **PLAIN, **keys})


def attack(session, attacker, target, roll=1):
    session.do(Attack(who(session, attacker).id, who(session, target).id, roll=Roll(roll)))


def arrived(rules, *more, **keys):
    """A boar has charged 50 ft west, up to Ada."""
    session = game(rules, ours("Ada", 10, facing=90), theirs("Boar", 21, **{**BOAR, **keys}), *more)
    return play(session, "initiative party=5 monsters=2", f"move Boar {to(11)}")


@pytest.mark.parametrize("rules", [*AD_AND_D, "odnd"])
def test_a_charge_is_the_first_attack_and_no_other(rules):
    session = arrived(rules, attacks=["claw 1d4", "claw 1d4", "bite 1d6"])
    assert ruling(session, "Boar", "Ada").charge
    play(session, "attack Boar Ada roll=9 damage=1")
    assert not ruling(session, "Boar", "Ada", "bite").charge


@pytest.mark.parametrize("rules", [*AD_AND_D, "odnd"])
def test_a_free_attack_is_no_charge(rules):
    session = arrived(rules)
    free = Attack(who(session, "Boar").id, who(session, "Ada").id, free=True)
    assert not free.ruling(session.referee, session.encounter).charge


@pytest.mark.parametrize(("column", "row", "charge"), [(10, 4, True), (11, 4, False), (12, 4, False)])
def test_a_charge_is_at_a_foe_ahead(column, row, charge):
    assert ruling(arrived("adnd2e", ours("Bea", column, row)), "Boar", "Bea").charge == charge


def test_a_run_along_a_foe_is_no_charge():
    session = game("adnd2e", ours("Ada", 10, 4, action="charge"), theirs("Orc", 11))
    play(session, "initiative party=1 monsters=9", f"move Ada {to(10, 6)}")
    assert ruling(session, "Ada", "Orc").needs == 10


def test_the_chargers_armor_suffers_after_its_blow():
    session = play(arrived("adnd2e"), "attack Boar Ada roll=2")
    assert ruling(session, "Ada", "Boar").needs == 9


def test_a_dive_is_one_attack():
    flier = ours("Ada", 10, weapons=["spear"], fly=24, maneuver="A", altitude=40)
    session = play(game("adnd2e-segments", flier, theirs("Orc", 11)), "initiative", "fly Ada 0")
    first = ruling(session, "Ada", "Orc")
    second = ruling(play(session, "attack Ada Orc roll=5"), "Ada", "Orc")
    assert [(one.needs, one.damage.times) for one in (first, second)] == [(8, 2), (10, 1)]


@pytest.mark.parametrize("rules", [*AD_AND_D, "odnd"])
def test_a_set_spear_doubles_one_blow_at_one_who_has_run_onto_it(rules):
    session = game(rules, ours("Ada", 10, **SET), theirs("Boar", 21, **BOAR), theirs("Sow", 10, 4, **BOAR))
    play(session, "initiative party=5 monsters=2", f"move Boar {to(11)}")
    assert [ruling(session, "Ada", name).damage.times for name in ("Boar", "Sow")] == [2, 1]
    play(session, "attack Ada Boar roll=8 damage=1")
    assert ruling(session, "Ada", "Boar").damage.times == 1


def waited(rules, **boar):
    """Ada's turn has gone by with her spear set, and then the boar has arrived."""
    session = game(rules, ours("Ada", 10, **SET), theirs("Boar", 21, **{**BOAR, **boar}))
    play(session, "initiative party=1 monsters=9")
    assert now(session) == ["Ada"]
    return play(session, "next", f"move Boar {to(11)}")


@pytest.mark.parametrize("rules", ["adnd2e", "adnd2e-segments"])
def test_a_set_spear_that_has_waited_is_called_once_after_the_charger(rules):
    assert rest_of_round(waited(rules)) == [["Boar"], ["Ada"]]


def test_a_set_spear_that_has_waited_may_strike_in_the_chargers_turn():
    session = play(waited("adnd2e"), "attack Ada Boar roll=15 damage=3")
    assert (warnings(session), who(session, "Boar").hp) == ("", 34)
    assert rest_of_round(session) == [["Boar"]]


def test_a_charger_that_dies_on_a_waiting_spear_never_strikes():
    session = waited("adnd2e", hp=6)
    attack(session, "Boar", "Ada", 19)
    for shown in (1, 15, 3):
        session.answer(Roll(shown))
    assert (who(session, "Boar").status, who(session, "Ada").hp, session.question) == ("dead", 40, None)
    assert "the attack is never made" in news(session)


def test_a_spear_that_is_held_back_lets_the_charge_land():
    session = waited("adnd2e")
    attack(session, "Boar", "Ada", 2)
    session.answer(Roll(session.question.choices[1][1][0]))
    assert [line.split()[0] for line in blows(session)] == ["Boar"]


def test_a_set_polearm_doubles_the_first_strike_of_its_reach():
    pike = ours("Ada", 10, **{**SET, "weapons": ["halberd"]})
    session = game("adnd2e-tactics", pike, theirs("Boar", 21, **BOAR))
    play(session, "initiative party=9 monsters=1", f"move Boar {to(11)}")
    attack(session, "Boar", "Ada")
    session.answer(Roll(1))
    session.answer(Roll(12))
    while session.question.times == 1:
        session.answer(Roll(session.question.choices[-1][1][0]))
    assert session.question.times == 2


def melee_order(session):
    while not session.encounter.order.slot.admits("melee"):
        play(session, "next")
    return rest_of_round(session)


def test_a_set_spear_comes_before_a_charger_who_comes_before_its_neighbour():
    line = ours("Ada", 10, **SET), ours("Bea", 10, 6, weapons=["sword"])
    session = game("odnd", *line, theirs("Boar", 21, **BOAR))
    play(session, "initiative party=1 monsters=6", f"move Boar {to(11)}")
    assert melee_order(session) == [["Ada"], ["Boar"], ["Bea"]]


@pytest.mark.parametrize("sequence", ["phases", "paired"])
def test_each_weapon_strikes_before_the_shorter_one_that_it_faces(sequence):
    foes = theirs("Pike", 9, weapons=["pike"]), theirs("Knife", 11, weapons=["dagger"])
    session = game("odnd", ours("Ada", 10, weapons=["spear"]), *foes)
    play(session, f"option initiative {sequence}", "initiative party=6 monsters=1")
    assert melee_order(session) == [["Pike"], ["Ada"], ["Knife"]]


@pytest.mark.parametrize(("dice", "first"), [("party=1 monsters=6", "Rival"), ("party=6 monsters=1", "Ada")])
def test_a_first_strike_is_no_head_start_on_another_foe(dice, first):
    foes = theirs("Rival", 9, weapons=["spear"], facing=90), theirs("Knife", 11, weapons=["dagger"])
    session = play(game("odnd", ours("Ada", 10, weapons=["spear"]), *foes), f"initiative {dice}")
    play(session, "next", "next")
    assert now(session) == ["Ada"]
    assert blows(play(session, "attack Ada Rival roll=5"))[0].startswith(first)


def test_one_who_falls_in_a_tie_still_strikes():
    foes = theirs("Rival", 9, weapons=["spear"], facing=90), theirs("Knife", 11, weapons=["dagger"])
    session = game("odnd", ours("Ada", 10, weapons=["spear"], hp=1), *foes)
    play(session, "initiative party=3 monsters=3", "next")
    attack(session, "Ada", "Rival", 5)
    for shown in (1, 18, 6):
        session.answer(Roll(shown))
    assert who(session, "Ada").status != "ok"
    assert blows(session)[-1].startswith("Ada misses")


@pytest.mark.parametrize(("weapon", "needs"), [("long bow", 10), ("long sword", 8)])
def test_only_a_melee_attacker_pays_for_an_assault(weapon, needs):
    ada = ours("Ada", 10, weapons=[weapon], action="assault", facing=90)
    session = game("adnd2e-tactics", ada, theirs("Orc", 20, weapons=["short bow"]))
    assert ruling(session, "Orc", "Ada").needs == needs


def test_an_assault_is_not_shed_by_taking_up_a_bow():
    ada = ours("Ada", 10, weapons=["long sword", "long bow"], action="assault", facing=90)
    session = game("adnd2e-tactics", ada, theirs("Orc", 11, weapons=["long sword"]))
    play(session, "initiative", "attack Ada Orc roll=9", "wield Ada 'long bow'")
    assert any(line.id == "target_assaulting" for line in ruling(session, "Orc", "Ada").counted("ac"))


@pytest.mark.parametrize(("friends", "kind"), [(1, "melee"), (2, None), (5, None)])
def test_a_spear_reaches_through_one_rank(friends, kind):
    file = (hero(f"Rank {n}", [50 - 2.5 * n, 22.5]) for n in range(1, friends + 1))
    spear = hero("Ada", [47.5 - 2.5 * friends, 22.5], weapons=["spear"])
    blow = ruling(game("swords-wizardry", spear, *file, foe("Orc", [50, 22.5])), "Ada", "Orc")
    assert (blow.possible and blow.kind == "melee") == bool(kind)


def test_two_friends_abreast_are_one_rank():
    front = hero("Bea", [47.5, 21.25]), hero("Cal", [47.5, 23.75])
    session = game(
        "swords-wizardry", hero("Ada", [45, 22.5], weapons=["spear"]), *front, foe("Orc", [50, 22.5])
    )
    blow = ruling(session, "Ada", "Orc")
    assert (len(blow.situation.in_the_way), blow.possible, blow.kind) == (2, True, "melee")


def test_no_spear_is_called_against_an_invisible_charger():
    assert rest_of_round(waited("adnd2e", conditions=["invisible"])) == [["Boar"]]


def test_an_archers_assault_is_no_more_tiring_than_its_attack():
    def lost(action):
        archer = ours("Ada", 10, weapons=["long bow"], action=action)
        session = game("adnd2e-tactics", archer, theirs("Orc", 20))
        return who(play(session, "initiative", "attack Ada Orc roll=9", "initiative"), "Ada").fatigue.lost

    assert lost("assault") == lost("attack") > 0


@pytest.mark.parametrize(("column", "way"), [(10, []), (4, [f"move Ada {to(10)}"])])
def test_a_dive_is_at_the_foe_ahead(column, way):
    flier = ours("Ada", column, weapons=["spear"], fly=24, maneuver="A", altitude=40, facing=90)
    session = game("adnd2e-segments", flier, theirs("Orc", 11), theirs("Gnoll", 9, facing=90))
    play(session, "initiative", *way, "fly Ada 0")
    rulings = (ruling(session, "Ada", name) for name in ("Orc", "Gnoll"))
    assert [(one.needs, one.damage.times) for one in rulings] == [(8, 2), (10, 1)]
