"""The wizard's spells of AD&D 2e. The figures are the Player's Handbook's, worked out for level 12."""

from collections import Counter

import pytest

from tests.dice import hp, one, rounds, said, steps, warnings
from tests.fights import foe, ruling
from tests.play.spells.wizardry import FULL, cast, duel, favoured, lasts

TURN, HOUR, DAY = 10, 60, 1440
BOOK = duel().ruleset.book
SPELLS = BOOK.spell_lists["wizard"]
REVERSED = {
    "reduce", "protection from good", "continual darkness", "detect good", "lock", "undetectable alignment",
    "obscure object", "protection from good 10' radius", "air breathing", "bestow curse", "shrink animal",
    "attraction", "nightmare", "transmute mud to rock", "raise water", "flesh to stone", "freedom",
    "temporal reinstatement",
}  # fmt: skip
SECOND_FORMS = {
    "fog cloud as a bank", "acid arrow", "pyrotechnics as smoke", "hold person on a group",
    "charm monster on one", "emotion of courage", "emotion of fear", "emotion of hope", "chill fire shield",
    "ice storm of sleet", "wall of fire as a ring", "hold monster on a group",
    "otiluke's freezing sphere as a ray", "power word kill on a group",
}  # fmt: skip


def test_the_book_has_312_spells():
    assert len(set(SPELLS)) == len(SPELLS)
    levels = Counter(BOOK.effects[name].level for name in set(SPELLS) - REVERSED - SECOND_FORMS)
    assert [levels[level] for level in range(1, 10)] == [45, 43, 36, 42, 40, 40, 26, 22, 18]


@pytest.mark.parametrize("level", range(1, 10))
def test_every_spell_can_be_cast_and_does_or_says_something(level):
    for name in (name for name in SPELLS if BOOK.effects[name].level == level):
        spell, session = BOOK.effects[name], cast(duel(), name)
        assert (f"Mira casts {name}" in said(session), warnings(session)) == (True, []), name
        assert spell.spell and (spell.time or spell.time_rounds), name
        acts = spell.needs_target or spell.conditions or spell.damage or spell.also or spell.dispels
        assert spell.note or acts or spell.zone or spell.summons or spell.if_failed, name
        steps(session, "wait 2")


@pytest.mark.parametrize("name", ["Power Word, Stun", "Darkness, 15' Radius", "Melf's Acid Arrow", "ESP"])
def test_a_name_is_found_as_the_book_writes_it(name):
    session = duel()
    assert session.ruleset.effect(session.encounter, name).name in SPELLS


@pytest.mark.parametrize(
    ("spell", "failed", "saved"),
    [
        ("burning hands", 3 + 20, 11),
        ("magic missile", 5 * 5, 25),
        ("shocking grasp", 8 + 12, 20),
        ("melf's acid arrow", 8, 8),
        ("flaming sphere", 8, 0),
        ("explosive runes", 24 + 6, 15),
        ("fireball", 60, 30),
        ("flame arrow", 24 + 6, 12 + 6),
        ("lightning bolt", 60, 30),
        ("melf's minute meteors", 4, 4),
        ("vampiric touch", 36, 36),
        ("evard's black tentacles", 8, 4),
        ("fire trap", 4 + 12, 8),
        ("ice storm", 30, 30),
        ("shout", 12, 6),
        ("cone of cold", 12 * 5, 30),
        ("chain lightning", 72, 36),
        ("otiluke's freezing sphere", 36, 18),
        ("otiluke's freezing sphere as a ray", 12 * 6, 0),
        ("delayed blast fireball", 10 * 7, 35),
        ("meteor swarm", 40, 20),
    ],
)
def test_damage(spell, failed, saved):
    assert [FULL - hp(cast(duel(), spell, save=die), "Orc") for die in (1, 20)] == [failed, saved]


