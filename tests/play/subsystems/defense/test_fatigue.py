"""Fatigue: points, costs, levels and recovery."""

import random

import pytest

from mapapp.model.creatures.creature import replace_in_fight
from mapapp.play.creatures.allowances import progress
from mapapp.play.effects.clock import end_round
from mapapp.play.engine.questions import Roll
from mapapp.play.table.views import dm_tokens
from mapapp.rules.subsystems.defense import fatigue
from mapapp.ui.dm.core.rollers import rolled_by_app
from tests.dice import one, steps
from tests.fights import ruling
from tests.play.subsystems.defense.yard import orc, rath, troll, yard
from tests.reopening import reopened

FAR = orc(at=(170, 15))


class EndRound:
    label = "end of the round"
    apply = staticmethod(end_round)


def state(session, name="Rath"):
    creature = one(session, name)
    return fatigue.LEVELS[fatigue.level(creature)], fatigue.points(session.ruleset, creature)


def a_round(session, *deeds, dice=()):
    """Gives the prompts of the saves, which must be exactly as many as the dice."""
    steps(session, "initiative", *deeds).do(EndRound())
    prompts = []
    for die in dice:
        prompts.append(reopened(session).question.prompt)
        session.answer(Roll(die))
    assert session.question is None
    return prompts


def feet(session):
    return progress(session.referee, session.encounter, one(session, "Rath")).allowed_ft


MISS = "attack Rath Orc roll=2"


def test_points():
    session = yard("fatigue", rath(level=9, con=17, endurance=3), orc(), orc("Dog", (12, 5), hd="2+2"))
    assert [state(session, name)[1] for name in ("Orc", "Dog", "Rath")] == [9, 12, 10 + 3 + 3]


@pytest.mark.parametrize(
    ("on", "sheet", "cost"),
    [
        ("", {}, 1),
        ("", {"armor": "chain mail +3"}, 2),
        ("", {"armor": "chain mail", "half_suit": True}, 1),
        ("hot_weather", {"armor": "plate"}, 3),
        ("", {"conditions": ["fatigued"]}, 2),
        ("", {"conditions": ["exhausted"]}, 3),
        ("", {"undead": "zombie"}, 0),
    ],
)
def test_the_cost_of_a_round_of_fighting(on, sheet, cost):
    session = yard(f"fatigue {on}", rath(**sheet), orc())
    a_round(session, MISS)
    assert (state(session)[1], state(session, "Orc")[1]) == (10 - cost, 9)


@pytest.mark.parametrize(
    ("action", "far", "cost"),
    [
        ("move", 5, 1),
        ("move", 120, 1),
        ("charge", 180, 1),
        ("run", 240, 2),
        ("sprint", 360, 3),
        ("dash", 600, 5),
    ],
)
def test_the_cost_of_moving(action, far, cost):
    session = yard("fatigue", rath(), FAR)
    a_round(session, f"declare Rath {action}", f"move Rath {52.5 + far},27.5")
    assert state(session) == ("fresh", 10 - cost)


def test_an_assault_costs_double():
    session = yard("fatigue", rath(armor="chain"), orc())
    creature = one(steps(session, "initiative", MISS), "Rath")
    parts = fatigue.round_cost(session.ruleset, replace_in_fight(creature, action="assault"), 0, False)
    assert parts == [(1, "fighting"), (1, "armour"), (2, "assault")]


@pytest.mark.parametrize(("sheet", "most"), [({}, 600), ({"armor": "leather"}, 360), ({"load": 41}, 240)])
def test_triple_speed_is_the_most_in_armour_or_under_a_load(sheet, most):
    assert feet(yard("fatigue", rath(action="dash", **sheet))) == most


@pytest.mark.parametrize(
    ("load", "level", "move", "hit", "ac"),
    [
        (40, "fresh", 120, 0, 0),
        (40, "fatigued", 80, 0, 0),
        (40, "exhausted", 60, -1, 0),
        (58, "exhausted", 40, -2, 1),
        (96, "fatigued", 10, -4, 3),
    ],
)
def test_levels_act_through_encumbrance(load, level, move, hit, ac):
    session = steps(yard("fatigue", rath(load=load), orc()), f"fatigue Rath {level}")
    needs = ruling(session, "Rath", "Orc").needs, ruling(session, "Orc", "Rath").needs
    assert (feet(session), needs) == (move, (10 - hit, 9 - ac))


@pytest.mark.parametrize(
    ("move", "level", "left"), [(9, "fatigued", 6), (9, "exhausted", 4), (1, "exhausted", 1)]
)
def test_an_encumbered_rate_is_rounded_down_but_not_to_nothing(move, level, left):
    assert feet(steps(yard("fatigue", rath(move=move)), f"fatigue Rath {level}")) == left * 10


