"""The spells of Swords & Wizardry. Ann is of level 12, and the figures are the published ones."""

import pytest

from mapapp.play.session import Session, State
from tests.dice import hp, one, said, steps, typed
from tests.fights import foe, ruling
from tests.rules.spells.classic import (
    DAY,
    HP,
    TURN,
    answered,
    by_level,
    cast,
    lasting,
    meeting,
    spells_of,
    zone_of,
)

GAME = "swords-wizardry"
MAGE, CLERIC, DRUID = "magic-user", "cleric", "druid"
CASTERS = [MAGE, CLERIC, DRUID]
REVERSED = {
    "cause light wounds",
    "cause serious wounds",
    "cause disease",
    "curse",
    "darkness",
    "continual darkness",
    "protection from good",
    "protection from good 10' radius",
    "destruction",
    "flesh to stone",
    "transmute mud to rock",
}
TOUCHES = {"cause disease", "destruction"}
ANIMAL, PLANT = {"kind": "animal"}, {"kind": "plant"}
SUBJECTS = {
    **dict.fromkeys(["snake charm", "animal growth", "hold animal", "hold animal on a group"], ANIMAL),
    **dict.fromkeys(["hold plant", "hold plant on a group", "charm plants"], PLANT),
    "feeblemind": {"class_": MAGE},
    "power word stun": {"hp": 35},
    "power word blind": {"hp": 40},
}
MISSILES = [(1, 1), (4, 1), (5, 3), (9, 3), (10, 5), (15, 7)]
CONFUSED = [("3+1", False), ("4", True)]
HARM = [
    (CLERIC, "cause light wounds", 6 + 1),
    (CLERIC, "cause serious wounds", 12 + 2),
    (DRUID, "call lightning", 8 * 6 + 12),
    (MAGE, "fireball", 12 * 6),
    (MAGE, "delayed blast fireball", 12 * 6),
    (MAGE, "lightning bolt", 12 * 6),
    (MAGE, "ice storm", 30),
    (MAGE, "explosive runes", 4 * 6),
    (MAGE, "meteor swarm", 10 * 6),
    (MAGE, "reverse gravity", 3 * 6),
    (DRUID, "fire storm", 6),
    (MAGE, "magic missile (three)", 3 * 5),
    (MAGE, "magic missile (five)", 5 * 5),
]
CONDITIONS = [
    (CLERIC, "bless", "Bob", "blessed", 6 * TURN),
    (CLERIC, "curse", "Orc", "ill-starred", 6 * TURN),
    (CLERIC, "cause disease", "Orc", "diseased", None),
    (CLERIC, "prayer", "Orc", "disfavored", 1),
    (CLERIC, "protection from evil", "Ann", "protected from evil", 12 * TURN),
    (CLERIC, "protection from good", "Ann", "protected from good", 12 * TURN),
    (MAGE, "protection from evil", "Ann", "protected from evil", 6 * TURN),
    (CLERIC, "hold person", "Orc", "held", 9 * TURN),
    (MAGE, "hold person", "Orc", "held", 18 * TURN),
    (CLERIC, "hold person on a group", "Orc", "held", 9 * TURN),
    (MAGE, "hold monster", "Orc", "held", 18 * TURN),
    (MAGE, "hold monster on a group", "Orc", "held", 18 * TURN),
    (DRUID, "hold animal", "Orc", "held", 18 * TURN),
    (DRUID, "hold animal on a group", "Orc", "held", 18 * TURN),
    (DRUID, "hold plant", "Orc", "held", 18 * TURN),
    (DRUID, "hold plant on a group", "Orc", "held", 18 * TURN),
    (CLERIC, "snake charm", "Orc", "charmed", 6 * TURN),
    (DRUID, "animal growth", "Orc", "overgrown", 12 * TURN),
    (DRUID, "faerie fire", "Orc", "limned", 6 * TURN),
    (DRUID, "protection from fire", "Bob", "fire-warded", 15 * TURN),
    (DRUID, "protection from lightning", "Bob", "lightning-warded", 18 * TURN),
    (CLERIC, "insect plague", "Orc", "frightened", TURN),
    (CLERIC, "quest", "Orc", "compelled", None),
    (MAGE, "geas", "Orc", "compelled", None),
    (MAGE, "suggestion", "Orc", "compelled", 7 * DAY),
    (MAGE, "charm person", "Orc", "charmed", None),
    (MAGE, "charm monster", "Orc", "charmed", None),
    (MAGE, "charm monster on a group", "Orc", "charmed", None),
    (MAGE, "charm plants", "Orc", "charmed", None),
    (MAGE, "mass charm", "Orc", "charmed", None),
    (MAGE, "shield", "Ann", "shielded", 2 * TURN),
    (MAGE, "sleep", "Orc", "sleeping", 6 * TURN),
    (MAGE, "strength", "Bob", "strengthened", 48 * TURN),
    (MAGE, "detect invisibility", "Ann", "seeing the invisible", 6 * TURN),
    (MAGE, "invisibility", "Bob", "invisible", None),
    (MAGE, "invisibility 10' radius", "Bob", "invisible", None),
    (MAGE, "mass invisibility", "Bob", "invisible", None),
    (MAGE, "mirror image", "Ann", "mirrored", 6 * TURN),
    (MAGE, "phantasmal force", "Orc", "deluded", None),
    (MAGE, "web", "Orc", "webbed", 4 * TURN),
    (MAGE, "fly", "Bob", "borne aloft", 18 * TURN),
    (MAGE, "haste", "Bob", "hasted", 3 * TURN),
    (MAGE, "slow", "Orc", "slowed", 3 * TURN),
    (MAGE, "infravision", "Bob", "dark-sighted", DAY),
    (MAGE, "protection from normal missiles", "Ann", "missile-proof", 12 * TURN),
    (MAGE, "confusion", "Orc", "confused", 12 * TURN),
    (MAGE, "fear", "Orc", "frightened", 6 * TURN),
    (MAGE, "polymorph other", "Orc", "polymorphed", None),
    (MAGE, "polymorph self", "Ann", "polymorphed", 6 * TURN),
    (MAGE, "shape change", "Ann", "polymorphed", (6 + 10 + 12) * TURN),
    (MAGE, "feeblemind", "Orc", "feebleminded", None),
    (MAGE, "flesh to stone", "Orc", "petrified", None),
    (MAGE, "maze", "Orc", "banished", 8),
    (MAGE, "power word stun", "Orc", "stunned", 12 * TURN),
    (MAGE, "power word blind", "Orc", "blinded", 8 * DAY),
]
ZONES = [
    (CLERIC, "light", "circle", 20, 12 * TURN),
    (MAGE, "light", "circle", 20, 18 * TURN),
    (CLERIC, "darkness", "circle", 20, 12 * TURN),
    (MAGE, "darkness 15' radius", "circle", 15, 6 * TURN),
    (MAGE, "continual light", "circle", 120, None),
    (CLERIC, "continual darkness", "circle", 120, None),
    (CLERIC, "silence 15' radius", "circle", 15, 12 * TURN),
    (CLERIC, "protection from evil 10' radius", "circle", 10, 6 * TURN),
    (CLERIC, "protection from good 10' radius", "circle", 10, 6 * TURN),
    (CLERIC, "insect plague", "square", 20, DAY),
    (CLERIC, "blade barrier", "circle", 15, 12 * TURN),
    (DRUID, "obscurement", "circle", 20 + 12 * 10, 12 * TURN),
    (DRUID, "pyrotechnics", "square", 20, 6 * TURN),
    (DRUID, "produce fire", "square", 10, TURN),
    (DRUID, "fire storm", "square", 30, TURN),
    (DRUID, "anti-plant shell", "circle", 10, 12 * TURN),
    (DRUID, "anti-animal shell", "circle", 10, 12 * TURN),
    (DRUID, "creeping doom", "circle", 10, None),
    (MAGE, "web", "line", 20, 48 * TURN),
    (MAGE, "plant growth", "square", round(300**0.5), None),
    (MAGE, "transmute rock to mud", "square", 300, 18 * DAY),
    (MAGE, "wall of fire", "line", 60, None),
    (MAGE, "wall of fire as a ring", "circle", 15, None),
    (MAGE, "wall of ice", "line", 60, None),
    (MAGE, "wall of ice as a ring", "circle", 15, None),
    (MAGE, "wall of stone", "line", 100, None),
    (MAGE, "wall of iron", "line", 50, 12 * TURN),
    (MAGE, "cloudkill", "circle", 15, 6 * TURN),
    (MAGE, "antimagic shell", "circle", 10, 12 * TURN),
    (MAGE, "prismatic sphere", "circle", 10, 6 * TURN),
    (MAGE, "time stop", "circle", 15, 5),
]
SUMMONINGS = [
    (CLERIC, "sticks to snakes", 16, "1", 6 * TURN),
    (CLERIC, "animate object", 1, "8", 6 * TURN),
    (CLERIC, "conjure animals", 3, "5+2", 6 * TURN),
    (CLERIC, "aerial servant", 1, "16", None),
    (DRUID, "animal summoning i", 3, "5+2", 6 * TURN),
    (DRUID, "animal summoning ii", 6, "5+2", 12 * TURN),
    (DRUID, "animal summoning iii", 12, "5+2", 24 * TURN),
    (DRUID, "animate rock", 1, "8", 6 * TURN),
    (DRUID, "conjure fire elemental", 1, "16", None),
    (DRUID, "conjure earth elemental", 1, "16", None),
    (MAGE, "conjure elemental", 1, "16", None),
    (MAGE, "invisible stalker", 1, "8", None),
    (MAGE, "monster summoning i", 3, "1", 6),
    (MAGE, "monster summoning ii", 2, "2", 6),
    (MAGE, "monster summoning iii", 4, "3+1", 6),
    (MAGE, "monster summoning iv", 1, "4+1", 6),
    (MAGE, "monster summoning v", 1, "6+3", 6),
    (MAGE, "monster summoning vi", 1, "8+2", 6),
    (MAGE, "monster summoning vii", 1, "9", 6),
]
DEATHS = [
    (MAGE, "death spell", {"hd": "6+3"}, {"hd": "7"}),
    (MAGE, "disintegrate", {"hd": "20"}, None),
    (MAGE, "power word kill", {"hp": 50}, {"hp": 51}),
    (CLERIC, "finger of death", {}, {"undead": "zombie"}),
    (CLERIC, "destruction", {}, {"undead": "zombie"}),
    (CLERIC, "holy word", {"hd": "4+1"}, {"hd": "5"}),
]
CURES = [
    (CLERIC, "cure disease", "diseased"),
    (CLERIC, "remove curse", "cursed"),
    (CLERIC, "neutralize poison", "poisoned"),
    (MAGE, "stone to flesh", "petrified"),
]


