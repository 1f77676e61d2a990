"""A declaration binds for its round, and then ends."""

import pytest

from tests.geometry.boards import cell
from tests.play.bouts import SWORD, pair, play, rest_of_round, ruled, warnings, who

FIRST = "initiative party=1 monsters=9"
MAGE = {"class_": "mage", "level": 3, "spell": "magic missile"}
RUN = "move Rath {},{}".format(*cell(35, 5))


def declared(session):
    fight = who(session, "Rath").this_fight
    return fight.action, fight.spell


@pytest.mark.parametrize(
    ("before", "during", "wanted", "why"),
    [
        ("attack", ["attack Rath Orc roll=2 force=yes"], "parry", "has attacked"),
        ("attack", ["attack Rath Orc roll=2 force=yes"], "charge", "has attacked"),
        ("attack", ["attack Rath Orc roll=2 force=yes"], "withdraw", "has attacked"),
        ("attack", [RUN], "parry", "has moved"),
        ("charge", [RUN], "attack", "is charging"),
        ("charge", [RUN, "attack Rath Orc roll=2"], "flee", "is charging"),
        ("charge", [], "attack", "is charging"),
        ("parry", [], "attack", "is parrying"),
        ("attack", [], "cast sleep", "before initiative"),
        ("cast sleep", [], "cast fireball", "before initiative"),
        ("cast sleep", ["damage Rath 1"], "attack", "has lost a spell"),
    ],
)
def test_what_cannot_be_declared_in_the_round(before, during, wanted, why):
    session = play(pair(gap=6), f"declare Rath {before}", FIRST, *during)
    standing = declared(session)
    assert why in warnings(play(session, f"declare Rath {wanted}")) and declared(session) == standing
    assert declared(play(session, f"declare Rath {wanted} force=yes"))[0] == wanted.split()[0]


@pytest.mark.parametrize(
    ("before", "during", "wanted"),
    [
        ("attack", [], "parry"),
        ("attack", [RUN], "charge"),
        ("attack", ["attack Rath Orc roll=2 force=yes"], "flee"),
        ("charge", [], "flee"),
        ("cast sleep", [], "attack"),
    ],
)
def test_what_can_be_declared_in_the_round(before, during, wanted):
    session = play(pair(gap=6), f"declare Rath {before}", FIRST, *during, f"declare Rath {wanted}")
    assert declared(session) == (wanted, None) and not warnings(session)


def test_a_charger_pays_its_point_of_armour_class_to_the_end_of_the_round():
    session = play(pair(gap=6), "declare Rath charge", FIRST, RUN, "declare Rath attack")
    assert ruled(session, "Orc", "Rath").needs == 20 - (10 + 1)


@pytest.mark.parametrize("deed", ["cast Rath 'magic missile' Orc", "damage Rath 1", "next"])
def test_a_spell_is_announced_afresh_in_each_round(deed):
    session = play(pair(MAGE, gap=6), FIRST, deed, FIRST)
    assert declared(session) == ("attack", None)
    assert not warnings(play(session, "damage Rath 1"))


def test_only_the_declared_spell_can_be_cast():
    session = play(pair(MAGE, gap=6), FIRST, "cast Rath 'hold person' Orc")
    assert warnings(session) == "Rath has declared magic missile, so cannot cast hold person."


@pytest.mark.parametrize(("action", "then"), [("set", "attack"), ("withdraw", "attack"), ("flee", "flee")])
def test_only_flight_goes_on_into_the_next_round(action, then):
    assert declared(play(pair(gap=6), f"declare Rath {action}", FIRST, FIRST))[0] == then


def test_a_declaration_outlasts_a_surprise_round_in_which_it_was_not_used():
    session = play(pair({**SWORD, "action": "parry"}), "surprise party=1 monsters=10")
    rest_of_round(session)
    assert declared(session)[0] == "parry"


@pytest.mark.parametrize("spell", ["magic missile", "hold person"])
def test_a_spell_that_is_given_up_is_gone_for_the_round(spell):
    session = play(pair(MAGE, gap=6), FIRST, "declare Rath nothing", f"cast Rath '{spell}' Orc")
    assert "has lost a spell" in warnings(session)


@pytest.mark.parametrize(
    ("steps", "cast"), [([], True), (["damage Rath 1"], False), (["damage Rath 1", FIRST], True)]
)
def test_a_spell_that_was_not_declared_is_no_safer_from_a_wound(steps, cast):
    session = play(pair({"class_": "mage"}, gap=6), FIRST, *steps, "cast Rath 'magic missile' Orc")
    assert (who(session, "Orc").hp < 40) == cast


def test_a_spear_cannot_be_set_once_the_charge_has_arrived():
    run = "move Orc {},{}".format(*cell(31, 5))
    session = play(pair({"weapons": ["spear"]}, gap=6), "declare Orc charge", FIRST, run, "declare Rath set")
    assert "has arrived already" in warnings(session) and declared(session) == (None, None)


@pytest.mark.parametrize("pause", ["wait 1", "rest Rath 4"])
def test_neither_a_declaration_nor_surprise_outlasts_a_pause(pause):
    session = play(pair({**MAGE, "conditions": ["surprised"]}), pause)
    assert declared(session) == ("attack", None) and not who(session, "Rath").conditions
