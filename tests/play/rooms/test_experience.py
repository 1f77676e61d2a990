"""Experience: shares, bonuses, levels, and the evening's summary."""

import pytest

from mapapp.formats.library import library_file
from mapapp.formats.library.stored_members import as_member, read_member
from mapapp.model.errors import InputError
from mapapp.play.dungeon.evening import summary
from mapapp.rules.dungeon.experience import bonus_percent, levels_due, next_levels
from tests.dice import steps
from tests.fights import fight, foe, hero
from tests.play.rooms.crypt import FLOOR, GUARDROOM, LANDING, PARTY
from tests.reopening import reopened


def points(game):
    return [one.experience for one in game.encounter.creatures if one.side == "party"]


def test_foes_count_once_and_for_the_living_with_a_class():
    others = hero("Mule", [2.5, 2.5], hd="2"), hero("Corpse", [7.5, 2.5], class_="thief", hp=-20)
    foes = foe("Orc", [50, 50], hp=4, xp=100), foe("Witch", [60, 50], class_="mage", hp=4, xp=301)
    game = steps(fight(PARTY, *others, *foes), "declare Orc flee", "damage Witch 30", "remove Witch", "end")
    assert points(game) == [1900 + 220, 200, 0, 0]
    assert game.news[0].details[0] == "Rath +220 (200 and +10% for ability scores), now 2,120"
    assert game.news[1].text == "Rath has the experience for level 2."
    steps(game, "end", "declare Orc nothing", "end", "damage Orc 30", "end")
    assert "not again: Orc" in game.news[0].details[0]
    assert points(steps(game, "remove Orc", "end")) == [2120, 200, 0, 0]


def test_gold_earns_experience_in_adnd_only_by_the_option():
    game = steps(fight(PARTY), "treasure '100 gp'")
    assert points(game) == [1900, 0]
    assert points(steps(game, "option gold_experience on", "treasure '20 pp'")) == [1955, 50]


@pytest.mark.parametrize(
    ("ruleset", "cases"),
    [
        (
            "adnd2e",
            [
                ("fighter", 7, {"str": "18/50"}, 10, [125_000]),
                ("paladin", 1, {"str": 17, "cha": 15}, 0, [2_250]),
                ("ranger", 19, {"str": 16, "dex": 16, "wis": 16}, 10, [3_600_000]),
                ("druid", 4, {}, 0, [12_500]),
                ("illusionist", 19, {"int": 16}, 10, [3_750_000]),
                ("fighter/thief", 1, {"dex": 16}, 5, [4_000, 2_500]),
            ],
        ),
        (
            "odnd",
            [
                ("fighter", 7, {"str": 5}, -20, [120_000]),
                ("cleric", 5, {"wis": 8}, -10, [25_000]),
                ("thief", 13, {"dex": 13}, 5, [760_000]),
                ("elf", 1, {"str": 13, "int": 16}, 10, [4_000]),
                ("hobbit", 8, {"dex": 13}, 5, []),
            ],
        ),
        (
            "swords-wizardry",
            [
                ("cleric", 8, {"wis": 13, "cha": 13}, 15, [170_000]),
                ("fighter", 19, {"cha": 13}, 5, [1_350_000]),
                ("assassin", 9, {"str": 13, "dex": 13}, 0, [275_000]),
                ("monk", 19, {}, 0, [4_220_000]),
            ],
        ),
    ],
)
def test_bonuses_and_next_levels(ruleset, cases):
    party = (hero(f"P{n}", [5 * n, 5], class_=c[0], level=c[1], **c[2]) for n, c in enumerate(cases))
    game = fight(f'ruleset = "{ruleset}"', *party)
    for one, (*_, percent, costs) in zip(game.encounter.creatures, cases, strict=True):
        assert bonus_percent(game.ruleset, one) == percent
        assert [cost for _, cost in next_levels(game.ruleset, one)] == costs


def test_several_classes_split_it_and_the_dm_corrects_it():
    game = steps(fight(hero("Fen", [5, 5], class_="fighter/thief"), PARTY), "xp Fen 2499")
    assert levels_due(game.ruleset, game.encounter[1]) == []
    assert steps(game, "award Fen 1").news[-1].text == "Fen has the experience for thief 2."
    assert points(steps(game, "award party 300 shared=yes bonus=no", "award Mira -500")) == [2600, 2000, 0]


def test_a_drain_leaves_it_halfway():
    game = fight(hero("Rath", [5, 5], class_="fighter", level=5, xp=20_000))
    assert points(steps(game, "effect Rath 'energy drain'")) == [12_000]


def test_millions_are_kept_by_a_save_another_ruleset_and_the_library():
    game = steps(
        fight(hero("Rath", [5, 5], class_="fighter", level=9)), "award Rath 2,500,001", "ruleset odnd"
    )
    assert points(reopened(game)) == [2_500_001]
    library_file.store_party([as_member(game.referee, game.encounter, game.encounter[1])])
    (record,) = library_file.read_library()["party"]
    assert read_member(game.ruleset, game.encounter, record).creature.experience == 2_500_001
    with pytest.raises(InputError, match="xp: must be at most"):
        fight(foe("Orc", [5, 5], xp=2_500_001))


def test_the_summary_runs_until_a_new_evening():
    orcs = (foe(f"Orc {n}", [72.5, 7.5 + 5 * n], hp=1, xp=10) for n in (1, 2))
    game = fight('ruleset = "odnd"', FLOOR, PARTY, LANDING, GUARDROOM, *orcs)
    steps(game, "walk Rath 62.5,22.5", "damage monsters 9", "end", "damage Mira 30", "remove Mira")
    steps(game, "loot 2 by=Rath", "wait 70")
    assert summary(game.ruleset, reopened(game).encounter) == [
        "Time passed: 1 hour, 10 minutes",
        "Rooms visited: 1. Landing; 2. Guardroom",
        "Foes beaten: Orc ×2",
        "Treasure: 1,200 sp; 300 gp; 3 garnets worth 150 gp (570 gp in all)",
        "Items: 2 potions of healing",
        "The purse: 570 gp",
        "Experience:",
        "  Rath: +638, now 2,538",  # 11 for the orcs, and 627 for the gold
        "  Mira: +10",
        "Levels due: Rath, level 2",
        "The fallen: Mira",
    ]
    lines = summary(game.ruleset, steps(game, "evening").encounter)
    assert [line for line in lines if "none" not in line] == [
        "The purse: 570 gp",
        "Experience:",
        "  Rath: +0, now 2,538",
        "Levels due: Rath, level 2",
    ]