def test_the_count_by_class_and_level():
    assert by_level(GAME, CLERIC, REVERSED) == [6, 6, 6, 6, 7, 6, 10]
    assert by_level(GAME, DRUID, REVERSED) == [6, 8, 8, 10, 10, 8, 8]
    assert by_level(GAME, MAGE, REVERSED) == [10, 16, 18, 16, 16, 17, 10, 8, 10]
    assert spells_of(GAME, "monk") == {}


@pytest.mark.parametrize(("caster", "level", "reach"), [(CLERIC, 2, 180), (MAGE, 3, 120)])
def test_hold_person_by_class(caster, level, reach):
    spell = spells_of(GAME, caster)["hold person"]
    assert (spell.level, spell.range) == (level, reach)


@pytest.mark.parametrize(
    ("hd", "dice", "asleep"),
    [("1+1", ["4d4"], 16), ("2+2", ["2d6"], 12), ("3", ["1d6"], 6), ("4+1", [], 1), ("5", [], 0)],
)
def test_sleep_counts_its_victims_by_their_hit_dice(hd, dice, asleep):
    places = [
        [82.5 + 5 * x, 52.5 + 5 * y] for x in range(-2, 3) for y in range(-2, 3) if 0 < x * x + y * y < 8
    ]
    crowd = [foe(f"Gob {number}", at, hd=hd) for number, at in enumerate(places)]
    session = meeting(GAME, gap=30, hd=hd, others=crowd)
    assert cast(session, "sleep") == dice
    assert sum("sleeping" in each.conditions for each in session.encounter.creatures) == asleep


