"""The table is shown the same whether or not an unseen foe is there."""

import pytest

from mapapp.play.engine.questions import Roll
from mapapp.play.sight.spotting import spotted
from mapapp.play.table.news import news
from mapapp.play.table.views import player_view
from tests.dice import begin
from tests.play.bouts import now, play
from tests.play.rulesets.odnd.field import armed, begun, enemy, field, friend, to, turns, until

LURKERS = {
    "spear": (-5, 5, armed("spear")),
    "bow": (40, 20, armed("short bow")),
    "early bow": (40, 20, armed("short bow", action="shoot-first")),
    "caster": (40, 20, {"class_": "magic-user", "spell": "sleep"}),
    "hasted": (-5, 5, {"conditions": ["hasted"]}),
    "beside the archer": (-45, 5, {}),
    "between two fights": (-10, 5, {}),
}


def shown(sequence, die, *more):
    ours = friend("A", -5), friend("C", -15, 5), friend("Bow", -45, weapons=["short bow"])
    session = begun(field(*ours, enemy("B", 0), enemy("D", -20, 5), *more, initiative=sequence), 3, die)
    frames = []
    while True:
        view = player_view(session.referee, session.encounter)
        told = news(session.cues, spotted(session.referee, session.encounter), True)
        frames += [(view.spotlight, view.tokens, told)]
        if session.encounter.order is None:
            return [frame for n, frame in enumerate(frames) if frame not in frames[n + 1 : n + 2]]
        play(session, "next")


@pytest.mark.parametrize("sequence", ["phases", "paired"])
@pytest.mark.parametrize("die", [1, 3, 6])
@pytest.mark.parametrize("how", ["hidden", "invisible"])
@pytest.mark.parametrize("name", LURKERS)
def test_a_round_gives_no_unseen_foe_away(sequence, die, how, name):
    east, south, keys = LURKERS[name]
    veil = {"hidden": True} if how == "hidden" else {"conditions": [*keys.get("conditions", []), how]}
    lurker = enemy("Lurker", east, south, **keys | veil)
    assert shown(sequence, die, lurker) == shown(sequence, die)


@pytest.mark.parametrize("sequence", ["phases", "paired"])
@pytest.mark.parametrize("die", [1, 3, 6])
@pytest.mark.parametrize("action", ["cast", "wand", "draw-wand"])
def test_a_round_does_not_tell_that_a_foe_in_plain_view_has_declared_a_spell(sequence, die, action):
    def turns(**declared):
        mage = enemy("Mage", 40, 20, class_="magic-user", **declared)
        return list(dict.fromkeys(spotlight for spotlight, *_ in shown(sequence, die, mage)))

    assert turns(action=action, spell="sleep") == turns()


def test_an_invisible_foes_parting_shot_has_no_name():
    session = begun(field(friend("A", -5), enemy("Lurker", 0, conditions=["invisible"])))
    begin(session, f"move A {to(-50)}")
    told = []
    for die in (1, 6, 15, 2):
        session.answer(Roll(die))
        told += news(session.cues, spotted(session.referee, session.encounter), True)
    assert [item.text for item in told] == ["Something hits A", "3 damage to A"]


SLINGER = {"class_": "magic-user", "spell": "sleep", "weapons": ["sling"]}


def test_the_dm_is_told_why_the_round_stops_for_a_slinger_who_is_casting():
    session = until(begun(field(friend("A", -45), enemy("Mage", 0, **SLINGER))), "missiles")
    assert session.log[-1].text == "Nothing to do: the table calls Mage to shoot, to hide the magic."
    assert now(session) == []
    assert now(until(session, "spells")) == ["Mage"]


@pytest.mark.parametrize(
    "parts",
    [
        (friend("Mage", -45, **SLINGER), enemy("B", 0)),
        (friend("A", -45), enemy("Mage", 0, conditions=["invisible"], **SLINGER)),
        (friend("A", -45), enemy("Mage", 0, **SLINGER | {"weapons": ["long sword"]})),
    ],
)
def test_the_round_does_not_stop_where_there_is_nothing_to_hide(parts):
    assert "missiles" not in dict(turns(begun(field(*parts))))
