"""Each effect keeps its own end, and the fallen are not told of as the living are."""

import pytest

from tests.dice import begin, hp, one, said, steps, typed
from tests.fights import fight, foe, hero
from tests.reopening import reopened

RULESETS = ("adnd2e", "adnd2e-tactics", "adnd2e-segments", "odnd", "swords-wizardry")


def pair(ruleset="adnd2e", hd="1", **ann):
    return fight(
        f'ruleset = "{ruleset}"',
        hero("Ann", [12.5, 12.5], **{"class_": "fighter", "hp": 20} | ann),
        foe("Orc", [17.5, 12.5], hd=hd, hp=8),
    )


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("lengths", [(9, 3), (3, 9)])
def test_a_condition_lasts_to_its_later_end(ruleset, lengths):
    session = steps(pair(ruleset), *(f"condition Orc held rounds={n}" for n in lengths), "wait 8")
    assert one(session, "Orc").conditions == ("held",)
    assert "no longer" not in said(session)
    assert said(steps(session, "wait 1")).count("Orc is no longer held.") == 1


@pytest.mark.parametrize("order", [1, -1])
def test_a_timed_condition_does_not_end_an_endless_one(order):
    given = ["condition Orc held", "condition Orc held rounds=2"][::order]
    assert one(steps(pair(), *given, "wait 50"), "Orc").conditions == ("held",)


def test_an_attack_ends_only_the_fragile_invisibility():
    given = "effect Ann invisibility", "condition Ann invisible rounds=5", "attack Ann Orc roll=1"
    session = steps(pair(weapons=["club"]), *given, "end")
    assert one(session, "Ann").conditions == ("invisible",)
    assert one(steps(session, "wait 6"), "Ann").conditions == ()


def test_each_light_burns_for_its_own_time():
    session = steps(pair(light=10), "light Ann lantern", "wait 350", "light Ann torch")
    radii = [one(steps(session, f"wait {n}"), "Ann").light for n in (9, 1, 20)]
    assert radii == [30, 15, 10]


def test_flames_burn_to_their_end_in_one_wait():
    assert (
        hp(steps(pair("swords-wizardry"), 'effect Ann "burning oil" roll=3', "wait 5"), "Ann")
        == 20 - 3 - 1 - 1
    )


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_dead_neither_wake_nor_burn_nor_hasten(ruleset):
    given = "condition Orc sleeping rounds=3", "damage Orc 30", "effect Orc haste", "wait 9"
    assert said(steps(pair(ruleset), *given)).endswith("and dies.\nTime passes: 9 rounds.")


def test_the_unconscious_do_not_wake_from_sleep():
    session = steps(pair("swords-wizardry"), "condition Ann sleeping rounds=3", "damage Ann 20", "wait 9")
    assert (one(session, "Ann").status, one(session, "Ann").conditions) == ("unconscious", ())
    assert "no longer" not in said(session)


@pytest.mark.parametrize(
    ("ruleset", "most", "spared"),
    [("adnd2e", "4+2", "4+3"), ("odnd", "4+1", "4+2"), ("swords-wizardry", "4+4", "5")],
)
def test_sleep_reads_the_plus(ruleset, most, spared):
    found = [
        one(steps(pair(ruleset, hd), "effect Orc sleep roll=8"), "Orc").conditions for hd in (most, spared)
    ]
    assert found == [("sleeping",), ()]


def test_sleep_takes_the_lesser_plus_first():
    session = fight(foe("Big", [12.5, 12.5], hd="2+2"), foe("Small", [17.5, 12.5], hd="2"))
    steps(session, "effect Big,Small sleep roll=3")
    assert [one(session, name).conditions for name in ("Big", "Small")] == [(), ("sleeping",)]


@pytest.mark.parametrize(("class_", "time"), [("mage", 3), ("cleric", 5)])
def test_a_spell_has_the_figures_of_its_casters_class(class_, time):
    session = pair(class_=class_, level=5, spell="hold person")
    assert session.ruleset.declared_spell(session.encounter, one(session, "Ann")).time == time


def test_a_herbal_remedy_puts_a_poison_off_for_an_hour():
    session = steps(pair(), 'effect Ann "poison N" save=1', 'effect Ann "herbal remedy"', "wait 60")
    assert one(session, "Ann").status == "ok"
    assert one(steps(session, "wait 1"), "Ann").status == "dead"


def test_inescapable_death_allows_no_roll():
    session = pair(hp=200)
    typed(session, 'effect Ann "inescapable death"')
    assert one(session, "Ann").status == "dead"


def drained_to_death():
    session = fight(
        hero("Ann", [12.5, 12.5], class_="fighter", level=3, hp=60),
        foe("Wight", [17.5, 12.5], hd="4+3", undead="wight", attacks=["touch 1d4"], on_hit=["energy drain"]),
    )
    steps(session, *['effect Ann "energy drain"'] * 3)
    typed(session, "attack Wight Ann roll=19 damage=1", 5)
    return steps(session, "end")


def test_the_drained_dead_rise_as_their_slayers_servants():
    session = reopened(steps(drained_to_death(), "wait 4 of=days"))
    assert one(session, "Ann").status == "dead"
    ann = one(steps(session, "wait 1 of=days"), "Ann")
    assert (ann.status, ann.side, ann.sheet.undead, ann.sheet.level, ann.hp) == (
        "ok",
        "monsters",
        "wight",
        2,
        40,
    )
    assert ann.sheet.on_hit == ("energy drain",)
    assert "Ann rises as undead (wight), a servant of Wight." in said(session)


def test_one_who_is_raised_in_time_does_not_rise():
    session = steps(drained_to_death(), "raise Ann roll=1", "damage Ann 5", "wait 9 of=days")
    assert (one(session, "Ann").status, one(session, "Ann").side) == ("dead", "party")


def test_the_surprised_save_at_minus_two():
    session = steps(pair(), "surprise party=1 monsters=9")
    begin(session, "save Ann death")
    assert session.question.prompt.endswith("needs 16")


@pytest.mark.parametrize(("hd", "sees"), [("11", False), ("11+1", True)])
def test_a_plus_makes_more_than_eleven_hit_dice(hd, sees):
    session = pair("swords-wizardry", hd)
    assert session.ruleset.sees_invisible(one(session, "Orc")) == sees