@pytest.mark.parametrize(
    ("spell", "condition", "length", "avoidable"),
    [
        ("charm person", "charmed", None, True),
        ("color spray", "sleeping", 8, False),
        ("reduce", "reduced", 60, True),
        ("grease", "prone", None, True),
        ("hypnotism", "fascinated", 13, True),
        ("sleep", "sleeping", 60, False),
        ("spook", "frightened", None, True),
        ("taunt", "taunted", 1, True),
        ("blindness", "blinded", None, True),
        ("deafness", "deafened", None, True),
        ("glitterdust", "blinded", 5, True),
        ("glitterdust", "glittering", 4 + 12, False),
        ("hypnotic pattern", "fascinated", None, True),
        ("irritation", "itching", 3, True),
        ("pyrotechnics", "blinded", 5, True),
        ("ray of enfeeblement", "enfeebled", 12, True),
        ("scare", "shaken", 4 + 12, False),
        ("stinking cloud", "nauseated", 5, True),
        ("tasha's uncontrollable hideous laughter", "weak from laughing", 12, True),
        ("web", "webbed", 24 * TURN, True),
        ("hold person", "held", 24, True),
        ("hold person on a group", "held", 24, True),
        ("sepia snake sigil", "suspended", 16 * DAY, False),
        ("slow", "slowed", 15, True),
        ("charm monster", "charmed", None, True),
        ("charm monster on one", "charmed", None, True),
        ("confusion", "confused", 14, True),
        ("contagion", "sickened", None, True),
        ("emotion of fear", "frightened", 8, True),
        ("enervation", "enervated", 16 * HOUR, True),
        ("fear", "frightened", 12, True),
        ("fire charm", "fascinated", 24, True),
        ("fumble", "fumbling", 12, True),
        ("otiluke's resilient sphere", "encased", 12, True),
        ("phantasmal killer", "haunted", 12, False),
        ("bestow curse", "cursed", 12 * TURN, True),
        ("shout", "deafened", 12, True),
        ("chaos", "confused", 12, True),
        ("domination", "charmed", None, True),
        ("feeblemind", "feebleminded", None, True),
        ("hold monster", "held", 12, True),
        ("hold monster on a group", "held", 12, True),
        ("leomund's lamentable belaborment", "fascinated", 3, True),
        ("repulsion", "repelled", 6, False),
        ("flesh to stone", "petrified", None, True),
        ("bigby's grasping hand", "gripped", 12, False),
        ("prismatic spray", "blinded", 8, False),
        ("bigby's clenched fist", "pummeled", 12, False),
        ("mass charm", "charmed", None, True),
        ("maze", "banished", 20, False),
        ("otiluke's telekinetic sphere", "encased", 24, True),
        ("otto's irresistible dance", "dancing", 5, False),
        ("sink", "suspended", None, True),
        ("trap the soul", "banished", None, True),
        ("bigby's crushing hand", "crushed", 12, False),
        ("imprisonment", "banished", None, False),
        ("temporal stasis", "suspended", None, False),
        ("time stop", "stopped in time", 3, False),
        ("weird", "haunted", None, True),
    ],
)
def test_what_befalls_a_foe(spell, condition, length, avoidable):
    orc = {"saves": ["spell 10", "death 10"]}
    assert lasts(cast(duel(orc), spell), "Orc", condition) == length
    assert (condition not in one(cast(duel(orc), spell, save=20), "Orc").conditions) == avoidable


@pytest.mark.parametrize(
    ("spell", "taken", "condition", "length"),
    [
        ("hold undead", {"undead": "wight"}, "held", 4 + 12),
        ("control undead", {"undead": "wight"}, "charmed", 12 + 12),
        ("animal growth", {"kind": "animal"}, "overgrown", 12),
        ("shrink animal", {"kind": "animal"}, "reduced", 12),
        ("dismissal", {"kind": "fiend"}, "banished", None),
        ("banishment", {"kind": "elemental"}, "banished", None),
        ("charm plants", {"kind": "plant"}, "charmed", None),
        ("power word blind", {"hp": 99}, "blinded", 5),
        ("power word stun", {"hp": 30}, "stunned", 16),
        ("power word stun", {"hp": 60}, "stunned", 8),
        ("power word stun", {"hp": 90}, "stunned", 4),
    ],
)
def test_what_takes_only_some(spell, taken, condition, length):
    assert lasts(cast(duel(taken), spell), "Orc", condition) == length
    assert one(cast(duel(), spell), "Orc").conditions == ()


