"""Every printed attack is played, or is kept in words. The blocks are made up."""

import pytest

from mapapp.formats.groups.groups import make_groups
from mapapp.formats.groups.roster import read_creatures
from mapapp.model.records import replace
from mapapp.rules.combat.derived import overrulings
from mapapp.rules.creatures import routines
from tests.formats.statblocks.test_styles import RULES, fantasy, lord, marks, read, wizardry


def creature(text):
    (group,) = make_groups(read_creatures(text, RULES), RULES, 1)
    return group.creatures[0]


@pytest.mark.parametrize(
    ("text", "attacks", "on_hit"),
    [
        (
            fantasy(number="2 claws, 1 bite", damage="1d3 claw, 1d6 bite, all plus paralysis"),
            "claw 1d3; claw 1d3; bite 1d6",
            "paralysis",
        ),
        (
            fantasy(
                number="1 bite, 1 stinger or 1 talon, 1 stinger",
                damage="2d6 bite, 1d4 + poison sting, 1d8 talon",
            ),
            "bite 2d6; stinger 1d4; or talon 1d8; stinger 1d4",
            "stinger: deadly poison",
        ),
        (
            wizardry(attacks="1 bite (2d6) or 1 sting (1d4+poison)"),
            "bite 2d6; or sting 1d4",
            "sting: deadly poison",
        ),
        (
            fantasy(number="1 touch", damage="1d6 + 1 point Strength loss"),
            "touch 1d6",
            "touch: chill of shadow",
        ),
        (
            fantasy(number="1 touch", damage="1d8 + energy drain (2 levels)"),
            "touch 1d8",
            "touch: double energy drain",
        ),
        (fantasy(number="1 tongue or 1 bite", damage="tongue grab or 1d8 bite"), "bite 1d8; or tongue 0", ""),
        (
            wizardry(attacks="2 claws or fists (1d4) and 1 bite (2d6)"),
            "claw 1d4; claw 1d4; bite 2d6; or fist 1d4; fist 1d4; bite 2d6",
            "",
        ),
        (
            fantasy(number="1 claw, 1 bite or breath, 1 tail", damage="1d4 claw, 2d8 or breath, 1d6 tail"),
            "claw 1d4; bite 2d8; tail 1d6",
            "",
        ),
        (wizardry(attacks="2 (fists) (3d6)"), "fist 3d6; fist 3d6", ""),
        (wizardry(attacks="2 (paralysis)"), "touch 0; touch 0", "touch: paralysis"),
        (wizardry(attacks="2 claws, 1 bite (1d2 each)"), "claw 1d2; claw 1d2; bite 1d2", ""),
        (wizardry(attacks="1 bite (1d8 x 10)"), "bite 10d8", ""),
        (wizardry(attacks="Wail (see below) or 1 claw (1d8)"), "claw 1d8", ""),
        (lord(number="2", damage="By weapon +3"), "weapon 1d6+3; weapon 1d6+3", ""),
        (lord(number="2", damage="1-3/1 (claw/bite)"), "claw 1d3; bite 1", ""),
        (lord(number="1", damage="2-12 (crush)+1-6 (acid)"), "crush 2d6", "crush: acid burns 1d6"),
    ],
)
def test_what_is_played(text, attacks, on_hit):
    sheet = creature(text).sheet
    assert ("; ".join(sheet.attacks), "; ".join(sheet.on_hit)) == (attacks, on_hit)
    assert marks(text) == []


@pytest.mark.parametrize(
    "printed",
    ["1 (wither)", "2 hooves (1d6) and weapon", "Bite (1d4 + 1d4/round)", "Slam (1d6 per 5 feet of length)"],
)
def test_a_line_that_is_understood_in_part_is_kept_whole(printed):
    result = read(wizardry(attacks=printed))
    assert printed in result["creatures"][0]["special"]
    assert any(printed in doubt["text"] and "not understood" in doubt["text"] for doubt in result["doubts"])


def test_a_line_that_is_all_played_is_not_repeated():
    assert not creature(wizardry(attacks="2 claws (1-4 each) and 1 bite (2d4 points)")).sheet.special


def test_damage_that_is_left_to_the_description_is_marked():
    assert marks(lord(number="5", damage="See below")) == [
        "Its damage is left to the description; type it in."
    ]


def test_one_routine_is_used_in_a_round():
    newt = creature(wizardry(attacks="2 claws (1d4) or 1 sting (1d6)"))

    def left(in_hand, *strikes):
        one = replace(newt, in_hand=in_hand, this_round=replace(newt.this_round, strikes=strikes))
        return routines.unspent(RULES, one, routines.routine(RULES, one, 1, False))

    assert (left(0), left(2), left(0, 0)) == ([[0, 1]], [[2]], [[1]])
    assert left(2, 0) == left(0, 2) == [[]]


def test_misprinted_experience():
    assert creature(wizardry(xp="112/2000")).sheet.xp == 2000
    assert marks(wizardry(xp="13/2,00")) == ["“2,00” looks like a misprint; check it."]


def test_a_printed_save_is_told_once():
    assert overrulings(RULES, creature(wizardry()).sheet) == ["DM's saves 13"]