def test_lightning_starts_where_it_is_aimed():
    session = meeting(GAME, gap=40, others=[foe("Gob", [72.5, 52.5], hd="1", hp=HP)])
    answered(session, 'cast Ann "lightning bolt" 85,52.5')
    assert hp(session, "Gob", "Orc") == [HP, HP - 72]


@pytest.mark.parametrize(
    ("hd", "left"),
    [
        ("5", {"stunned": 20 * TURN}),
        ("8+2", {"stunned": 20 * TURN}),
        ("12", {"deafened": 6 * TURN}),
        ("13", {}),
    ],
)
def test_a_holy_word_by_hit_dice(hd, left):
    session = meeting(GAME, CLERIC, hd=hd)
    cast(session, "holy word")
    assert (lasting(session, "Orc"), one(session, "Bob").status) == (left, "ok")


def test_metal_heats_and_cools():
    session, lost = meeting(GAME, DRUID, gap=30), []
    cast(session, "heat metal")
    for _ in range(6):
        before = hp(session, "Orc")
        answered(session, "wait 1")
        lost.append(before - hp(session, "Orc"))
    assert lost == [4, 5, 5, 5, 4, 0]


@pytest.mark.parametrize(("level", "needs"), [(9, 17 + 1), (10, 17 + 2)])
def test_a_prayer_worsens_saves(level, needs):
    session = meeting(GAME, CLERIC, level=level, gap=30)
    cast(session, "prayer")
    assert f"needs {needs}" in typed(session, "cast Ann quest Orc", 20)[0].prompt


