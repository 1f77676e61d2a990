"""A game that goes on under another ruleset."""

from pathlib import Path

import pytest

from mapapp.formats.games.games import open_game
from mapapp.formats.io import folders
from mapapp.formats.rules import rulesets
from mapapp.model.records import replace
from tests.fights import fight, foe, hero, ruling, table
from tests.play.bouts import play
from tests.reopening import reopened
from tests.shell import FIXTURES, answer, refusal, run

ODND, SW = 'ruleset = "odnd"', 'ruleset = "swords-wizardry"'
RATH = hero("Rath", [12.5, 12.5], class_="fighter", level=1, hp=8, weapons=["long sword"])
# Rath stands on its flank.
ORC = foe("Orc", [17.5, 12.5], facing=0, hd="1", ac=6, hp=5, morale=11)


def said(session):
    return " ".join(session.news[-1].details)


def unfound(place):
    walls = tuple(replace(wall, found=False) for wall in place.scene.walls)
    return replace(place, scene=replace(place.scene, walls=walls))


def essence(encounter):
    """Any command lets the party look round."""
    places = [
        replace(
            unfound(place), fog=None, sightings=(), order=place.order and replace(place.order, called=None)
        )
        for place in encounter.places
    ]
    return places, encounter.options, encounter.spells


def test_the_same_positions_give_each_game_s_numbers():
    session, needs = fight(RATH, ORC), []
    for name in ("odnd", "swords-wizardry", "adnd2e"):
        needs.append(ruling(play(session, f"ruleset {name}"), "Rath", "Orc").needs)
    assert needs == [19 - 6 - 1, 19 - 6, 20 - 6]  # only OD&D has a flank bonus by default


def test_morale_keeps_its_odds_and_one_undo_takes_the_switch_back():
    session = play(fight(RATH, ORC), "ruleset odnd")
    assert session.encounter.named("Orc").sheet.morale == 7  # 55 in 100 is nearest to 21 in 36
    play(session, "undo")
    assert (session.ruleset.book.name, session.encounter.named("Orc").sheet.morale) == ("AD&D 2e", 11)


def test_the_ruleset_in_use_changes_nothing():
    assert play(fight(RATH, ORC), "ruleset adnd2e").log == []


@pytest.mark.parametrize(
    "path", [*sorted(folders.DEMO.parent.glob("*.toml")), FIXTURES / "format-1-campaign.mapapp"], ids=str
)
def test_through_every_ruleset_and_a_save_and_back_loses_nothing(path, tmp_path):
    session = open_game(path, seed=1).session
    before, home = essence(session.encounter), session.ruleset.source["extends"]
    for name in (*rulesets.built_in(), home):
        session = reopened(play(session, f"ruleset {name}"), tmp_path)
    assert essence(session.encounter) == before


def test_what_is_set_aside_comes_back_with_what_happened_meanwhile(tmp_path):
    wader = foe("Orc", [17.5, 12.5], hp=9, conditions=["wading"])
    spell = table("spell", name="mire", conditions=["hindered"])
    session = play(fight("[options]\nflank_bonus = true", RATH, wader, spell), "ruleset swords-wizardry")
    assert all(word in said(session) for word in ("wading", "hindered", "Flank attacks"))
    play(session, "damage Orc 2", "condition Orc prone", "option armor_class ascending")
    session = play(reopened(session, tmp_path), "ruleset adnd2e")
    orc = session.encounter.named("Orc")
    assert (orc.hp, set(orc.conditions)) == (7, {"wading", "prone"})
    assert session.encounter.options == {"flank_bonus": True}
    assert session.encounter.spells[0].conditions == ("hindered",)
    assert play(session, "ruleset swords-wizardry").ruleset.notation.ascending


def test_a_unit_keeps_its_pool_and_strikes_as_one_without_mass_combat():
    band = foe("Band", [17.5, 12.5], hd="1", unit=10, hp=40, attacks=["1d8"])
    session = play(fight(ODND, RATH, band), "ruleset adnd2e")
    assert "strikes as one creature: Band" in said(session)
    assert play(session, "attack Band Rath roll=20 damage=3").encounter.named("Rath").hp == 8 - 3
    band = play(session, "damage Band 8", "ruleset odnd").encounter.named("Band")
    assert (band.sheet.unit, band.hp) == (10, 32)


