"""What the table is given to play out."""

import math

import pytest
import shapely

from mapapp.model.view import Blow, Outcome
from mapapp.play.engine.looks import element_of
from mapapp.play.engine.questions import Roll
from mapapp.play.sight.spotting import spotted
from mapapp.play.table.happenings import happenings
from mapapp.play.table.views import player_view
from tests.dice import begin, steps
from tests.fights import fight, foe, hero, wall

FIELD = "[map]\nwidth = 120\nheight = 60"
MAGE = hero("Mira", [12.5, 32.5], class_="mage", level=5, hp=20)


def seen(session):
    game = session.referee, session.encounter
    return happenings(session.ruleset, session.encounter, player_view(*game), spotted(*game), session.cues)


def cast(session, step, *dice):
    """The outcomes of a casting, by name. Each die is typed in a command of its own."""
    begin(session, step)
    outcomes = list(seen(session).outcomes)
    for die in dice:
        session.answer(Roll(die))
        outcomes += seen(session).outcomes
    assert session.question is None
    return {session.encounter[one.creature].name: (one.lost, one.word) for one in outcomes}


@pytest.mark.parametrize(
    ("weapon", "x", "stroke"),
    [
        ("long sword", 17.5, "blade"),
        ("spear", 17.5, "thrust"),
        ("club", 17.5, "club"),
        ("long bow", 52.5, "arrow"),
        ("sling", 52.5, "shot"),
    ],
)
def test_a_weapon_has_its_stroke(weapon, x, stroke):
    session = fight(FIELD, hero("Rath", [12.5, 12.5], weapons=[weapon]), foe("Orc", [x, 12.5], hp=20))
    steps(session, "attack Rath Orc roll=1")
    assert seen(session).blows == (Blow(stroke, (12.5, 12.5), (x, 12.5), False),)
    assert seen(session).outcomes == (Outcome(2, word="miss"),)


def test_an_element_follows_from_an_effects_data():
    effects = fight(FIELD, MAGE).ruleset.book.effects
    elements = {
        "fireball": "fire",
        "cone of cold": "frost",
        "lightning bolt": "lightning",
        "acid breath": "acid",
        "gas breath": "poison",
        "sleep": "sleep",
        "charm person": "charm",
        "fear": "fear",
        "cure light wounds": "healing",
        "bless": "holy",
        "magic missile": "force",
        "boulder": "stone",
        "haste": "magic",
    }
    assert {name: element_of(effects[name], by_party=True) for name in elements} == elements


def test_everyone_in_a_fireball_gets_a_result_that_tells_no_resistance():
    session = fight(
        FIELD,
        MAGE,
        foe("Orc", [62.5, 32.5], hp=40),
        foe("Troll", [67.5, 32.5], hp=40, resists=["fire"]),
        foe("Goblin", [72.5, 32.5], hp=40),
        foe("Hound", [77.5, 32.5], hp=40, immune=["fire"]),
        foe("Ogre", [112.5, 32.5], hp=40),
    )
    results = cast(session, "cast Mira fireball 62.5,32.5", 18, 1, 1, 20)
    assert results == {"Orc": (18, ""), "Troll": (18, ""), "Goblin": (9, "saves"), "Hound": (0, "no effect")}


def test_sleep_names_the_sleepers_and_those_it_passes_over():
    session = fight(FIELD, MAGE, foe("Orc", [42.5, 32.5], hd="1"), foe("Troll", [47.5, 32.5], hd="6+6"))
    assert cast(session, "cast Mira sleep 42.5,32.5", 5) == {
        "Orc": (0, "sleeping"),
        "Troll": (0, "no effect"),
    }


@pytest.mark.parametrize(
    ("walls", "share"), [((), 1), ((wall([60, 0], [60, 60]),), 2 / 3 + 3**0.5 / 4 / math.pi)]
)
def test_a_blast_is_the_area_that_was_ruled(walls, share):
    """A wall at half the radius cuts a segment of 120° from the circle."""
    session = fight(FIELD, MAGE, *walls)
    begin(session, "cast Mira fireball 50,30")
    (blast,) = seen(session).blasts
    assert (blast.element, blast.origin) == ("fire", (50, 30))
    assert shapely.Polygon(*blast.rings).area == pytest.approx(share * math.pi * 20**2, rel=0.02)
    assert player_view(session.referee, session.encounter).blast.rings == blast.rings
