"""What lasts on a creature, tried with conditions of the test's own."""

import pytest

from mapapp.model.errors import InputError
from mapapp.rules.creatures.movement import rate_now
from tests.dice import hp, one, rounds, said, steps, typed, warnings
from tests.fights import fight_under, foe, hero, ruling
from tests.reopening import reopened

RULES = """
[conditions]
keen = { bonuses = [{ to = "attack", value = 2 }, { to = "damage", value = "1/3 levels" }] }
barked = { bonuses = [{ to = "armor", value = 4 }, { to = "save", when = { source_nature = "evil" } }] }
warded = { bonuses = [{ to = "ac", value = 1, group = "ward" }, { to = "foes", value = -2 }] }
walled = { bonuses = [{ to = "ac", value = 3, group = "ward" }] }
proof = { bonuses = [{ to = "cannot-be-attacked", when = { kind = "missile" }, why = "it glances off" }] }
mighty = { grants = { strength = "18/00", resists = ["fire"], move = 18 } }
doubled = { ward = "images" }
stony = { ward = "blows" }
cooled = { ward = "points", wards_off = ["fire"] }
thorny = { triggers = [{ on = "struck", effect = "prick" }] }
gnawed = { triggers = [{ on = "round", effect = "gnaw" }, { on = "end", effect = "prick" }] }
globed = { stops_spells = 3 }
brave = { bonuses = [{ to = "morale", value = 2 }] }

[effects]
prick = { damage = "2" }
gnaw = { damage = "3", feeds = true }
hone = { spell = true, level = 1, conditions = ["keen"], rounds = "2+1/level" }
bark = { spell = true, conditions = ["barked"] }
double = { spell = true, personal = true, conditions = ["doubled"], uses = "1d4+1/3 levels" }
stone = { spell = true, personal = true, conditions = ["stony"], uses = "2" }
cool = { spell = true, conditions = ["cooled"], uses = "2/level" }
leech = { conditions = ["gnawed"], rounds = "3", tags = ["bound"] }
grip = { spell = true, conditions = ["stuck"], tags = ["concentration"] }
befriend = { spell = true, only = ["person"], conditions = ["charmed"], tags = ["charm"] }
undo = { spell = true, shape = "square", size = 30, dispels = true }
jolt = { spell = true, level = 3, damage = "5", tags = ["magic"] }
blast = { spell = true, level = 4, damage = "5", tags = ["magic"] }
curse = { spell = true, save = ["spell"], conditions = ["stuck"], if_saved = "prick" }
hymn = { spell = true, personal = true, shape = "circle", size = 30, also = ["cheer", "daunt"] }
cheer = { affects = "friends", conditions = ["keen"] }
daunt = { affects = "foes", conditions = ["stuck"] }
ponder = { spell = true, rounds = "1/level", note = "The caster ponders." }
call = { spell = true, summons = "imp", number = "1d4", rounds = "2" }
hop = { spell = true, teleports = true, range = 100 }
mend = { spell = true, heal = "0", leaves = "1d4" }
rend = { spell = true, leaves = "1d4" }
puff = { damage_from = "hp" }

[summoned]
imp = { hd = "2", ac = 5, attacks = ["sting 1d4"], size = "T" }

[magic]
charm_resistance = { elf = 90 }
"""


def bout(rath=None, orc=None, **keys):
    """A mage of level 6 and an orc, face to face. Both have THAC0 20, AC 10 and 40 hit points."""
    plain = {"hp": 40, "thac0": 20, "weapons": ["long sword", "dart"]}
    return fight_under(
        RULES,
        hero("Rath", [2.5, 2.5], **{**plain, "class": "mage", "level": 6, **(rath or {})}),
        foe("Orc", [7.5, 2.5], **{**plain, "hd": "1", **(orc or {})}),
        **keys,
    )


@pytest.mark.parametrize("game", ["adnd2e", "odnd", "swords-wizardry"])
def test_a_bonus_is_a_line_on_the_card_for_as_long_as_it_lasts(game):
    session = bout({"weapons": ["dagger"]}, {"weapons": ["dagger"]}, extends=game)
    plain = ruling(session, "Rath", "Orc").needs
    steps(session, "cast Rath hone Rath force=yes", "wait 7")
    lines = [
        (line.label, line.shown, line.why) for line in ruling(reopened(session), "Rath", "Orc").modifiers
    ]
    assert {("Keen", "+2", "from hone"), ("Keen", "+2 dmg", "from hone")} <= set(lines)
    assert ruling(session, "Rath", "Orc").needs == plain - 2
    assert ruling(steps(session, "wait 1"), "Rath", "Orc").needs == plain


@pytest.mark.parametrize(("armor", "needs"), [({}, 16), ({"armor": "chain mail"}, 16), ({"ac": 2}, 18)])
def test_magical_armour_counts_only_where_it_is_better(armor, needs):
    assert ruling(steps(bout(armor), "cast Rath bark"), "Orc", "Rath").needs == needs


