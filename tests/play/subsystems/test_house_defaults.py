"""The two house rulesets with every option as it comes, where one subsystem meets another."""

from pathlib import Path

import pytest

from mapapp.formats.games.encounter_text import EncounterText
from mapapp.formats.rules import rulesets
from mapapp.model.effect import Effect
from mapapp.play.session import Session, State
from mapapp.rules.combat.saving import saving_throw
from mapapp.rules.creatures import harm
from mapapp.rules.subsystems.defense.parries import best_try, defenses_left
from mapapp.rules.subsystems.defense.pool import pool
from mapapp.rules.subsystems.maneuvers.fumbles import fumble_range
from tests.dice import begin, finish_round, hp, one, said, steps, typed
from tests.fights import foe, hero, ruling
from tests.geometry.boards import section
from tests.play.subsystems.injuries.duels import hurts

TACTICS, SEGMENTS = ["adnd2e-tactics"], ["adnd2e-segments"]
FIGHTER = {"class_": "fighter", "level": 1, "hp": 40, "weapons": ["long sword"]}
ORC = {"hd": "1", "hp": 40, "weapons": ["long sword"]}
SHIELDED = {"shield": True, "styles": ["weapon and shield"]}
BEGIN = "initiative party=1 monsters=9"


def game(rules, rath=None, orc=None):
    """Rath has THAC0 20 and a pool of 2; the orc has THAC0 19 and none."""
    ruleset = rulesets.from_source({"extends": rules if rules[1:] else rules[0]})
    text = (
        section("map", width=600, height=100),
        hero("Rath", [302.5, 52.5], **{**FIGHTER, "facing": 90, **(rath or {})}),
        foe("Orc", **{"at": [307.5, 52.5], **ORC, "facing": 270, **(orc or {})}),
    )
    return Session(ruleset, State(EncounterText("\n".join(text), Path(), []).encounter(ruleset), 1))


def apart(rath):
    return game(TACTICS, rath, {"at": [592.5, 52.5]})


def counted(session, attacker="Orc", target="Rath"):
    return {
        modifier.label: modifier.value
        for modifier in ruling(session, attacker, target).modifiers
        if modifier.on
    }


def defenses(session):
    return [kind for kind, _ in defenses_left(session.ruleset, one(session, "Rath"))]


@pytest.mark.parametrize(("action", "cost"), [("attack", 1 + 1), ("assault", 2 * (1 + 1))])
def test_an_assault_in_armour_doubles_the_fatigue_of_its_round(action, cost):
    session = steps(game(TACTICS, {"armor": "chain mail"}), f"declare Rath {action}", BEGIN)
    finish_round(steps(session, "attack Rath Orc roll=5"))
    assert one(session, "Rath").fatigue.lost == cost


@pytest.mark.parametrize(("action", "option"), [("assault", "assault"), ("breathe", "fatigue")])
def test_a_declaration_goes_with_its_option(action, option):
    session = steps(game(TACTICS), f"declare Rath {action}", BEGIN, f"option {option} off")
    assert one(session, "Rath").this_fight.action == "attack"


@pytest.mark.parametrize(("feet", "parries", "cost"), [(60, 2, 1), (120, 1, 1), (180, 0, 2)])
def test_half_moves_cost_parries_and_then_fatigue(feet, parries, cost):
    session = steps(
        apart({"level": 13}), "defend Rath parry times=2", BEGIN, f"move Rath {302.5 - feet},52.5"
    )
    assert len(defenses(session)) == parries
    finish_round(session)
    assert (len(defenses(session)), one(session, "Rath").fatigue.lost) == (2, cost)


def test_an_attack_that_went_on_a_half_move_cannot_be_given_up_for_the_pool():
    session = steps(apart({}), "pool Rath 1", BEGIN, "move Rath 242.5,52.5")
    assert pool(session.ruleset, one(session, "Rath"))[0] == 2 * 2
    assert pool(session.ruleset, one(steps(session, "move Rath 182.5,52.5"), "Rath"))[0] == 2


def test_a_thief_keeps_the_dodge_through_a_half_move():
    session = steps(apart({"class_": "thief"}), "defend Rath dodge", BEGIN, "move Rath 242.5,52.5")
    assert defenses(session) == ["dodge"]


@pytest.mark.parametrize(("mastery", "highest"), [([], (1, 1)), (["long sword"], (0, 2))])
def test_mastery_counts_on_both_sides_of_the_fumble_range(mastery, highest):
    """THAC0 17 against 19 is a gap of 2, and 5 with a master's 3."""
    session = game(TACTICS, {"level": 4, "mastery": mastery})
    rath, orc = one(session, "Rath"), one(session, "Orc")
    assert (
        fumble_range(session.ruleset, rath, orc)[0],
        fumble_range(session.ruleset, orc, rath)[0],
    ) == highest


def test_a_martial_artist_is_no_unarmed_defender_while_styles_count():
    session = game(TACTICS, {"weapons": [], "styles": ["martial arts D"]})
    assert "Unarmed defender" not in counted(session)
    assert counted(steps(session, "option fighting_styles off"))["Unarmed defender"] == 2


def test_a_charger_is_without_its_shield_skill_and_free_block_in_its_phase_only():
    session = steps(game(TACTICS, SHIELDED, {"weapons": ["two-handed sword"]}), "declare Rath charge", BEGIN)

    def guarded():
        block = best_try(session.ruleset, session.encounter, ruling(session, "Orc", "Rath"))
        return "Skill with a shield" in counted(session), not isinstance(block, str)

    assert guarded() == (False, False)
    steps(session, "next")
    assert guarded() == (True, True)


