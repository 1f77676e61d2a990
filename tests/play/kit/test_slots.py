"""Slots by class, level and Wisdom; memorising; a rest; and a drain."""

from pathlib import Path

import pytest

from mapapp.formats.games.encounter_text import EncounterText
from mapapp.model.errors import InputError
from mapapp.rules.creatures import slots
from tests.dice import one, said, steps, warnings
from tests.fights import fight, fight_under, foe, hero
from tests.reopening import reopened

ORC = foe("Orc", [22.5, 2.5], hp=90)


def caster(calling, level, ruleset="adnd2e", **keys):
    return fight(f'ruleset = "{ruleset}"', hero("Mira", [2.5, 2.5], class_=calling, level=level, **keys), ORC)


def spells(session):
    return {stock.name: (stock.left, stock.most) for stock in one(session, "Mira").kit.spells}


@pytest.mark.parametrize(
    ("ruleset", "calling", "level", "wisdom", "allowed"),
    [
        ("adnd2e", "mage", 5, 18, [4, 2, 1]),
        ("adnd2e", "illusionist", 5, 10, [5, 3, 2]),
        ("adnd2e", "cleric", 1, 18, [3]),
        ("adnd2e", "cleric", 5, 17, [5, 5, 2]),
        ("adnd2e", "cleric", 11, 12, [5, 4, 4, 3, 2]),
        ("adnd2e", "cleric", 11, 17, [7, 6, 5, 3, 2, 1]),
        ("adnd2e", "paladin", 8, 18, []),
        ("adnd2e", "paladin", 11, 18, [2, 1]),
        ("adnd2e", "ranger", 8, 18, [1]),
        ("adnd2e", "bard", 4, 10, [2, 1]),
        ("adnd2e", "fighter", 9, 10, []),
        ("adnd2e", "mage", 0, 10, []),
        ("adnd2e-segments", "cleric/mage", "3/1", 10, [2, 1, 1]),
        ("odnd", "cleric", 1, 18, []),
        ("odnd", "elf", 3, 10, [2, 1]),
        ("swords-wizardry", "cleric", 2, 15, [2]),
        ("swords-wizardry", "monk", 9, 15, []),
    ],
)
def test_slots_are_those_of_the_published_tables(ruleset, calling, level, wisdom, allowed):
    session = caster(calling, level, ruleset, wis=wisdom)
    assert [own.allowed for own in slots.slots_of(session.ruleset, one(session, "Mira"))] == allowed


@pytest.mark.parametrize(
    ("calling", "level", "spell", "casts_at"),
    [
        ("paladin", 11, "bless", 3),
        ("paladin", 20, "bless", 9),
        ("ranger", 9, "entangle", 2),
        ("bard", 6, "sleep", 6),
        ("cleric/mage", "7/4", "sleep", 4),
    ],
)
def test_each_class_casts_at_its_own_level(calling, level, spell, casts_at):
    session = caster(calling, level)
    assert session.ruleset.casting_level(one(session, "Mira"), spell) == casts_at


def test_a_spell_of_two_classes_goes_where_there_is_room():
    session = caster("cleric/mage", 1, spells=["light", "bless"])
    assert list(slots.excesses(session.ruleset, one(session, "Mira"))) == []


def test_going_over_is_done_with_a_warning():
    session = steps(caster("mage", 1), "memorise Mira 'sleep x2' web")
    assert spells(reopened(session)) == {"sleep": (2, 2), "web": (1, 1)}
    assert warnings(session) == [
        "Mira has 2 spells of level 1, with slots for 1; the DM allows it.",
        "Mira has 1 spell of level 2, with slots for none; the DM allows it.",
    ]
    assert spells(steps(session, "memorise Mira nothing")) == {}
    assert one(steps(session, "memorise Mira anything"), "Mira").kit.spells is None


def test_encounter_text_that_goes_over_gets_a_notice():
    notices = []
    reader = EncounterText(hero("Mira", [0, 0], class_="mage", spells=["sleep x2"]), Path(), notices)
    reader.encounter(reader.ruleset())
    assert notices == ["Mira: spells: 2 spells of level 1, with slots for 1"]


@pytest.mark.parametrize(
    ("step", "left"),
    [
        ("rest Mira 1", 2),
        ("rest Mira 1 hardship=hunger", 2),
        ("rest Mira 1 hardship=sleeplessness", 1),
        ("rest Orc 1", 1),
        ("wait 2 of=days", 1),
    ],
)
def test_only_a_rest_with_sleep_restores_spells(step, left):
    session = steps(caster("mage", 3, spells=["magic missile x2"]), "cast Mira 'magic missile' Orc", step)
    assert spells(session) == {"magic missile": (left, 2)}


def test_a_drain_takes_what_the_lower_level_has_no_slots_for():
    """A mage has 4, 2 and 1 at level 5, and 3 and 2 at level 4. The spent casting goes first."""
    session = caster("mage", 5, hp=30, spells=["magic missile", "sleep x3", "web x2", "fireball"])
    steps(session, "cast Mira 'magic missile' Orc", "effect Mira 'energy drain'")
    assert spells(session) == {"sleep": (3, 3), "web": (2, 2)}
    assert "Mira forgets fireball and magic missile." in said(session)


def test_one_memorised_spell_serves_for_any_of_its_forms():
    session = steps(caster("cleric", 5, spells=["hold person"]), "cast Mira 'hold person on a group' Orc")
    assert (spells(session), warnings(session)) == ({"hold person": (0, 1)}, [])


def test_items_are_given_and_taken():
    def items():
        return {stock.name: stock.left for stock in one(reopened(session), "Mira").kit.items}

    session = steps(
        caster("mage", 1, items=["spikes x3"]), "give Mira 'spikes x2'", "give Mira 'odd rod (9)'"
    )
    assert items() == {"spikes": 5, "odd rod": 9}
    steps(session, "take Mira spikes count=4", "take Mira 'odd rod'")
    assert items() == {"spikes": 1}
    with pytest.raises(InputError, match="spikes"):
        steps(session, "take Mira spiks")


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        ('[casters]\nthief = [{ spells = "wizard", slots = "bard_slot" }]', "casters.thief.*bard_slots"),
        ('[casters]\nthief = [{ spells = "wizzard", slots = "bard_slots" }]', "casters.thief.*wizard"),
        ('[spell_forms]\nweb = ["slep"]', "spell_forms.web.*sleep"),
    ],
)
def test_a_mistake_in_a_ruleset_gets_its_place_and_the_nearest_name(rules, complaint):
    with pytest.raises(InputError, match=complaint):
        fight_under(rules, ORC)
