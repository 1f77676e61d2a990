"""The exact odds, against arithmetic and against every way that the dice can fall in real play."""

from collections import Counter

import pytest

from mapapp.model.creatures.creature import replace_in_fight, replace_in_round
from mapapp.play.analysis.odds import routine, routine_odds
from mapapp.play.combat.attacking import Attack
from mapapp.play.engine.context import Context
from mapapp.play.engine.cues import Struck
from mapapp.play.engine.questions import Roll
from mapapp.play.subsystems import HOOKS
from mapapp.rules.combat.attack import Manner
from tests.dice import one, steps
from tests.fights import fight, foe, hero

TOUGH = {"hp": 900, "facing": 270}


def game(ruleset, attacker, target, *others, gap=5):
    return fight(
        f'ruleset = "{ruleset}"',
        hero("A", [2.5, 12.5], **{"hp": 900, "facing": 90, **attacker}),
        foe("T", [2.5 + gap, 12.5], **{**TOUGH, **target}),
        *others,
    )


def odds(session, mode="strike"):
    return routine_odds(session.referee, session.encounter, Attack(1, 2, manner=Manner(mode)))


def enumerated(session, mode="strike"):
    """Play every face of every die that is asked for. Gives the damage to T, and the chance to hit a friend.

    Between blows only T's defenses are carried over, which is what the odds promise.
    """
    referee, start = session.referee, session.encounter
    states = Counter({(start[2].this_fight.guard, 0, False): 1.0})
    for attack in routine(referee, start, Attack(1, 2, manner=Manner(mode))):
        after, outcomes = Counter(), {}
        for (guard, damage, friend), chance in states.items():
            if guard not in outcomes:
                outcomes[guard] = every_way(referee, start, guard, attack)
            for (left, more, hit), share in outcomes[guard].items():
                after[left, damage + more, friend or hit] += chance * share
        states = after
    damage = Counter()
    for (_, points, _), chance in states.items():
        damage[points] += chance
    return dict(damage), sum(chance for (_, _, friend), chance in states.items() if friend)


def every_way(referee, start, guard, attack):
    earlier = (0,) * (attack.manner.earlier or 0)
    context = Context(
        referee,
        start.having(replace_in_fight(start[2], guard=guard), replace_in_round(start[1], strikes=earlier)),
        known_hooks=HOOKS,
    )
    attack.apply(context)
    found, front = Counter(), [(context.encounter, tuple(context.agenda), False, 1.0)]
    while front:
        merged = {}
        for encounter, agenda, friend, chance in front:
            if not agenda:
                found[encounter[2].this_fight.guard, start[2].hp - encounter[2].hp, friend] += chance
                continue
            for shown, share in faces(agenda[0].ask(referee, encounter)):
                context = Context(referee, encounter, list(agenda[1:]), known_hooks=HOOKS)
                agenda[0].resolve(context, Roll(shown))
                hit = any(isinstance(cue, Struck) and cue.hit and cue.target == 3 for cue in context.cues)
                key = context.encounter.creatures, tuple(context.agenda), friend or hit
                so_far = merged[key][3] if key in merged else 0.0
                merged[key] = context.encounter, *key[1:], so_far + chance * share
        front = list(merged.values())
    return found


def faces(question):
    if question is None or question.default is not None:
        return [(question.default if question else 0, 1.0)]
    sums = Counter({0: 1.0})
    for _ in range(question.dice.count):
        rolled = Counter()
        for total, chance in sums.items():
            for face in range(1, question.dice.sides + 1):
                rolled[total + face] += chance / question.dice.sides
        sums = rolled
    if question.best_of == 2:
        return [(max(a, b), x * y) for a, x in sums.items() for b, y in sums.items()]
    return list(sums.items())


def test_one_blow_by_arithmetic():
    # THAC0 15 against AC 5 hits on 10 or more, and each face of the d4 is then a quarter of 55%.
    found = odds(game("adnd2e", {"thac0": 15, "weapons": ["dagger"]}, {"ac": 5, "hp": 3}))
    assert found.damage == pytest.approx({0: 0.45, 1: 0.1375, 2: 0.1375, 3: 0.1375, 4: 0.1375})
    assert (found.attacks, found.drop, found.friend, found.mean) == pytest.approx((1, 0.275, 0, 1.375))