def test_losses_carry_over_until_he_is_spent():
    session = steps(yard("fatigue", rath(armor="chain"), orc()), "fatigue Rath fresh points=1")
    found = []
    for _ in range(7):
        a_round(session, MISS)
        found.append(state(session))
    assert [points for _, points in found] == [9, 6, 3, 10, 6, 2, -2]
    assert [level for level, _ in found] == ["fatigued"] * 3 + ["exhausted"] * 4
    badges = dm_tokens(session.ruleset, session.encounter)[0].badges
    assert [one.name for one in badges] == ["mdi6.battery-10", "mdi6.battery-off-outline"]
    assert ruling(session, "Rath", "Orc").reason == "Rath is spent"
    assert (ruling(session, "Orc", "Rath").needs, feet(session)) == (19 - 5 - 4, 20)
    for spent in (True, True, False):
        a_round(session, dice=[20])
        assert ("spent" in one(session, "Rath").conditions) == spent


def test_he_collapses_past_severe_encumbrance_until_the_level_is_back():
    session = steps(yard("fatigue", rath(load=100), orc()), "fatigue Rath fresh points=1")
    a_round(session, MISS)
    assert one(session, "Rath").conditions == ("fatigued", "overburdened")
    assert ruling(session, "Orc", "Rath").needs == 9 - 3 - 4
    a_round(session, dice=[1, 20])
    assert one(session, "Rath").conditions == ()


def test_under_attack_a_point_takes_a_save_that_gets_easier():
    session = steps(yard("fatigue", rath(), orc()), "fatigue Rath fresh points=5")
    prompts = [a_round(session, dice=[die])[0] for die in (13, 12, 12, 13)]
    assert [prompt[-2:] for prompt in prompts] == ["14", "13", "12", "14"]
    assert state(session) == ("fresh", 6)


def test_with_fight_over_points_are_free_and_a_level_takes_a_save():
    session = steps(yard("fatigue", rath(), FAR), "fatigue Rath exhausted points=9")
    a_round(session)
    assert state(session) == ("exhausted", 10)
    assert a_round(session, dice=[12]) == ["Rath saves to be fatigued: needs 13"]
    assert a_round(session, dice=[12]) == ["Rath saves to be fatigued: needs 12"]
    assert state(session) == ("fatigued", 1)


def test_other_work_brings_no_point_back():
    session = steps(yard("fatigue", rath(action="potion"), FAR), "fatigue Rath fresh points=5")
    a_round(session)
    assert state(session) == ("fresh", 5)


def test_the_app_rolls_the_saves_unless_every_die_is_typed():
    session = steps(yard("fatigue", rath(), orc()), "fatigue Rath fresh points=5", "initiative")
    session.do(EndRound())
    rollers = ("app", "players", "table")
    assert [rolled_by_app(who, session.encounter)(session.question) for who in rollers] == [True, True, False]


def test_it_outlasts_the_fight_and_passes_with_time():
    session = steps(
        yard("fatigue", rath(), orc()), "fatigue Rath exhausted points=5", "initiative", MISS, "end"
    )
    assert state(session) == ("exhausted", 2)
    assert state(steps(session, "wait 6")) == ("exhausted", 8)
    assert state(steps(session, "wait 60")) == ("fresh", 10)


def test_switching_it_off_lifts_everything():
    session = steps(yard("fatigue", rath(), orc()), "fatigue Rath exhausted points=0", "option fatigue off")
    assert one(session, "Rath").conditions == ()
    assert one(steps(session, "undo"), "Rath").conditions == ("exhausted", "spent")


@pytest.mark.parametrize("seed", range(3))
def test_a_soak_of_every_defense_subsystem(seed):
    on = "fatigue defense_pool dex_for_attack active_defenses weapon_mastery fighting_styles"
    master = rath(level=7, dex=17, hp=300, armor="chain", off_hand="dagger", mastery=["long sword"])
    session = yard(on, master, troll(hp=300), orc(at=(10, 4), styles=["single weapon"]), seed=seed)
    source = random.Random(seed)
    for number in range(120):
        who, count = source.choice(["Rath", "Troll", "Orc"]), source.randint(0, 3)
        kind, option = source.choice(["dodge", "parry", "block", "none"]), source.choice(on.split())
        choices = [
            [f"defend {who} {kind} times={count + 1}"],
            [f"pool {who} {count}"],
            [f"trade {who} {count}"],
        ]
        choices += [[f"option {option} off", f"attacks {who}", f"option {option} on"], ["initiative"]]
        steps(session, *source.choice([*choices, *[[f"attacks {who}"], ["next"]] * 4]))
        if number % 40 == 39:
            session = reopened(session)
    assert session.encounter.round > 5
