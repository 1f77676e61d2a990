"""An item or a power is declared like a spell, and comes at its own speed."""

import pytest

from mapapp.play.creatures.allowances import has_magic
from mapapp.play.table.views import player_view
from mapapp.rules.round import initiative
from tests.dice import finish_round, hp, one, steps, warnings
from tests.fights import fight_under, foe, hero
from tests.kits import RULES
from tests.reopening import reopened

ITEMS = ["wand of zaps", "wand of sloth", "staff of two", "potion of knitting", "scroll of zap", "odd stone"]
RULESETS = ("adnd2e", "adnd2e-tactics", "adnd2e-segments", "odnd", "swords-wizardry")


def bout(ruleset="adnd2e", sequence=None):
    kit = {"spells": ["fizz"], "items": ITEMS, "powers": ["hot breath 2/day", "glare"]}
    session = fight_under(
        RULES,
        hero("Mira", [2.5, 2.5], class_="mage", level=3, hp=20, max_hp=40, **kit),
        foe("Orc", [32.5, 2.5], hp=40, weapons=["short bow"], items=["wand of zaps"]),
        extends=ruleset,
    )
    return steps(session, f"option initiative {sequence}") if sequence else session


def left(session, name):
    kit = one(session, "Mira").kit
    return next(stock.left for stock in (*kit.spells, *kit.items, *kit.powers) if stock.name == name)


def brings(session):
    setting = initiative.setting(session.ruleset, session.encounter)
    return initiative.actor(setting, session.encounter, one(session, "Mira"), False, False)


@pytest.mark.parametrize(
    ("thing", "action", "speed"),
    [
        ("zaps", "wand", 3),
        ("sloth", "wand", 8),
        ("two: fizz", "staff", 2),
        ("potion", "potion", 4),
        ("scroll", "scroll", 5),
        ("stone", "item", 3),
        ("breath", "breath", 1),
        ("glare", "innate", 3),
    ],
)
def test_each_kind_has_the_speed_of_table_56(thing, action, speed):
    session = reopened(steps(bout(sequence="individual"), f"declare Mira use '{thing}'"))
    assert one(session, "Mira").this_fight.action == action
    assert [modifier.value for modifier in brings(session).modifiers] == [speed]


def test_under_five_phases_a_slow_wand_comes_later():
    quick, slow = (steps(bout("adnd2e-tactics"), f"declare Mira use {name}") for name in ("zaps", "sloth"))
    assert (brings(quick).stage_why, brings(slow).stage_why) == ("speed 3", "speed 8")
    assert brings(quick).stage < brings(slow).stage


@pytest.mark.parametrize(
    ("ruleset", "sequence"), [(name, key) for name in RULESETS for key in bout(name).ruleset.book.sequences]
)
@pytest.mark.parametrize(("thing", "damage", "after"), [("wand of zaps", 9, 19), ("hot breath", 7, 1)])
def test_what_is_declared_has_its_turn_in_every_sequence(ruleset, sequence, thing, damage, after):
    session = steps(bout(ruleset, sequence), f"declare Mira use '{thing}'", "initiative")

    def is_due():
        mira, slot = one(session, "Mira"), session.encounter.order.slot
        return mira.id in slot.creatures and has_magic(session.referee, mira, slot)

    for _ in range(20):
        if not is_due():
            steps(session, "next")
    steps(session, f"use Mira '{thing}' Orc")
    assert (hp(session, "Orc"), left(session, thing), warnings(session)) == (40 - damage, after, [])


@pytest.mark.parametrize("ruleset", ["adnd2e", "swords-wizardry"])
def test_a_wound_spoils_a_scroll_and_not_a_wand(ruleset):
    def wounded(thing):
        return steps(bout(ruleset), f"declare Mira use {thing}", "initiative", "damage Mira 3")

    scroll, wand = wounded("scroll"), wounded("zaps")
    assert (left(scroll, "scroll of zap"), one(scroll, "Mira").this_round.spell_spent) == (0, "lost")
    assert (left(wand, "wand of zaps"), one(wand, "Mira").this_round.spell_spent) == (20, "")


def test_casting_the_spell_of_a_declared_wand_uses_the_wand():
    session = steps(bout(), "declare Mira use zaps", "initiative", "cast Mira zap Orc")
    assert (hp(session, "Orc"), left(session, "wand of zaps")) == (31, 19)
    finish_round(session)
    assert one(session, "Mira").this_fight.using is None


def test_a_declared_wand_does_not_make_other_spells_free():
    session = steps(bout(), "declare Mira use zaps", "cast Mira fizz Orc")
    assert (left(session, "fizz"), left(session, "wand of zaps")) == (0, 20)


def test_what_is_not_memorised_or_is_used_up_is_not_declared_unless_the_dm_insists():
    session = steps(bout(), "declare Mira cast zap", "use Mira potion", "declare Mira use potion")
    assert one(session, "Mira").this_fight.spell is None
    assert ["not memorised" in warnings(session)[0], "none left" in warnings(session)[1]] == [True, True]
    assert one(steps(session, "declare Mira cast zap force=yes"), "Mira").this_fight.spell == "zap"


@pytest.mark.parametrize("ruleset", ["adnd2e", "odnd", "swords-wizardry"])
def test_the_table_does_not_see_what_a_monster_has_declared(ruleset):
    plain, magical = (steps(bout(ruleset), f"declare Orc {what}") for what in ("attack", "use wand"))
    for step in ("initiative party=3 monsters=1", "next"):
        views = [player_view(steps(own, step).referee, own.encounter) for own in (plain, magical)]
        assert views[0] == views[1]