def test_of_a_group_only_the_largest_counts():
    session = steps(bout(), "condition Rath warded", "condition Rath walled")
    assert ruling(session, "Orc", "Rath").needs == 10 + 3 + 2


def test_a_bonus_to_saves_can_ask_who_it_is_from():
    for evil, needs in ((True, 9), (False, 10)):  # a mage of level 6 saves against spells on 10
        session = steps(bout(orc={"evil": evil}), "cast Rath bark")
        assert f"needs {needs}" in typed(session, "cast Orc curse Rath", 1)[0].prompt


def test_a_condition_can_forbid_one_kind_of_attack():
    session = steps(bout(), "condition Rath proof", "move Orc 22.5,2.5")
    assert "it glances off" in ruling(session, "Orc", "Rath", "dart").reason
    assert ruling(steps(session, "move Orc 7.5,2.5"), "Orc", "Rath", "long sword").possible


def test_grants_change_the_sheet_only_while_they_last():
    session = steps(bout(), "condition Rath mighty rounds=2", "damage Rath 10 type=fire")
    assert (ruling(session, "Rath", "Orc").needs, hp(session, "Rath")) == (7, 35)
    assert rate_now(session.ruleset, one(session, "Rath")) == 18
    assert ruling(steps(session, "wait 2"), "Rath", "Orc").needs == 10


def test_images_are_hit_by_a_die_with_a_face_for_each():
    session = bout()
    typed(session, "cast Rath double", 1)
    assert "3 images: 1 hit in 4" in ruling(session, "Orc", "Rath").notes[0]
    assert typed(session, "attack Orc Rath roll=20", 4)[0].dice.sides == 4
    assert typed(session, "attack Orc Rath roll=20", 1, 5)[0].dice.sides == 3
    assert hp(session, "Rath") == 35
    typed(session, "attack Orc Rath roll=20", 2)
    typed(session, "attack Orc Rath roll=20", 2)
    assert one(session, "Rath").conditions == ()


def test_a_skin_is_worn_by_hits_and_misses_alike():
    hit = "attack Orc Rath roll=20 damage=5"
    session = steps(bout(), "cast Rath stone", hit, "attack Orc Rath roll=1")
    assert (hp(session, "Rath"), one(session, "Rath").conditions) == (40, ())
    assert hp(steps(session, hit), "Rath") == 35


def test_a_ward_of_points_takes_only_its_own_type():
    session = steps(bout(), "cast Rath cool", "damage Rath 3 type=cold", "damage Rath 9 type=fire")
    assert hp(session, "Rath") == 37
    assert hp(steps(session, "damage Rath 9 type=fire"), "Rath") == 37 - (9 - 3)


def test_a_trigger_falls_on_whoever_strikes():
    session = steps(
        bout(), "condition Rath thorny", "attack Orc Rath roll=20 damage=1", "attack Orc Rath roll=1"
    )
    assert hp(session, "Orc") == 38


@pytest.mark.parametrize("waits", [["wait 9"], ["wait 1"] * 9])
def test_a_trigger_of_the_round_runs_once_in_each_however_time_is_cut(waits):
    session = steps(bout(), "damage Orc 20", "cast Orc leech Rath", *waits)
    assert hp(session, "Rath", "Orc") == [40 - 9 - 2, 20 + 9]


def test_what_is_bound_to_its_maker_ends_with_its_death():
    session = steps(bout(), "cast Orc leech Rath", "damage Orc 45")
    assert one(session, "Rath").conditions == ()


@pytest.mark.parametrize(
    "ending", ["damage Rath 1", "cast Rath bark", "attack Rath Orc roll=1", "remove Rath"]
)
def test_what_needs_concentration_ends_with_it(ending):
    session = steps(bout(), "cast Rath grip Orc", "wait 5", "walk Orc 22.5,2.5")
    assert (one(session, "Orc").at, one(session, "Orc").conditions) == ((7.5, 2.5), ("stuck",))
    assert one(steps(session, ending), "Orc").conditions == ()


def test_the_charmed_will_not_attack_the_charmers_side():
    session = steps(bout(), "cast Rath befriend Orc", "attack Orc Rath roll=20")
    assert hp(session, "Rath") == 40
    assert "charmed" in warnings(session)[0]


@pytest.mark.parametrize("orc", [{"size": "L"}, {"legs": 4}, {"undead": "zombie"}, {"kind": "animal"}])
def test_who_is_no_person(orc):
    assert "not a person" in said(steps(bout(orc=orc), "cast Rath befriend Orc"))