def test_a_blade_barrier_cuts_one_who_crosses():
    session = meeting(GAME, CLERIC, gap=30)
    cast(session, "blade barrier", "Ann")
    answered(session, "move Orc 57.5,52.5")
    assert hp(session, "Orc", "Ann", "Bob") == [HP - 70, HP, HP]


@pytest.mark.parametrize(("die", "status"), [(1, "dead"), (2, "ok")])
def test_an_earthquake_swallows_one_in_six(die, status):
    session = meeting(GAME, CLERIC, gap=40)
    typed(session, "cast Ann earthquake Orc", die)
    assert one(session, "Orc").status == status


@pytest.mark.parametrize(("caster", "spell", "damage"), HARM)
def test_damage(caster, spell, damage):
    session = meeting(GAME, caster, gap=5 if spell.startswith("cause") else 30)
    cast(session, spell)
    assert hp(session, "Orc") == HP - damage


@pytest.mark.parametrize(("spell", "points"), [("cure light wounds", 7), ("cure serious wounds", 14)])
def test_healing(spell, points):
    session = steps(meeting(GAME, "cleric", gap=40), "damage Bob 20")
    cast(session, spell, "Bob")
    assert hp(session, "Bob") == HP - 20 + points


@pytest.mark.parametrize(("caster", "spell", "whom", "condition", "rounds"), CONDITIONS)
def test_conditions(caster, spell, whom, condition, rounds):
    sheet = SUBJECTS.get(spell, {})
    session = meeting(GAME, caster, gap=5 if spell in TOUCHES else 30, **sheet)
    cast(session, spell, whom)
    assert lasting(session, whom) == {condition: rounds}


