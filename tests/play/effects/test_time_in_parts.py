"""A wait or a rest that is cut into parts leaves the game as the whole would."""

import random
from itertools import pairwise

import pytest

from tests.dice import hp, rounds, said, steps
from tests.fights import fight, foe, hero

RULESETS = ("adnd2e", "adnd2e-tactics", "adnd2e-segments", "odnd", "swords-wizardry")
MISHAPS = [
    "damage Rath 30",
    "damage Rath 44",
    "damage Wren 15",
    "damage Troll 25",
    "damage Troll 6 type=fire",
    'effect Rath "debilitating poison" save=1',
    'effect Troll "debilitating poison" save=1',
    'effect Wren "paralytic poison" save=1',
    'effect Wren "burning oil"',
    'effect Troll "hold person" save=1 level=4',
    "condition Wren blessed rounds=7",
    "light Wren torch",
    "light Wren lantern",
]
OWN_MISHAPS = {
    "adnd2e": ['effect Rath "poison P" save=1', 'effect Wren "poison G" save=1'],
    "adnd2e-segments": [
        "injure Rath broken leg",
        "injure Wren injured arm",
        "bleed Rath major torso",
        "bleed Wren minor arm",
        'effect Rath "rotting disease" save=1',
        'effect Wren "energy drain"',
    ],
}


def camp(ruleset, seed=1, **rath):
    return fight(
        f'ruleset = "{ruleset}"',
        hero("Rath", [12.5, 12.5], **{"class_": "fighter", "level": 5, "con": 17, "hp": 45} | rath),
        hero("Wren", [22.5, 12.5], class_="thief", level=4, hp=24),
        foe("Troll", [82.5, 12.5], hd="6+6", hp=40, regeneration=3),
        seed=seed,
    )


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_time_in_parts_has_the_result_of_the_whole(ruleset, seed):
    chance = random.Random(f"{ruleset} {seed}")
    mishaps = chance.sample(MISHAPS + 2 * OWN_MISHAPS.get(ruleset, []), 5)
    for step in ("wait {}", "wait {} of=hours", "rest Rath,Wren {}", "rest Rath,Wren {} bed=yes"):
        length = chance.randint(4, 40)
        cuts = [0, *sorted(chance.sample(range(1, length), 3)), length]
        whole = steps(camp(ruleset, seed), *mishaps, step.format(length))
        parts = steps(camp(ruleset, seed), *mishaps, *(step.format(b - a) for a, b in pairwise(cuts)))
        assert parts.encounter.creatures == whole.encounter.creatures, (mishaps, step, cuts)


def wounded(ruleset, *several):
    return steps(camp(ruleset, hp=2, max_hp=70), *several)


def test_a_week_in_bed_is_counted_across_rests():
    assert hp(wounded("adnd2e", "rest Rath 5 bed=yes", "rest Rath 2 bed=yes"), "Rath") == 2 + 21 + 3


def test_four_weeks_are_counted_across_rests():
    session = wounded("swords-wizardry", "rest Rath 20", "rest Rath 7")
    assert hp(session, "Rath") == 2 + 27
    assert hp(steps(session, "rest Rath 1"), "Rath") == 70


@pytest.mark.parametrize(
    ("between", "change"), [("damage Rath 1", -1), ("rest Rath 1", 1), ("rest Rath 1 hardship=hunger", 0)]
)
def test_what_breaks_a_week_in_bed(between, change):
    session = wounded("adnd2e", "rest Rath 5 bed=yes", between, "rest Rath 2 bed=yes")
    assert hp(session, "Rath") == 2 + 21 + change


def test_a_fight_starts_the_four_weeks_again():
    session = wounded("swords-wizardry", "rest Rath 20")
    rounds(session, 1)
    assert hp(steps(session, "end", "rest Rath 8"), "Rath") == 2 + 28


@pytest.mark.parametrize(("care", "each"), [("healing", 2), ("herbalism", 2), ('"healing and herbalism"', 3)])
def test_care_adds_to_each_day(care, each):
    assert hp(wounded("adnd2e", f"rest Rath 4 care={care}"), "Rath") == 2 + 4 * each


def test_days_of_hardship_pass_and_heal_nothing():
    session = wounded("adnd2e", "condition Rath blessed rounds=2000", "rest Rath 2 hardship=exertion")
    assert hp(session, "Rath") == 2
    assert "2 days of exertion, in which nothing heals.\nRath is no longer blessed." in said(session)
