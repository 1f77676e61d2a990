"""Whom the published spells take, and how long they last."""

import pytest

from mapapp.play.engine.questions import Roll
from mapapp.play.magic.casting import Cast
from tests.fights import foe
from tests.geometry.boards import cell
from tests.play.bouts import news, pair, play, to, who

MAGE = {"class": "mage", "level": 6, "weapons": ["dagger"]}


@pytest.mark.parametrize(
    "attack", ["attack Rath Orc roll=2", "cast Rath 'magic missile' Orc", "throw Rath acid Orc roll=20"]
)
def test_the_spell_of_invisibility_ends_with_an_attack_and_the_gift_does_not(attack):
    veiled = play(pair(MAGE), "cast Rath invisibility Rath", f"cast Rath haste {to(20)}")
    assert "invisible" in who(veiled, "Rath").conditions
    assert "invisible" not in who(play(veiled, attack), "Rath").conditions
    assert "invisible" in who(play(pair(MAGE), "condition Rath invisible", attack), "Rath").conditions


def test_hold_person_does_not_take_an_ogre():
    assert "not a person" in news(play(pair(MAGE, {"size": "L"}), "cast Rath 'hold person' Orc"))


@pytest.mark.parametrize(("count", "needs"), [(1, 19), (2, 18), (3, 17)])
def test_hold_person_on_a_group_takes_the_nearest_and_is_stronger_on_few(count, needs):
    others = foe("Far", cell(41, 6), hd="1"), foe("Near", cell(40, 4), hd="1")
    session = pair(MAGE, {"hd": "1"}, *others, gap=10)
    play(session, f"cast Rath 'hold person on a group' {to(40)} roll={count}")
    saves = [entry.text for entry in session.news if "needed" in entry.text]
    assert [text.split()[0] for text in saves] == ["Orc", "Near", "Far"][:count]
    assert all(text.endswith(f"needed {needs}.") for text in saves)  # 17 for one Hit Die


@pytest.mark.parametrize(("level", "more"), [(2, 0), (3, 1), (7, 2)])
def test_an_acid_arrow_is_shot_as_by_a_fighter_and_burns_on(level, more):
    session = pair({**MAGE, "level": level}, gap=9)
    arrow, orc = session.ruleset.effect(session.encounter, "acid arrow"), who(session, "Orc")
    session.do(Cast(who(session, "Rath").id, arrow, orc.at, orc.id, roll=Roll(2)))
    assert f"needs {21 - level - 10}" in session.question.prompt
    session.answer(Roll(20))
    assert news(play(session, "wait 5")).count("still suffers acid") == more
