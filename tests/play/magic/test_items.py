"""The magic items that are shipped."""

import pytest

from mapapp.formats.creatures.kit_text import kit_lines, read_kit
from mapapp.formats.games.encounter_text import EncounterText
from mapapp.formats.rules import rulesets
from mapapp.model.effect import Effect
from mapapp.play.magic.using import all_uses
from mapapp.rules.combat.derived import ac_changes
from mapapp.rules.combat.saving import saving_throw
from mapapp.rules.combat.worn import worn_save_bonus
from mapapp.rules.schema.bonuses import Borne
from tests.dice import hp, one, said, steps, typed, warnings
from tests.fights import fight, foe, hero, ruling

ALL = rulesets.built_in()
RING, CLOAK = "ring of protection +1", "cloak of protection +2"


def bout(*items, rules="adnd2e", **keys):
    return fight(
        f'ruleset = "{rules}"\n[map]\nwidth = 200\nheight = 100',
        hero("Mira", [2.5, 52.5], class_="fighter", hp=10, max_hp=60, items=items, **keys),
        foe("Orc", [7.5, 52.5], hd="1", hp=90, thac0=20, weapons=["club"]),
        foe("Ogre", [47.5, 52.5], hd="1", hp=90),
    )


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("healing potion", "potion of healing"),
        ("Potions of Extra Healing", "potion of extra-healing"),
        ("wand of magic missile", "wand of magic missiles"),
        ("wand of fire balls", "wand of fireballs"),
        ("bracers AC 6", "bracers of defense AC 6"),
        ("bracers of defence, AC 4", "bracers of defense AC 4"),
        ("Bracers of Defense (AC2 [17])", "bracers of defense AC 2"),
        ("+1 ring of protection", RING),
        ("fireball scroll", "scroll of fireball"),
    ],
)
def test_names_as_people_type_them(line, name):
    assert one(bout(line), "Mira").kit.items[0].name == name


@pytest.mark.parametrize(
    ("rules", "sides", "healed", "missile"),
    [(rules, 4, 6, 4) if "2e" in rules else (rules, 6, 5, 6 if rules == "odnd" else 4) for rules in ALL],
)
def test_the_three_commonest(rules, sides, healed, missile):
    session = bout(RING, "potion of healing x2", "wand of magic missiles (12)", rules=rules)
    assert ruling(session, "Orc", "Mira").needs == ruling(bout(rules=rules), "Orc", "Mira").needs + 1
    assert typed(session, "use Mira healing", 4)[0].dice.sides == sides
    assert typed(session, "use Mira wand Ogre", 3)[0].dice.sides == missile
    assert hp(session, "Mira", "Ogre") == [10 + healed, 86]
    assert [stock.left for stock in one(session, "Mira").kit.items] == [1, 1, 11]


@pytest.mark.parametrize(
    ("items", "keys", "ac", "saves", "off"),
    [
        ([RING, CLOAK], {}, 7, 3, []),
        ([RING, "ring of protection +3"], {}, 7, 3, ["does not add to ring of protection +3"]),
        ([RING], {"armor": "chain mail", "shield": "shield +1"}, 2, 1, []),
        ([RING], {"armor": "chain mail +1"}, 4, 1, ["it does not add to magic armour"]),
        ([CLOAK], {"armor": "leather"}, 6, 2, []),
        (
            [CLOAK],
            {"armor": "chain mail"},
            5,
            0,
            ["it works with no shield, and no armour but plain leather"],
        ),
        ([CLOAK], {"shield": True}, 9, 0, ["it works with no shield, and no armour but plain leather"]),
        (["bracers AC 6", RING, CLOAK], {"dex": 16}, 1, 3, []),
        (["bracers AC 6"], {"armor": "chain mail"}, 5, 0, ["it does not add to armour"]),
        (["bracers AC 6"], {"armor": "leather"}, 6, 0, []),
    ],
)
def test_stacking_in_second_edition(items, keys, ac, saves, off):
    session = bout(*items, **keys)
    blow, mira, ruleset = ruling(session, "Orc", "Mira"), one(session, "Mira"), session.ruleset
    assert (blow.needs, [line.why for line in blow.modifiers if not line.on]) == (20 - ac, off)
    assert (
        ruleset.of(mira).ac + sum(line.value for line in ac_changes(ruleset, session.encounter, mira)) == ac
    )
    assert saving_throw(ruleset, {}, mira, Effect(save=("death",))).needs == 14 - saves
    assert worn_save_bonus(ruleset, {}, mira) == saves