def grappling():
    ogre = foe("Ogre", [17.5, 12.5], hd="1", hp=20)
    steps = ("attack Ogre Rath mode=grapple roll=19", "condition Rath struggling")
    for seed in range(50):
        if (
            (session := play(fight(ODND, RATH, ogre, seed=seed), *steps))
            .encounter.named("Ogre")
            .this_fight.hold
        ):
            return session
    raise AssertionError("the ogre never kept its hold")


def test_a_grapple_goes_on_as_a_wrestler_s_hold_and_comes_back(tmp_path):
    session = grappling()
    before = session.encounter.creatures
    assert "A hold goes on by the new rules: Ogre" in said(play(session, "ruleset adnd2e"))
    assert play(reopened(session, tmp_path), "ruleset odnd").encounter.creatures == before
    play(session, "attack Ogre Rath mode=wrestle roll=19")
    assert any("keeps the grapple" in entry.text for entry in session.news)


def test_a_grapple_that_was_broken_meanwhile_stays_broken():
    session = play(grappling(), "ruleset adnd2e", "move Ogre 42.5,12.5", "ruleset odnd")
    assert "struggling" not in session.encounter.named("Rath").conditions


def test_a_contest_of_casters_ends_where_there_is_none():
    mages = hero("Mira", [2.5, 2.5], class_="mage"), foe("Zed", [42.5, 2.5], class_="mage")
    session = play(fight(ODND, *mages), "contest Mira Zed", "ruleset adnd2e")
    assert "contest of Mira and Zed" in said(session)
    assert [one.this_fight.rival for one in play(session, "initiative").encounter.creatures] == [None, None]


def test_a_sheet_s_newer_keys_outlast_rules_that_do_not_play_them(tmp_path):
    keys = {"special_hit": ["hug"], "special_on": 18, "interval": 4, "surprises": 3, "surprised_on": 1}
    session = fight(ODND, RATH, foe("Bear", [17.5, 12.5], hd="4", **keys))
    before = session.encounter.creatures
    session = reopened(play(session, "ruleset adnd2e", "ruleset swords-wizardry"), tmp_path)
    assert play(session, "ruleset odnd").encounter.creatures == before


def test_a_special_attack_that_the_new_rules_lack_is_set_aside():
    session = play(fight(RATH, foe("Bear", [17.5, 12.5], special_hit=["tickle"])), "ruleset odnd")
    assert "special attack: tickle" in said(session)


def every_sequence():
    for name in rulesets.built_in():
        for choice in rulesets.load(name, Path()).book.options["initiative"].choices:
            yield name, choice


@pytest.mark.parametrize(("name", "sequence"), list(every_sequence()))
def test_a_fight_goes_on_after_a_switch_in_mid_round(name, sequence, tmp_path):
    session = play(
        open_game(folders.DEMO, seed=2).session, f"ruleset {name}", f"option initiative {sequence}"
    )
    for other in (*(key for key in rulesets.built_in() if key != name), name):
        play(session, "initiative", "attacks party", "next", "attacks monsters", f"ruleset {other}")
        assert session.encounter.order is None
        session = reopened(session, tmp_path)


def test_the_command_line_fits_another_ruleset_s_encounter_with_notices(tmp_path):
    path = tmp_path / "ford.toml"
    path.write_text("\n".join(['ruleset = "adnd2e"', RATH, ORC + 'conditions = ["wading"]']))
    code, _, err = run("explain", path, "Rath", "Orc", "--ruleset", "odnd")
    assert code == 0 and "mapapp: note: ford.toml: Set aside for Orc: wading." in err
    assert answer("explain", path, "Rath", "Orc", "--ruleset", "odnd")["needs"] == 19 - 6 - 1
    assert answer("play", path, "--do", "ruleset odnd")["log"][0].startswith("The rules are now OD&D.")
    assert "odnd" in refusal("play", path, "--do", "ruleset odnb")
