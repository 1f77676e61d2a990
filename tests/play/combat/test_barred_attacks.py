"""Attacks that the texts forbid, and some smaller rules of shooting and hiding."""

import pytest

from tests.dice import one as who
from tests.dice import steps as play
from tests.fights import ruling
from tests.play.bouts import blows, to, warnings
from tests.play.combat.test_earned_blows import game, ours, theirs


def shooting(rules, *weapons, **keys):
    return game(rules, ours("Ada", 10, weapons=weapons, **keys), theirs("Orc", 16))


@pytest.mark.parametrize("rules", ["odnd", "adnd2e", "swords-wizardry"])
def test_a_slow_crossbow_shoots_every_other_round(rules):
    session, shot = shooting(rules, "heavy crossbow"), []
    for _ in range(3):
        play(session, "initiative party=2 monsters=1")
        shot += [len(blows(play(session, "attack Ada Orc roll=5"))) for _ in range(2)]
    assert shot == [1, 0, 0, 0, 1, 0]
    assert ruling(session, "Ada", "Orc").reason == "not loaded: the heavy crossbow is ready in round 5"
    assert blows(play(session, "attack Ada Orc roll=5 force=yes"))


def test_another_weapon_does_not_unload_a_crossbow():
    session = play(shooting("odnd", "sling", "light crossbow"), "initiative", "attack Ada Orc roll=5")
    assert ruling(play(session, "initiative"), "Ada", "Orc", "light crossbow").possible


@pytest.mark.parametrize(("sequence", "possible"), [("complete", False), ("core", True)])
def test_a_creature_moves_or_shoots(sequence, possible):
    session = play(shooting("swords-wizardry", "short bow"), f"option initiative {sequence}")
    play(session, "initiative party=6 monsters=1", f"move Ada {to(9)}")
    assert ruling(session, "Ada", "Orc").possible == possible
    assert ruling(play(session, "initiative party=6 monsters=1"), "Ada", "Orc").possible


def test_a_called_shot_is_the_only_attack_of_its_round():
    session = play(shooting("adnd2e-segments", "short bow"), "initiative party=1 monsters=9")
    assert not warnings(play(session, "attack Ada Orc mode=leg roll=5"))
    assert not blows(play(session, "attack Ada Orc roll=19"))
    assert ruling(play(session, "initiative"), "Ada", "Orc").possible


@pytest.mark.parametrize(
    ("weapon", "bonus"), [("dart", 0), ("strength dart", 1), ("sling", 0), ("strength sling", 1)]
)
def test_a_special_weapon_takes_strength_at_any_range(weapon, bonus):
    session = game("adnd2e-segments", ours("Ada", 10, weapons=[weapon], str=17), theirs("Orc", 22))
    assert ruling(session, "Ada", "Orc").damage.bonus == bonus


def test_a_caster_has_no_bonus_for_dexterity():
    mage = ours("Ada", 10, class_="mage", level=5, dex=18, spell="fireball", facing=90)
    assert ruling(game("adnd2e", mage, theirs("Orc", 11, weapons=["club"])), "Orc", "Ada").needs == 10


@pytest.mark.parametrize(
    ("calling", "roll", "hiding"),
    [("thief", 20, True), ("thief", 21, False), ("assassin", 10, True), ("assassin", 11, False)],
)
def test_hiding_in_shadows_at_the_third_level(calling, roll, hiding):
    session = play(shooting("swords-wizardry", "dagger", class_=calling, level=3), f"sneak Ada roll={roll}")
    assert ("hiding" in who(session, "Ada").conditions) == hiding


def test_a_fighter_cannot_hide_in_shadows():
    session = play(shooting("swords-wizardry", "dagger", class_="fighter", level=3), "sneak Ada roll=1")
    assert "no skill" in warnings(session)