@pytest.mark.parametrize(
    ("spell", "condition", "length"),
    [
        ("armor", "mage-armored", None),
        ("chill touch", "chill-handed", 15),
        ("enlarge", "enlarged", 60),
        ("gaze reflection", "gaze-proof", 14),
        ("protection from evil", "protected from evil", 24),
        ("protection from good", "protected from good", 24),
        ("shield", "shielded", 60),
        ("blur", "blurred", 15),
        ("detect invisibility", "seeing the invisible", 60),
        ("invisibility", "invisible", DAY),
        ("mirror image", "mirrored", 36),
        ("strength", "strengthened", 12 * HOUR),
        ("feign death", "feigning death", HOUR + 12 * TURN),
        ("fly", "borne aloft", 18 * TURN),
        ("haste", "hasted", 15),
        ("infravision", "dark-sighted", 14 * HOUR),
        ("invisibility 10' radius", "invisible", DAY),
        ("protection from normal missiles", "missile-proof", 12 * TURN),
        ("wraithform", "insubstantial", 24),
        ("emotion of courage", "dauntless", None),
        ("emotion of hope", "hopeful", None),
        ("enchanted weapon", "magically armed", 60),
        ("fire shield", "warm-shielded", 14),
        ("chill fire shield", "chill-shielded", 14),
        ("improved invisibility", "invisible", 16),
        ("minor globe of invulnerability", "in a minor globe", 12),
        ("stoneskin", "stoneskinned", None),
        ("bigby's interposing hand", "behind a hand", 12),
        ("shadow door", "invisible", 12),
        ("antimagic shell", "in an antimagic shell", 12 * TURN),
        ("bigby's forceful hand", "behind a hand", 12),
        ("globe of invulnerability", "in a globe", 12),
        ("mislead", "invisible", 12),
        ("tenser's transformation", "battle-mad", 12),
        ("true seeing", "seeing the invisible", 12),
        ("mass invisibility", "invisible", DAY),
        ("mind blank", "mind-blanked", DAY),
        ("serten's spell immunity", "spell-hardened", 12 * TURN),
        ("foresight", "forewarned", 8 + 12),
    ],
)
def test_what_a_mage_casts_on_herself(spell, condition, length):
    assert lasts(cast(duel(), spell, "Mira"), "Mira", condition) == length


@pytest.mark.parametrize(
    ("spell", "shape", "size", "length", "stops"),
    [
        ("dancing lights", "circle", 10, 24, ""),
        ("grease", "square", 10, 15, ""),
        ("light", "circle", 20, 12 * TURN, ""),
        ("wall of fog", "line", 140, 8 + 12, "sight"),
        ("continual light", "circle", 60, None, ""),
        ("continual darkness", "circle", 60, None, "sight"),
        ("darkness 15' radius", "circle", 15, TURN + 12, "sight"),
        ("flaming sphere", "circle", 3, 12, ""),
        ("fog cloud", "line", 40, 16, "sight"),
        ("fog cloud as a bank", "line", 240, 16, "sight"),
        ("pyrotechnics as smoke", "square", 20, 12, "sight"),
        ("stinking cloud", "square", 20, 12, ""),
        ("summon swarm", "square", 10, None, ""),
        ("web", "square", 20, 24 * TURN, ""),
        ("protection from evil 10' radius", "circle", 10, 24, ""),
        ("protection from good 10' radius", "circle", 10, 24, ""),
        ("wind wall", "line", 120, 12, "missiles"),
        ("ice storm of sleet", "circle", 40, 12, "sight"),
        ("illusionary wall", "line", 10, None, "sight"),
        ("plant growth", "square", 120, None, ""),
        ("solid fog", "line", 240, 8 + 12, "sight"),
        ("wall of fire", "line", 240, 12, "sight"),
        ("wall of fire as a ring", "circle", 40, 12, "sight"),
        ("wall of ice", "line", 120, 12 * TURN, "feet sight missiles"),
        ("cloudkill", "line", 40, 12, ""),
        ("wall of force", "line", 120, TURN + 12, "feet missiles"),
        ("wall of iron", "line", 180 / 10, None, "feet sight missiles"),
        ("wall of stone", "line", 240 / 10, None, "feet sight missiles"),
        ("death fog", "line", 240, 4 + 12, "sight"),
        ("forcecage", "square", 5 + 20 + 5, 18 * TURN, "feet"),
        ("incendiary cloud", "square", 20, 10, "sight"),
        ("prismatic wall", "line", 48, 12 * TURN, "sight missiles"),
        ("prismatic sphere", "circle", 10, 12 * TURN, "sight missiles"),
    ],
)
def test_what_stays_on_the_ground(spell, shape, size, length, stops):
    (zone,) = cast(duel(), spell).encounter.here.zones
    assert (zone.area.shape, zone.area.size, zone.rounds) == (shape, size, length)
    assert " ".join(zone.traits.stops) == stops


