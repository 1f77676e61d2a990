"""What a creature's state forbids is not done, under every ruleset, unless the DM insists."""

import pytest

from tests.fights import fight, foe, hero, table
from tests.play.bouts import SWORD, news, pair, play, ruled, warnings, who

RULESETS = ["adnd2e", "adnd2e-tactics", "adnd2e-segments", "odnd", "swords-wizardry"]
POWERS = (
    table("spell", name="stare", damage="3", tags=["mental"], spell=False),
    table("spell", name="spit", damage="3", spell=False),
)
ACTS = {
    "attack Rath Orc roll=2": "so cannot attack",
    "cast Rath 'magic missile' Far": "so cannot cast",
    "cast Rath spit Far": "so cannot use",
    "turn Rath roll=2": "so cannot turn",
    "light Rath torch": "so cannot light",
}


def priest(ruleset="adnd2e"):
    return fight(
        f'ruleset = "{ruleset}"\n[map]\nwidth = 100\nheight = 50',
        *POWERS,
        hero("Rath", [12.5, 12.5], class_="cleric", level=5, hp=20, weapons=["mace"]),
        foe("Orc", [17.5, 12.5], hp=40),
        foe("Far", [52.5, 12.5], hp=40, undead="wight"),
    )


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    ("cause", "state"),
    [("condition Rath held", "held"), ("condition Rath sleeping", "sleeping"), ("damage Rath 45", "dead")],
)
def test_the_helpless_do_nothing_unless_the_dm_insists(ruleset, cause, state):
    session = play(priest(ruleset), cause)
    for step, refusal in ACTS.items():
        before = session.encounter
        said = warnings(play(session, step))
        assert said.startswith(f"Rath is {state}, {refusal}")
        assert session.encounter == before and session.refused
        assert f"Rath is {state}, but may" in warnings(play(session, f"{step} force=yes"))
        assert not session.refused
        session.undo()


@pytest.mark.parametrize(("condition", "hp"), [("paralyzed", 37), ("held", 37), ("sleeping", 40)])
def test_the_paralysed_can_still_use_a_power_of_thought(condition, hp):
    assert who(play(priest(), f"condition Rath {condition}", "cast Rath stare Far"), "Far").hp == hp


def test_the_surprised_wait_for_the_first_round():
    session = play(pair(), "surprise party=1 monsters=10", "attack Rath Orc roll=20")
    assert warnings(session) == "Rath is surprised, so cannot attack Orc."


@pytest.mark.parametrize("condition", ["surprised", "pinned"])
def test_one_who_cannot_react_has_no_good_of_a_parry(condition):
    fighter = {"class_": "fighter", "level": 6, "conditions": [condition], **SWORD}
    plain, parrying = (pair({**fighter, "action": action}) for action in ("attack", "parry"))
    assert ruled(parrying, "Orc", "Rath").needs == ruled(plain, "Orc", "Rath").needs


@pytest.mark.parametrize("step", ["next force=yes", "move Rath 20,20 30,20 force=yes", "initiative force=no"])
def test_any_step_may_say_force(step):
    session = priest()
    assert play(session, step).depth == 1


@pytest.mark.parametrize(
    ("held", "free"),
    [
        ({"weapons": ["mace"], "shield": True}, True),
        ({"weapons": ["two-handed sword"]}, True),
        ({"weapons": ["two-handed sword"], "shield": True}, False),
        ({"weapons": ["mace"], "off_hand": "dagger"}, False),
    ],
)
def test_turning_needs_a_hand(held, free):
    session = play(pair({"class_": "cleric", **held}, {"undead": "skeleton"}), "turn Rath roll=20")
    assert ("turned" in who(session, "Orc").conditions) == free


@pytest.mark.parametrize("step", ["dismount Rath", "wield Rath dagger", "face Orc 0"])
def test_the_held_do_not_even_dismount_change_weapon_or_turn(step):
    horse = hero("Horse", [150, 25], size="L")
    session = pair({"weapons": ["mace", "dagger"], "mount": "Horse"}, SWORD, horse, gap=4)
    before = play(session, "condition Rath,Orc held", "initiative").encounter
    assert "is held" in warnings(play(session, step)) and session.encounter == before
    assert play(session, f"{step} force=yes").encounter != before


@pytest.mark.parametrize("ruleset", [name for name in RULESETS if name != "adnd2e-tactics"])
def test_a_priest_strikes_or_turns(ruleset):
    session = play(priest(ruleset), "initiative", "attack Rath Orc roll=10 damage=1", "turn Rath")
    assert warnings(session) == "Rath has attacked in this round, so cannot turn undead."


@pytest.mark.parametrize(
    ("step", "why"),
    [("declare Rath parry", "Rath has declared “parry”"), ("initiative", "this is not the phase for it")],
)
def test_a_whole_routine_that_cannot_be_made_says_why(step, why):
    session = play(priest("odnd"), step, "attacks Rath")
    assert news(session) == f"Rath has no attack to make: {why}."