@pytest.mark.parametrize("rules", ["odnd", "swords-wizardry"])
def test_in_the_older_games_they_add_to_any_armour(rules):
    plain, ringed = (bout(*items, rules=rules, armor="plate +1") for items in ([], [RING, CLOAK]))
    assert ruling(ringed, "Orc", "Mira").needs == ruling(plain, "Orc", "Mira").needs + 3


@pytest.mark.parametrize(
    ("item", "hit", "damage"), [("gauntlets of ogre power", 3, 6), ("belt of frost giant strength", 4, 9)]
)
def test_strength_is_lent(item, hit, damage):
    blow = ruling(bout(item, weapons=["long sword"]), "Mira", "Orc")
    assert (blow.needs, blow.damage.total(1)) == (10 - hit, 1 + damage)


@pytest.mark.parametrize(
    ("rules", "item", "dice", "save"),
    [
        ("adnd2e", "wand of fireballs", 6, "rod, staff or wand"),
        ("adnd2e", "staff of power", 8, "rod, staff or wand"),
        ("odnd", "wand of fireballs", 6, "wand"),
        ("odnd", "staff of power", 8, "spell, rod or staff"),
    ],
)
def test_a_device_has_its_own_level_and_save(rules, item, dice, save):
    session = bout(item, rules=rules)
    damage, _ = typed(session, "use Mira fireball Ogre", 20, 20)
    assert (damage.dice.count, f"against {save}:" in said(session), hp(session, "Ogre")) == (dice, True, 80)


def test_a_ring_is_not_used_up():
    session = steps(bout("ring of invisibility"), "use Mira ring", "lift Mira invisible", "use Mira ring")
    kit = one(session, "Mira").kit
    assert (one(session, "Mira").conditions, warnings(session)) == (("invisible",), [])
    assert read_kit(session.ruleset, **kit_lines(kit)) == kit


@pytest.mark.parametrize(
    ("item", "key"), [("flame tongue", "weapons"), ("dagger +1", "weapons"), ("chain mail +1", "armor")]
)
def test_a_weapon_among_the_items_gets_a_notice(item, key, tmp_path):
    reader = EncounterText(hero("Mira", [2.5, 2.5], items=[item, "spear x3"]), tmp_path, notices := [])
    reader.encounter(reader.ruleset())
    assert [notice.rpartition(" ")[2] for notice in notices] == [key]


@pytest.mark.parametrize("rules", ALL)
def test_every_item_is_worn_or_used(rules):
    ruleset = bout(rules=rules).ruleset
    for section in ("items", "conditions"):
        for key in getattr(ruleset.book, section):
            ruleset.check_borne(Borne(section, key))
    for key, item in ruleset.book.items.items():
        assert {ruleset.bearing.item(name).key for name in (key, *item.aliases)} == {key}
        session = bout(key, rules=rules)
        uses = list(all_uses(ruleset, one(session, "Mira")))
        assert uses or item.bonuses or item.grants or item.note
        for name, use in uses:
            session, spell = bout(key, rules=rules), use.spell
            harms = spell.save or spell.damage or spell.shape or spell.summons
            aim = "Orc" if harms and not use.spell.personal and item.kind != "potion" else "Mira"
            assert not [
                text for text in warnings(steps(session, f'use Mira "{name}" {aim}')) if "cannot" in text
            ]
        steps(session, "attack Orc Mira roll=19", "save Mira spell", "wait 2")


def test_a_scroll_of_protection_keeps_the_undead_off():
    session = fight(
        hero("Mira", [12.5, 12.5], items=["scroll of protection from undead"]),
        foe("Ghoul", [17.5, 12.5], undead="ghoul", attacks=["claw 1d3"]),
        foe("Orc", [7.5, 12.5], weapons=["mace"]),
    )
    steps(session, "use Mira scroll")
    assert [ruling(session, name, "Mira").possible for name in ("Ghoul", "Orc")] == [False, True]