@pytest.mark.parametrize(("caster", "spell", "shape", "size", "rounds"), ZONES)
def test_zones(caster, spell, shape, size, rounds):
    session = meeting(GAME, caster, gap=40)
    cast(session, spell, "72.5,52.5")
    assert zone_of(session) == (shape, size, rounds)


@pytest.mark.parametrize(("caster", "spell", "number", "hd", "rounds"), SUMMONINGS)
def test_summonings(caster, spell, number, hd, rounds):
    session = meeting(GAME, caster, gap=40)
    cast(session, spell, "62.5,32.5")
    come = session.encounter.creatures[3:]
    assert [(one.side, one.sheet.hd) for one in come] == [("party", hd)] * number
    assert lasting(session, come[0].name).get("summoned") == rounds


@pytest.mark.parametrize(("caster", "spell", "slain", "spared"), DEATHS)
def test_whom_a_spell_slays(caster, spell, slain, spared):
    for sheet, status in ((slain, "dead"), (spared, "ok")):
        if sheet is not None:
            session = meeting(GAME, caster, gap=5 if spell in TOUCHES else 35, **sheet)
            cast(session, spell)
            assert one(session, "Orc").status == status


@pytest.mark.parametrize(("caster", "spell", "condition"), CURES)
def test_cures(caster, spell, condition):
    session = steps(meeting(GAME, caster, gap=40), f"condition Bob {condition}")
    cast(session, spell, "Bob")
    assert lasting(session, "Bob") == {}


@pytest.mark.parametrize("spell", ["dimension door", "teleport"])
def test_a_leap(spell):
    session = meeting(GAME)
    cast(session, spell, "12.5,12.5")
    assert one(session, "Ann").at == (12.5, 12.5)


def test_the_dead_are_raised():
    session = steps(meeting(GAME, "cleric", gap=40), "damage Bob 250")
    typed(session, 'cast Ann "raise dead" Bob', 1)  # the roll to survive it
    assert one(session, "Bob").status == "ok"


@pytest.mark.parametrize(("level", "missiles"), MISSILES)
def test_magic_missile_grows_with_level(level, missiles):
    session = meeting(GAME, level=level, gap=30)
    assert cast(session, "magic missile") == [f"{missiles}d4"]
    assert hp(session, "Orc") == HP - missiles * (4 + 1)


def test_one_who_is_held_alone_saves_at_two_worse():
    def needs(spell, *dice, others=()):
        questions = typed(meeting(GAME, gap=30, others=others), f'cast Ann "{spell}" Orc', *dice)
        return questions[-1].prompt

    gob = foe("Gob", [82.5, 57.5], hd="1")
    assert "needs 19" in needs("hold person", 1)
    assert "needs 19" in needs("hold person on a group", 4, 1)
    assert "needs 17" in needs("hold person on a group", 2, 1, 1, others=[gob])


@pytest.mark.parametrize(
    ("spell", "weapon", "orc", "worse"),
    [
        ("shield", "dagger", {}, 9 - 4),
        ("shield", "short bow", {}, 9 - 2),
        ("protection from evil", "dagger", {"evil": True}, 1),
        ("protection from evil", "dagger", {}, 0),
        ("protection from evil 10' radius", "dagger", {"evil": True}, 1),
    ],
)
def test_wards_make_the_caster_harder_to_hit(spell, weapon, orc, worse):
    session = meeting(GAME, gap=5 if weapon == "dagger" else 30, attacks=[], weapons=[weapon], **orc)
    before = ruling(session, "Orc", "Ann").needs
    cast(session, spell, "Ann")
    assert ruling(session, "Orc", "Ann").needs == before + worse


@pytest.mark.parametrize(
    ("spell", "orc", "possible"),
    [
        ("protection from evil", {"gap": 5, "kind": "elemental"}, False),
        ("protection from normal missiles", {"gap": 30, "attacks": [], "weapons": ["short bow"]}, False),
        ("protection from normal missiles", {"gap": 30, "attacks": [], "weapons": ["short bow +1"]}, True),
        ("protection from normal missiles", {"gap": 30, "attacks": [], "weapons": ["boulder"]}, True),
    ],
)
def test_wards_that_bar_an_attack(spell, orc, possible):
    session = meeting(GAME, **orc)
    cast(session, spell, "Ann")
    assert ruling(session, "Orc", "Ann").possible == possible