def test_two_arrows_into_a_melee_by_arithmetic():
    # Each arrow finds the friend half the time, and hits his AC 10 on 10 or more.
    session = game("adnd2e", {"thac0": 20, "weapons": ["long bow"]}, {}, hero("F", [62.5, 7.5]), gap=60)
    assert odds(session).friend == pytest.approx(1 - (1 - 0.5 * 0.55) ** 2)


def test_the_attacks_already_made_and_the_arrows_that_are_gone_do_not_count():
    archer = {"weapons": ["long bow"], "ammo": ["long bow 3"]}
    session = steps(game("adnd2e", archer, {}, gap=60), "initiative party=1 monsters=9")
    assert odds(session).attacks == 2
    assert odds(steps(session, "attack A T")).attacks == 1
    assert (
        odds(steps(session, "next", "attack A T", "initiative")).attacks
        == 1
        == dict(one(session, "A").ammo)["long bow"]
    )


KNIFE = {"class_": "fighter", "level": 1, "weapons": ["dagger"]}
FRIEND = hero("F", [62.5, 7.5], hp=900)
CASES = {
    "claws and bite on a skeleton": (
        "adnd2e",
        {"hd": "4", "attacks": ["claw 1d3", "claw 1d3", "bite 1d6"]},
        {"resists": ["slash"]},
    ),
    "two weapons from behind": (
        "adnd2e",
        {**KNIFE, "weapons": ["short sword"], "off_hand": "dagger", "str": "17"},
        {"facing": 90},
    ),
    "arrows into a melee": ("adnd2e", {"weapons": ["short bow"]}, {"size": "L"}, FRIEND),
    "a sleeper": ("adnd2e", KNIFE, {"conditions": ["sleeping"]}),
    "criticals": ("odnd", KNIFE, {"hd": "3"}),
    "only a 20": ("odnd", KNIFE, {"hd": "3", "ac": -3}),
    "florentine": ("odnd", {**KNIFE, "weapons": ["long sword"], "off_hand": "dagger"}, {"hd": "3", "ac": 2}),
    "a hug": (
        "odnd",
        {"hd": "1", "attacks": ["claw 1d3"], "special_hit": ["hug"], "special_on": 18},
        {"hd": "3"},
    ),
    "a backstab and its sweep": (
        "odnd",
        {**KNIFE, "level": 2},
        {"hd": "1", "facing": 90, "conditions": ["surprised"]},
    ),
    "two arrows": ("swords-wizardry", {"weapons": ["short bow"]}, {}, FRIEND),
    "margin criticals through armour": ("adnd2e-tactics", {**KNIFE, "level": 6}, {"armor": "chain mail"}),
    "the most on a 20": ("adnd2e-segments", {"hd": "2", "attacks": ["1d4"]}, {}),
}
SET_UP = {
    "swords-wizardry": ["option twenty 'double damage'", "option naturals on"],
    # These only lengthen the enumeration, with rolls that come after the damage.
    "adnd2e-tactics": ["option weapon_knockdowns off"],
    "adnd2e-segments": ["option fumble_chart off"],
}


def agrees(session, mode="strike"):
    found, (damage, friend) = odds(session, mode), enumerated(session, mode)
    assert found.damage == pytest.approx(damage, abs=1e-12)
    assert found.friend == pytest.approx(friend, abs=1e-12)
    return found


@pytest.mark.parametrize("name", CASES)
def test_the_odds_are_those_of_play(name):
    ruleset, attacker, target, *others = CASES[name]
    session = game(ruleset, attacker, target, *others, gap=60 if others else 5)
    assert agrees(steps(session, *SET_UP.get(ruleset, ()))).mean > 0


def test_a_parry_meets_only_one_of_two_claws():
    session = game(
        "adnd2e-tactics",
        {"hd": "6", "attacks": ["claw 2", "claw 2"]},
        {**KNIFE, "level": 5, "weapons": ["long sword"]},
    )
    off = ("weapon_knockdowns", "margin_criticals", "gap_fumbles", "weapon_reach")
    steps(session, *(f"option {name} off" for name in off), "initiative")
    unguarded = odds(session).mean
    assert agrees(steps(session, "defend T parry")).mean < unguarded


def test_a_called_shot_is_one_attack_for_the_most_that_its_dice_show():
    session = game("adnd2e-segments", {"hd": "4", "attacks": ["1d6", "1d6"]}, {})
    mode = next(name for name in session.ruleset.modes if "torso" in name)
    # THAC0 17 against AC 10, at -2, hits on 9 or more.
    assert odds(session, mode).damage == pytest.approx({0: 0.4, 6: 0.6})
