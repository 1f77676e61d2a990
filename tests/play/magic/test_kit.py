"""Spells, items and powers are counted, and spent."""

import pytest

from mapapp.formats.creatures.kit_text import kit_lines, read_kit
from mapapp.formats.script import reports
from mapapp.model.errors import InputError
from tests.dice import finish_round, hp, one, steps, typed, warnings
from tests.fights import fight_under, foe, hero, ruling
from tests.reopening import reopened

RULES = """
[effects]
zap = { spell = true, level = 1, damage = "1/level", range = 60 }
mend = { heal = "4" }
puff = { damage = "3" }

[items]
"wand of zaps" = { kind = "wand", effects = ["zap"], level = 9, charges = 20 }
"potion of mending" = { kind = "potion", effects = ["mend"] }
"potion of puffing" = { kind = "potion", effects = ["puff"] }
"band of guarding" = { bonuses = [{ to = "ac", value = "plus", group = "band" }] }

[traits.shifty]
bonuses = [{ to = "foes", value = -2 }]
"""


def bout(**kit):
    return fight_under(
        RULES,
        hero("Mira", [2.5, 2.5], class_="mage", level=3, hp=20, max_hp=40, **kit),
        foe("Orc", [7.5, 2.5], hp=40, thac0=20, weapons=["club"]),
    )


def left(session, shelf):
    return reports.play(session).data["creatures"]["Mira"][shelf]


def test_a_memorised_spell_is_spent_and_then_refused():
    session = steps(bout(spells=["Zap x2"]), *["cast Mira zap Orc"] * 3)
    assert (hp(session, "Orc"), left(reopened(session), "spells")) == (34, {"zap": 0})
    assert "none left" in warnings(session)[0]
    assert hp(steps(session, "cast Mira zap Orc force=yes"), "Orc") == 31


@pytest.mark.parametrize(("kit", "after"), [({}, 37), ({"spells": []}, 40), ({"spells": ["sleep"]}, 40)])
def test_only_a_caster_with_no_list_casts_anything(kit, after):
    assert hp(steps(bout(**kit), "cast Mira zap Orc"), "Orc") == after


def test_a_lost_spell_is_spent():
    session = steps(bout(spells=["zap x2"]), "declare Mira cast zap", "initiative party=9 monsters=1")
    assert left(steps(session, "attack Orc Mira roll=20"), "spells") == {"zap": 1}


def test_a_wand_works_at_its_own_level_until_its_charges_are_gone():
    session = steps(bout(spells=[], items=["Wand of Zaps (1)"]), *["use Mira wand Orc"] * 2)
    assert (hp(session, "Orc"), left(session, "items")) == (31, {"wand of zaps": 0})


def test_a_potion_is_drunk_with_no_target_named():
    session = steps(bout(items=["2 potions of mending", "potion of puffing"]), "use Mira mend")
    assert (hp(session, "Mira"), left(session, "items")["potion of mending"]) == (24, 1)
    with pytest.raises(InputError, match="could be"):
        steps(session, "use Mira potion")


def test_there_is_a_scroll_of_every_spell_and_it_is_read_at_level_six_or_more():
    assert hp(steps(bout(spells=[], items=["scroll of zap"]), "use Mira scroll Orc"), "Orc") == 34


def test_an_unknown_thing_is_counted():
    assert left(steps(bout(items=["iron spike x12"]), "use Mira spike"), "items") == {"iron spike": 11}


def test_worn_things_and_traits_work_by_themselves():
    session = bout(items=["band of guarding +1", "+3 band of guarding"], powers=["shifty"])
    assert ruling(session, "Orc", "Mira").needs == 10 + 3 + 2


def test_a_power_recharges_and_its_uses_come_back_in_a_day():
    session = bout(powers=["puff 2/day, every 1d4 rounds"])
    typed(session, "use Mira puff Orc", 2)
    assert hp(steps(session, "wait 1", "use Mira puff Orc"), "Orc") == 37
    assert hp(steps(session, "wait 1", "cast Mira puff Orc", "wait 1437"), "Orc") == 34
    assert left(session, "powers") == {"puff": 0}
    assert left(steps(session, "wait 1"), "powers") == {"puff": 2}


def test_the_uses_of_a_fight_come_back_as_it_ends():
    session = steps(bout(powers=["puff 1/fight"]), "initiative", "use Mira puff Orc")
    finish_round(session)
    assert [left(session, "powers"), left(steps(session, "end"), "powers")] == [{"puff": 0}, {"puff": 1}]


def test_a_copy_has_its_spells_back():
    session = steps(bout(spells=["zap"]), "cast Mira zap Orc", "duplicate Mira")
    assert one(session, "Mira 2").kit.spells[0].left == 1


def test_a_kit_is_read_back_from_its_own_lines():
    ruleset = bout().ruleset
    kit = read_kit(
        ruleset, ["2 x zap", "zap"], ["wand of zaps", "rope ×3"], ["puff, 3 per day, every 2 rounds"]
    )
    lines = {
        "spells": ("zap x3",),
        "items": ("wand of zaps (20)", "rope x3"),
        "powers": ("puff 3/day, every 2 rounds",),
    }
    assert (kit_lines(kit), read_kit(ruleset, **lines)) == (lines, kit)


def test_a_misspelt_spell_gets_its_place_and_the_nearest_name():
    with pytest.raises(InputError, match=r'line \d+, "Mira": spells: unknown spell "fireboll".*"fireball"'):
        bout(spells=["fireboll"])
