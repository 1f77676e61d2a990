"""Surprise, distance and reaction."""

import pytest

from tests.dice import one, said, typed
from tests.play.bouts import news, now, play, ruled
from tests.play.rulesets.swords_wizardry.skirmish import SEQUENCES, calls, orc, rath, skirmish


@pytest.mark.parametrize(("char_class", "most"), [("fighter", 2), ("monk", 1), ("ranger", 1)])
@pytest.mark.parametrize("die", [1, 2, 3])
def test_a_side_is_surprised_on_2_or_with_a_monk_or_ranger_on_1(char_class, most, die):
    session = skirmish(rath(), rath("Scout", (40, 20), class_=char_class), orc())
    play(session, f"surprise party={die} monsters=3")
    assert ("surprised" in one(session, "Rath").conditions) == (die <= most)


def test_when_both_are_surprised_neither_is():
    session = skirmish(rath(), orc())
    typed(session, "surprise", 1, 2)
    assert session.encounter.order is None


def test_each_of_the_surprised_drops_a_weapon_one_time_in_four():
    session = skirmish(rath(), rath("Wren", (52.5, 22.5)), orc())
    assert [str(asked.dice) for asked in typed(session, "surprise", 2, 3, 7, 1, 2)][3:] == ["1d4", "1d4"]
    play(session, "lift party surprised")
    assert [ruled(session, name, "Orc").possible for name in ("Rath", "Wren")] == [False, True]
    assert ruled(play(session, "wield Rath 'long sword'", "initiative"), "Rath", "Orc").possible


@pytest.mark.parametrize("sequence", SEQUENCES)
def test_surprise_is_a_free_turn_before_the_first_initiative(sequence):
    session = skirmish(rath(dex=18), orc(dex=3), initiative=sequence)
    play(session, "surprise party=6 monsters=1", "attack Rath Orc roll=2")
    assert len(calls(session)) == 1 and "allows" not in said(session)
    play(
        session,
        "initiative party=1 monsters=6" if sequence == "segments" else "initiative party=6 monsters=1",
    )
    assert (session.encounter.round, now(session)) == (1, ["Rath"])


@pytest.mark.parametrize(
    ("scene", "feet"),
    [("", 40), ('light = "dark"', 40), ("outdoors = true", 400), ('outdoors = true\nlight = "dark"', 120)],
)
def test_distance_is_ten_feet_a_pip_and_ten_or_three_times_that_outside(scene, feet):
    assert f"meet at {feet} ft" in news(play(skirmish(rath(), field=f"[map]\n{scene}"), "distance roll=4"))


@pytest.mark.parametrize(
    ("roll", "mood"),
    [(2, "hostile"), (6, "hostile"), (7, "waiting"), (9, "waiting"), (10, "well"), (12, "well")],
)
def test_reaction(roll, mood):
    assert mood in news(play(skirmish(rath(), orc()), f"chart reaction roll={roll}"))