def test_invisibility_ends_with_an_attack():
    session = meeting(GAME, gap=5)
    cast(session, "invisibility", "Ann")
    assert lasting(steps(session, "attack Ann Orc roll=5 force=yes"), "Ann") == {}


@pytest.mark.parametrize(("orc", "damage"), [({}, 6), ({"undead": "wight"}, 12)])
def test_a_wall_of_fire_burns_the_undead_doubly(orc, damage):
    session = meeting(GAME, gap=30, hd="4", **orc)
    cast(session, "wall of fire", "72.5,30 to=72.5,80")
    answered(session, "move Orc 67.5,52.5")
    assert hp(session, "Orc") == HP - damage


def test_fire_frees_one_from_a_web_and_burns_it():
    session = meeting(GAME, level=1, gap=30)
    cast(session, "web")
    cast(session, "fireball")
    assert (hp(session, "Orc"), lasting(session, "Orc")) == (HP - 6 - 6, {})


@pytest.mark.parametrize(("hd", "status"), [("4+3", "dead"), ("5", "ok")])
def test_cloudkill_slays_those_under_five_hit_dice(hd, status):
    session = meeting(GAME, gap=30, hd=hd)
    cast(session, "cloudkill")
    answered(session, "wait 1")
    assert one(session, "Orc").status == status


@pytest.mark.parametrize(("hd", "saves"), CONFUSED)
def test_only_the_strong_save_against_confusion(hd, saves):
    session = meeting(GAME, gap=30, hd=hd)
    typed(session, "cast Ann confusion Orc", 6, *[20] * saves)
    assert ("confused" in lasting(session, "Orc")) != saves


def test_the_chance_to_dispel():
    mage = foe("Mage", [92.5, 52.5], class_="magic-user", level=12)
    session = steps(meeting(GAME, level=6, gap=30, others=[mage]), "cast Mage shield")
    assert "50 or less" in typed(session, 'cast Ann "dispel magic" Mage', 50)[0].prompt
    assert lasting(session, "Mage") == {}


@pytest.mark.parametrize("caster", CASTERS)
def test_every_spell_is_cast_and_runs_its_first_rounds(caster):
    start = meeting(GAME, caster, level=18, gap=5)
    for name in spells_of(GAME, caster):
        session = Session(start.ruleset, State(start.encounter, 1))
        steps(session, f'cast Ann "{name}" Orc force=yes', "wait 2")
        assert f"Ann casts {name}" in said(session)


@pytest.mark.parametrize(("left", "turns"), [(35, 12), (36, 6), (70, 6), (71, 0)])
def test_a_power_word_stuns_the_weak_for_longer(left, turns):
    session = meeting(GAME, gap=30, hp=left)
    cast(session, "power word stun")
    assert lasting(session, "Orc").get("stunned", 0) == turns * TURN
    assert said(session).count("is not affected") == (not turns)


def test_blindness_outlasts_the_fight():
    session = meeting(GAME, gap=30, hp=41)
    cast(session, "power word blind")
    assert lasting(steps(session, "end"), "Orc") == {"blinded": 4 * DAY}


def test_the_dead_are_animated_by_the_levels_above_eight():
    assert cast(meeting(GAME, level=10), "animate dead", "62.5,32.5") == ["2d6"]


@pytest.mark.parametrize(("immune", "line"), [([], "The sleep takes up to 6."), (["sleep"], "by sleep")])
def test_a_row_of_sleep_is_still_sleep(immune, line):
    session = meeting(GAME, gap=30, hd="3", immune=immune)
    cast(session, "sleep")
    assert line in said(session)
    assert said(session).count("is not affected") == len(immune)
    assert ("sleeping" in lasting(session, "Orc")) != bool(immune)