@pytest.mark.parametrize(
    ("spell", "number", "length"),
    [
        ("mount", 1, 14 * HOUR),
        ("phantom steed", 1, 12 * HOUR),
        ("monster summoning i", 8, 14),
        ("monster summoning ii", 6, 15),
        ("monster summoning iii", 4, 16),
        ("monster summoning iv", 3, 17),
        ("monster summoning v", 3, 18),
        ("monster summoning vi", 3, 19),
        ("monster summoning vii", 2, 20),
        ("animate dead", 12, None),
        ("conjure elemental", 1, 12 * TURN),
        ("summon shadow", 4, 13),
        ("conjure animals", 24 // 3, 12),
        ("invisible stalker", 1, None),
    ],
)
def test_what_is_summoned(spell, number, length):
    session = cast(duel(), spell)
    come = session.encounter.creatures[2:]
    assert [each.side for each in come] == ["party"] * number
    assert lasts(session, come[0].name, "summoned") == length if length else not come[0].conditions


@pytest.mark.parametrize(
    ("spell", "orc", "save", "dies"),
    [
        ("cloudkill", {"hd": "4"}, 20, True),
        ("cloudkill", {"hd": "4+1"}, 14, True),  # a warrior of level 5 needs 11, and this is at −4
        ("cloudkill", {"hd": "4+1"}, 15, False),
        ("cloudkill", {"hd": "6"}, 10, True),
        ("cloudkill", {"hd": "6"}, 11, False),
        ("cloudkill", {"hd": "6+1"}, 1, False),
        ("cloudkill", {"undead": "zombie"}, 1, False),
        ("death spell", {"hd": "8+3"}, 20, True),
        ("death spell", {"hd": "9"}, 1, False),
        ("disintegrate", {}, 1, True),
        ("disintegrate", {}, 20, False),
        ("finger of death", {}, 1, True),
        ("finger of death", {}, 20, False),
        ("power word kill", {"hp": 60}, 20, True),
        ("power word kill", {"hp": 61}, 1, False),
        ("power word kill on a group", {"hp": 10}, 20, True),
        ("power word kill on a group", {"hp": 11}, 1, False),
    ],
)
def test_what_kills(spell, orc, save, dies):
    assert (one(cast(duel(orc), spell, save=save), "Orc").status == "dead") == dies


@pytest.mark.parametrize(
    ("spell", "orc", "harder"),
    [
        ("armor", {}, 10 - 6),
        ("shield", {}, 10 - 4),
        ("blur", {}, 2),
        ("protection from evil", {"evil": True}, 2),
        ("protection from evil", {}, 0),
        ("protection from good", {}, 2),
        ("protection from good", {"evil": True}, 0),
        ("improved invisibility", {}, 4),
        ("tenser's transformation", {}, 4),
        ("foresight", {}, 2),
    ],
)
def test_how_much_harder_the_mage_is_to_hit(spell, orc, harder):
    assert ruling(cast(duel(orc), spell, "Mira"), "Orc", "Mira").needs == 10 + harder


@pytest.mark.parametrize(
    ("spell", "worse"),
    [("ray of enfeeblement", 2), ("scare", 1), ("contagion", 2), ("bestow curse", 4), ("enervation", 3)],
)
def test_how_much_worse_the_orc_fights(spell, worse):
    assert ruling(cast(duel(), spell), "Orc", "Mira").needs == 10 + worse


def test_shield_is_better_against_missiles_and_stops_magic_ones():
    session = steps(cast(duel(), "shield", "Mira"), "move Orc 22.5,2.5", "cast Orc 'magic missile' Mira")
    assert [ruling(session, "Orc", "Mira", arm).needs for arm in ("dart", "short bow")] == [20 - 2, 20 - 3]
    assert hp(session, "Mira") == FULL


def test_only_an_enchanted_missile_passes_the_protection():
    archer = {"weapons": ["dart", "dart +1"]}
    session = steps(cast(duel(archer), "protection from normal missiles", "Mira"), "move Orc 22.5,2.5")
    assert [ruling(session, "Orc", "Mira", arm).possible for arm in archer["weapons"]] == [False, True]


def test_the_conjured_cannot_touch_one_protected_from_evil():
    imp = foe("Imp", [2.5, 7.5], hd="2", kind="fiend", attacks=["sting 1d4"])
    assert not ruling(cast(duel({}, {}, imp), "protection from evil", "Mira"), "Imp", "Mira").possible


@pytest.mark.parametrize(("spell", "uses"), [("mirror image", 4 + 4), ("stoneskin", 4 + 6)])
def test_the_strength_of_a_ward(spell, uses):
    assert [timer.uses for timer in one(cast(duel(), spell, "Mira"), "Mira").timers] == [uses]


def test_a_minor_globe_stops_the_third_level_and_not_the_fourth():
    session = cast(duel({"hd": "7"}), "minor globe of invulnerability", "Mira")
    steps(session, "move Orc 42.5,2.5", "cast Orc fireball Mira", "cast Orc web Mira")
    assert (hp(session, "Mira"), one(session, "Mira").conditions) == (FULL, ("in a minor globe",))
    favoured(session, 'cast Orc "ice storm" Mira')
    assert hp(session, "Mira") == FULL - 30


@pytest.mark.parametrize(("race", "chance"), [("elf", 90), ("half-elf", 30)])
@pytest.mark.parametrize("spell", ["sleep", '"charm person"'])
def test_elves_resist_sleep_and_charm(race, chance, spell):
    asked = favoured(duel({"race": race}), f"cast Mira {spell} Orc")
    assert any(f"sleep and charm: {chance} or less" in question.prompt for question in asked)


@pytest.mark.parametrize(
    ("spell", "remedy"),
    [
        ("blindness", "dispel magic"),
        ("bestow curse", "remove curse"),
        ("flesh to stone", "stone to flesh"),
        ("temporal stasis", "temporal reinstatement"),
        ("imprisonment", "freedom"),
    ],
)
def test_what_undoes_what(spell, remedy):
    assert one(cast(cast(duel(), spell), remedy), "Orc").conditions == ()


def test_fire_frees_the_webbed():
    session = cast(cast(duel(), "web"), "burning hands")
    assert "webbed" not in one(session, "Orc").conditions


def test_the_confused_roll_as_each_round_ends():
    session = cast(duel(), "confusion", "37.5,2.5")
    rounds(session, 2)
    assert said(session).count("Confusion (Orc)") == 2


def test_a_dimension_door_reaches_30_yards_a_level():
    session = steps(duel({}, {"level": 1}), 'cast Mira "dimension door" 2.5,97.5')
    assert one(session, "Mira").at == (2.5, 2.5)
    assert one(steps(session, 'cast Mira "dimension door" 2.5,92.5'), "Mira").at == (2.5, 92.5)


@pytest.mark.parametrize(
    ("spell", "level", "time"),
    [("hold person", 2, 5), ("dispel magic", 3, 6), ("continual light", 3, 6), ("wall of fire", 5, 8)],
)
def test_a_priest_has_figures_of_its_own(spell, level, time):
    priests = BOOK.effects[spell].for_group("priest")
    assert (priests.level, priests.time) == (level, time)


@pytest.mark.parametrize(
    ("hd", "level", "condition", "length", "avoidable"),
    [
        ("1+1", 1, "sleeping", 8, False),
        ("2", 1, "blinded", 4, True),
        ("3+1", 1, "blinded", 4, True),
        ("4+1", 1, "stunned", 1, True),
        ("5", 9, "sleeping", 8, False),
        ("6", 9, "sleeping", 8, True),
    ],
)
def test_color_spray_goes_by_the_casters_level(hd, level, condition, length, avoidable):
    failed, saved = (cast(duel({"hd": hd}, {"level": level}), "color spray", save=die) for die in (1, 20))
    assert (one(failed, "Orc").conditions, lasts(failed, "Orc", condition)) == ((condition,), length)
    assert (not one(saved, "Orc").conditions, "not affected" in said(failed)) == (avoidable, False)


@pytest.mark.parametrize(("points", "dice"), [(30, "4d4"), (31, "2d4"), (60, "2d4"), (61, "1d4")])
def test_a_power_word_stuns_by_one_roll(points, dice):
    asked = favoured(duel({"hp": points}), 'cast Mira "power word stun" Orc')
    assert [str(question.dice) for question in asked] == [dice]


def test_chain_lightning_loses_a_die_at_each_leap_and_can_come_back():
    gnolls = (foe(name, [x, 2.5], hd="2", hp=FULL) for name, x in (("Near", 62.5), ("Far", 72.5)))
    session = cast(duel({}, {}, *gnolls), "chain lightning", "Near")
    assert [FULL - left for left in hp(session, "Near", "Far", "Orc", "Mira")] == [72, 66, 60, 54]


def test_chain_lightning_ends_with_its_range():
    gnoll = foe("Gnoll", [2.5, 72.5], hd="2", hp=FULL)
    session = cast(duel({}, {"level": 1}, gnoll), "chain lightning", "Gnoll")
    assert hp(session, "Gnoll", "Orc", "Mira") == [FULL - 6, FULL, FULL]
    session = cast(duel({}, {"level": 2}, foe("Gnoll", [2.5, 82.5], hd="2")), "chain lightning", "Gnoll")
    assert hp(session, "Orc", "Mira") == [FULL, FULL]  # 80 ft out and 80 ft back is more than 150


def test_a_fire_shield_repays_each_blow():
    session = steps(cast(duel(), "fire shield", "Mira"), "attack Orc Mira roll=20 damage=3")
    assert hp(session, "Mira", "Orc") == [FULL - 3, FULL - 3]
