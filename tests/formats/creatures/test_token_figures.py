"""Which figure a creature gets."""

from pathlib import Path
from typing import get_args

import pytest

from mapapp.formats.creatures.bestiary import monsters
from mapapp.formats.creatures.token_figures import figure_for, figure_named
from mapapp.formats.rules import rulesets
from mapapp.model.creatures.sheet import CreatureKind
from mapapp.model.errors import InputError
from mapapp.play.table.appearance import likeness
from tests.fights import fight, foe, hero

FIELD = "[map]\nwidth = 30\nheight = 20"
VAGUE = (None, "beast", "paw", "stranger", "unknown")


def figure(name, make=foe, **keys):
    return figure_for(likeness(fight(FIELD, make(name, [12.5, 12.5], **keys)).encounter.creatures[0]))


def test_every_monster_class_and_kind_has_a_figure():
    classes = {one for name in rulesets.built_in() for one in rulesets.load(name, Path()).book.classes}
    assert [name for name in (*monsters(), *classes) if figure_named(name) in VAGUE] == []
    assert all(map(figure_named, get_args(CreatureKind)))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Giant rats", "rat"),
        ("Rat, giant", "rat"),
        ("Fire giant", "giant"),
        ("Wolf spider", "spider"),
        ("Spider, wolf", "spider"),
        ("WOLVES", "wolf"),
        ("Lizard men", "lizardman"),
        ("Men-at-arms", "guard"),
        ("Orc archer", "orc"),
        ("Mountain lion", "cat"),
        ("Dragon turtle", "turtle"),
        ("Elemental, fire", "blaze"),
        ("Frost giant skeleton", "skeleton"),
        ("Swarm of bats", "bat"),
        ("Priest of the Spider", "cleric"),
        ("Goblin on a wolf", "goblin"),
        ("Dragon's servant", "commoner"),
        ("Direwolf", "wolf"),
        ("Skelton", "skeleton"),
    ],
)
def test_a_name_finds_the_nearest_figure(name, expected):
    assert figure(name).name == expected


def test_the_sheet_speaks_when_the_name_does_not():
    assert figure("Zed", kind="ooze").name == "ooze"
    assert figure("Nightshade", **{"class": "thief"}).name == "thief"
    assert figure("Merchant", **{"class": "thief"}).name == "commoner"
    assert figure("Hawk", hero, **{"class": "thief"}).name == "thief"
    assert figure("Gudrun", hero, race="dwarf", **{"class": "fighter"}).name == "dwarf"


def test_colours_and_crowns_tell_kin_apart():
    dragons = [
        figure(f"Old {colour} dragon") for colour in ("red", "white", "black", "green", "blue", "gold")
    ]
    assert {one.name for one in dragons} == {"dragon"} and len(set(dragons)) == 6
    assert figure("Orc chief").crowned and not figure("Orc").crowned


def test_the_dm_s_choice_wins_and_a_slip_is_refused():
    assert figure("Orc", figure="blue dragon") == figure("Blue dragon")
    with pytest.raises(InputError, match=r'figure.*"gobiln"; did you mean "goblin"'):
        figure("Orc", figure="gobiln")