@pytest.mark.parametrize(
    ("rules", "keys", "loss"),
    [
        (TACTICS, {"size": "S"}, []),
        (TACTICS + SEGMENTS, {}, ["batter Rath shield roll=1"]),
        (TACTICS + SEGMENTS, {}, ["condition Rath shieldless"]),
        (TACTICS + SEGMENTS, {}, ["injure Rath broken arm left=yes"]),
        (TACTICS + SEGMENTS, {"size": "S"}, ["batter Rath shield roll=1"]),
    ],
)
def test_a_shield_that_cannot_be_used_gives_nothing_and_is_lost_once(rules, keys, loss):
    session = steps(game(rules, {**SHIELDED, **keys}), *loss, "defend Rath block")
    assert (defenses(session), ruling(session, "Orc", "Rath").needs) == ([], 19 - 10 + 2)


def test_a_parried_hit_is_no_critical_no_knockdown_and_wins_no_advantage():
    session = steps(game(TACTICS, {"level": 5}, {"weapons": ["dagger"], "thac0": 10}), "defend Rath parry")
    typed(session, "attack Orc Rath", 20, 19)
    assert (hp(session, "Rath"), counted(session)["Outreached"]) == (40, -1)
    assert "critical" not in said(session)


def test_a_hit_that_the_parry_fails_to_stop_is_all_three():
    session = steps(game(TACTICS, {"level": 5}, {"weapons": ["mace"], "thac0": 19}), "defend Rath parry")
    asked = typed(session, "attack Orc Rath", 20, 2, 3, 20, 10, 1)
    assert "critical" in asked[3].prompt and "prone" in one(session, "Rath").conditions
    assert one(session, "Rath").id in one(session, "Orc").this_fight.footwork.landed


@pytest.mark.parametrize(
    ("orc", "weapon", "absorbed"),
    [
        ({"ac": 7}, "long sword", 0),
        ({"ac": 6}, "long sword", 1),
        ({"ac": 3}, "long sword", 2),
        ({"ac": -2}, "long sword", 3),
        ({"ac": 3}, "footman's pick", 1),
        ({"ac": 3, "size": "T"}, "long sword", 0),
        ({"armor": "chain mail"}, "long sword", 2),
    ],
)
def test_a_monsters_own_armor_class_absorbs(orc, weapon, absorbed):
    assert ruling(game(TACTICS, {"weapons": [weapon]}, orc), "Rath", "Orc").damage.absorbed == absorbed


@pytest.mark.parametrize(
    ("rules", "step", "bonus"),
    [
        (SEGMENTS, "condition Rath prone", 4),
        *((SEGMENTS, f"condition Rath {state}", 0) for state in ("comatose", "collapsed", "bedridden")),
        (SEGMENTS, "damage Rath 41", 0),
        (TACTICS, "fatigue Rath exhausted points=0", 0),
        (TACTICS, "condition Rath overburdened", 0),
    ],
)
def test_dexterity_helps_no_save_of_one_who_cannot_dodge(rules, step, bonus):
    session, blast = steps(game(rules, {"dex": 18}), step), Effect(save=("breath",), tags=("dodge",))
    save = saving_throw(session.ruleset, {}, one(session, "Rath"), blast)
    assert save.number - save.needs == bonus


def test_the_spent_cannot_parry():
    session = steps(game(TACTICS), "declare Rath parry")
    assert "Parrying" in counted(session)
    assert "Parrying" not in counted(steps(session, "fatigue Rath exhausted points=0"))


@pytest.mark.parametrize("order", [1, -1])
def test_a_head_injury_counts_on_waking_though_the_healing_mended_it(order):
    session = steps(game(SEGMENTS, {"con": 10}), *["damage Rath 42", "injure Rath struck head"][::order])
    typed(session, 'effect Rath "cure light wounds"', 8, 75, 1, 1)  # 5 over 70%, and one turn
    assert not hurts(session, "Rath")
    begin(session, "wait 10")
    assert session.question.prompt.endswith(f"{70 - 5 - 5 + 10} or less")  # the miss, an adult, the head


@pytest.mark.parametrize(
    ("spell", "left"),
    [
        ("cure light wounds", ["crushed leg", "major bleeding"]),
        ("cure serious wounds", ["crushed leg", "minor bleeding"]),
        ("cure critical wounds", ["broken leg"]),
        ("heal", ["broken leg"]),
    ],
)
def test_each_cure_against_a_crushed_and_bleeding_leg(spell, left):
    session = steps(
        game(SEGMENTS), "injure Rath crushed leg", "bleed Rath severe leg", f'effect Rath "{spell}"'
    )
    assert [" ".join(hurt.split()[:2]) for hurt in hurts(session, "Rath")] == left
    assert hp(session, "Rath") == 20


def test_bleeding_adds_to_the_point_that_the_dying_lose_down_to_the_door():
    session = steps(game(SEGMENTS, {"con": 15}), "damage Rath 47", "bleed Rath major leg")
    typed(session, "wait 1", 2)
    assert (hp(session, "Rath"), one(session, "Rath").status) == (-7 - 1 - 2, "dying")
    typed(session, "wait 1", 2)
    assert (hp(session, "Rath"), one(session, "Rath").status) == (-13, "dead")


@pytest.mark.parametrize("rests", [[15], [1] * 15, [11, 4]])
def test_a_cap_holds_through_a_rest_until_its_injury_mends(rests):
    session = game(SEGMENTS)
    typed(session, "injure Rath injured torso", 12)
    steps(session, *(f"rest Rath {days}" for days in rests))
    assert (hp(session, "Rath"), harm.most_hp(session.ruleset, one(session, "Rath"))) == (20 + 4, 40)