@pytest.mark.parametrize(("die", "left"), [(90, ()), (91, ("charmed",))])
def test_an_elf_resists_a_charm(die, left):
    session = bout(orc={"race": "Elf"})
    typed(session, "cast Rath befriend Orc", die)
    assert one(session, "Orc").conditions == left


@pytest.mark.parametrize(
    ("rule", "level", "works", "fails"),
    [("d20", 4, 13, 12), ("ratio", 4, 66, 67), ("five-percent", 4, 90, 91)],
)
def test_dispelling_goes_by_the_two_levels(rule, level, works, fails):
    for die, left in ((works, ()), (fails, ("keen",))):
        session = fight_under(
            f'{RULES}dispel = "{rule}"',
            hero("Rath", [2.5, 2.5], class_="mage", level=6),
            foe("Orc", [52.5, 2.5], class_="mage", level=level),
        )
        typed(steps(session, "cast Rath hone Rath"), "cast Orc undo Rath", die)
        assert one(session, "Rath").conditions == left


def test_a_dispelling_leaves_what_no_spell_made():
    session = steps(bout(), "condition Rath keen rounds=2", "cast Rath hone Rath")
    typed(session, "cast Rath undo Rath")  # one's own needs no roll
    assert one(session, "Rath").conditions == ("keen",)
    assert one(steps(session, "wait 2"), "Rath").conditions == ()


def test_a_globe_stops_spells_up_to_its_level():
    session = steps(bout(), "condition Rath globed", "cast Orc jolt Rath", "cast Orc blast Rath")
    assert hp(session, "Rath") == 35


def test_one_spell_may_do_different_things_to_friends_and_foes():
    session = steps(bout(), "cast Rath hymn")
    assert [one(session, name).conditions for name in ("Rath", "Orc")] == [("keen",), ("stuck",)]


def test_one_who_saves_may_take_a_lesser_effect():
    session = bout()
    typed(session, "cast Rath curse Orc", 20)
    assert (hp(session, "Orc"), one(session, "Orc").conditions) == (38, ())


def test_a_spell_that_is_only_judged_is_timed():
    session = steps(bout(), "cast Rath ponder")
    assert session.news[0].details == ("The caster ponders.",)
    rounds(session, 5)
    assert "ponder on Rath ends" not in said(session)
    assert "The ponder on Rath ends." in said(steps(session, "wait 1"))


def test_a_breath_may_be_as_strong_as_its_user():
    assert hp(steps(bout(), "damage Orc 15", "cast Orc puff Rath"), "Rath") == 15


@pytest.mark.parametrize("ending", ["wait 2", "cast Rath undo 32.5,2.5"])
def test_the_summoned_fight_for_their_caster_until_the_spell_ends(ending):
    session = bout()
    typed(session, "cast Rath call 32.5,2.5", 3)
    imps = reopened(session).encounter.creatures[2:]
    assert [(imp.name, imp.side, imp.hp) for imp in imps] == [(f"Imp {n}", "party", 9) for n in (1, 2, 3)]
    assert len({imp.at for imp in imps}) == 3
    assert len(steps(session, "wait 1").encounter.creatures) == 5
    assert len(steps(session, ending).encounter.creatures) == 2


def test_a_leap_out_of_melee_draws_no_blow_and_keeps_to_its_range():
    session = steps(bout(), "initiative", "cast Rath hop 2.5,202.5", "cast Rath hop 2.5,12.5")
    assert (one(session, "Rath").at, hp(session, "Rath"), "attacks" in said(session)) == (
        (2.5, 12.5),
        40,
        False,
    )


def test_all_but_a_few_hit_points():
    session = bout()
    typed(session, "cast Rath rend Orc", 3)
    assert hp(session, "Orc") == 3
    typed(session, "cast Rath mend Orc", 2)
    assert hp(session, "Orc") == 38


def test_a_bonus_to_morale():
    session = steps(bout(orc={"morale": 10}), "condition Orc brave")
    assert "12 or less" in typed(session, "morale monsters", 12)[0].prompt


def test_the_clock_counts_rounds_and_waits():
    session = steps(bout(), "wait 2 of=hours")
    rounds(session, 3)
    assert reopened(steps(session, "wait 900 of=days")).encounter.minutes == 123 + 900 * 1440


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (
            '[conditions.x]\nbonuses = [{ to = "ac", when = { knd = "melee" } }]',
            'conditions.x: bonuses.*"kind"',
        ),
        ('[conditions.x]\ngrants = { immune = ["fyre"] }', 'conditions.x: grants.*"fire"'),
        ('[items.x]\neffects = ["firebal"]', 'items.x: effects.*"fireball"'),
        ('[effects]\na = { also = ["b"] }\nb = { if_saved = "a" }', "leads back"),
    ],
)
def test_a_mistake_gets_its_place_and_the_nearest_name(rules, words):
    with pytest.raises(InputError, match=words):
        fight_under(rules)
