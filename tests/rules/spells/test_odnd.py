"""The spells of OD&D. Ann is of level 12, and the figures are worked out from the published spells."""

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

GAME = "odnd"
MAGE, CLERIC = "magic-user", "cleric"
CASTERS = [MAGE, CLERIC]
REVERSED = {
    "cause light wounds",
    "cause serious wounds",
    "cause fear",
    "cause disease",
    "blight",
    "bestow curse",
    "darkness",
    "continual darkness",
    "finger of death",
    "remove quest",
    "remove geas",
    "flesh to stone",
    "transmute mud to rock",
}
TOUCHES = {"bestow curse"}
SUBJECTS = {
    "snake charm": {"kind": "animal"},
    "animal growth": {"kind": "animal"},
    "feeblemind": {"class_": "elf", "hd": "1"},
    "power word stun": {"hp": 35},
}
MISSILES = [(1, 1), (5, 1), (6, 3), (10, 3), (11, 5), (16, 7)]
CONFUSED = [("2", False), ("2+1", True)]
HARM = [
    (CLERIC, "cause light wounds", 6 + 1),
    (CLERIC, "cause serious wounds", 12 + 2),
    (MAGE, "fireball", 12 * 6),
    (MAGE, "lightning bolt", 12 * 6),
    (MAGE, "ice storm", 30),
    (MAGE, "magic missile (three)", 3 * 7),
    (MAGE, "magic missile (five)", 5 * 7),
]
CONDITIONS = [
    (CLERIC, "bless", "Bob", "blessed", 6 * TURN),
    (CLERIC, "blight", "Orc", "ill-starred", 6 * TURN),
    (CLERIC, "cause fear", "Orc", "frightened", 2 * TURN),
    (CLERIC, "cause disease", "Orc", "diseased", 24 * DAY),
    (CLERIC, "bestow curse", "Orc", "cursed", None),
    (CLERIC, "resist cold", "Bob", "resisting cold", 6 * TURN),
    (CLERIC, "resist fire", "Bob", "resisting fire", 2 * TURN),
    (CLERIC, "striking", "Bob", "striking", TURN),
    (CLERIC, "protection from evil", "Ann", "protected from evil", 12 * TURN),
    (MAGE, "protection from evil", "Ann", "protected from evil", 6 * TURN),
    (CLERIC, "hold person", "Orc", "held", 9 * TURN),
    (MAGE, "hold person", "Orc", "held", 12 * TURN),
    ("elf", "hold person", "Orc", "held", 12 * TURN),
    (CLERIC, "hold person on a group", "Orc", "held", 9 * TURN),
    (MAGE, "hold monster", "Orc", "held", 18 * TURN),
    (MAGE, "hold monster on a group", "Orc", "held", 18 * TURN),
    (CLERIC, "light on the eyes", "Orc", "blinded", 12 * TURN),
    (MAGE, "light on the eyes", "Orc", "blinded", 18 * TURN),
    (MAGE, "continual light on the eyes", "Orc", "blinded", None),
    (CLERIC, "snake charm", "Orc", "charmed", 5),
    (CLERIC, "animal growth", "Orc", "overgrown", 12 * TURN),
    (CLERIC, "insect plague", "Orc", "frightened", TURN),
    (CLERIC, "quest", "Orc", "compelled", None),
    (MAGE, "geas", "Orc", "compelled", None),
    (MAGE, "charm person", "Orc", "charmed", None),
    (MAGE, "charm monster", "Orc", "charmed", None),
    (MAGE, "charm monster on a group", "Orc", "charmed", None),
    (MAGE, "shield", "Ann", "shielded", 2 * TURN),
    (MAGE, "sleep", "Orc", "sleeping", 16 * TURN),
    (MAGE, "detect invisibility", "Ann", "seeing the invisible", 6 * TURN),
    (MAGE, "invisibility", "Bob", "invisible", None),
    (MAGE, "invisibility 10' radius", "Bob", "invisible", None),
    (MAGE, "mirror image", "Ann", "mirrored", 6 * TURN),
    (MAGE, "phantasmal force", "Orc", "deluded", None),
    (MAGE, "web", "Orc", "webbed", 8 * TURN),
    (MAGE, "fly", "Bob", "borne aloft", 18 * TURN),
    (MAGE, "haste", "Bob", "hasted", 3 * TURN),
    (MAGE, "slow", "Orc", "slowed", 3 * TURN),
    (MAGE, "infravision", "Bob", "dark-sighted", DAY),
    (MAGE, "protection from normal missiles", "Bob", "missile-proof", 12 * TURN),
    (MAGE, "confusion", "Orc", "confused", 12),
    (MAGE, "polymorph other", "Orc", "polymorphed", None),
    (MAGE, "polymorph self", "Ann", "polymorphed", 18 * TURN),
    (MAGE, "feeblemind", "Orc", "feebleminded", None),
    (MAGE, "antimagic shell", "Ann", "in an antimagic shell", 12 * TURN),
    (MAGE, "flesh to stone", "Orc", "petrified", None),
    (MAGE, "power word stun", "Orc", "stunned", 12 * TURN),
]
ZONES = [
    (CLERIC, "light", "circle", 15, 12 * TURN),
    (MAGE, "light", "circle", 15, 18 * TURN),
    (CLERIC, "darkness", "circle", 15, 12 * TURN),
    (MAGE, "continual light", "circle", 30, None),
    (MAGE, "continual darkness", "circle", 30, None),
    (CLERIC, "silence 15' radius", "circle", 15, 12 * TURN),
    (CLERIC, "protection from evil 10' radius", "circle", 10, 12 * TURN),
    (CLERIC, "insect plague", "circle", 30, DAY),
    (MAGE, "web", "square", 10, 48 * TURN),
    (MAGE, "plant growth", "square", round(3000**0.5), None),
    (MAGE, "transmute rock to mud", "square", round(3000**0.5), 18 * DAY),
    (MAGE, "wall of fire", "line", 120, None),
    (MAGE, "wall of fire as a ring", "circle", 10, None),
    (MAGE, "wall of ice", "line", 120, 12 * TURN),
    (MAGE, "wall of ice as a ring", "circle", 10, 12 * TURN),
    (MAGE, "wall of stone", "line", 50, None),
    (MAGE, "wall of iron", "line", 50, 12 * TURN),
    (MAGE, "cloudkill", "circle", 15, 6 * TURN),
]
SUMMONINGS = [
    (CLERIC, "sticks to snakes", 16, "1", 6 * TURN),
    (MAGE, "animate dead", 12, "1", None),
    (MAGE, "conjure elemental", 1, "16", None),
    (MAGE, "invisible stalker", 1, "8", None),
]
DEATHS = [
    (MAGE, "death spell", {"hd": "7+1"}, {"hd": "8"}),
    (MAGE, "disintegrate", {"hd": "20"}, None),
    (CLERIC, "finger of death", {}, {"undead": "zombie"}),
    (CLERIC, "dispel evil", {"undead": "zombie"}, {}),
    (CLERIC, "raise dead on the undead", {"undead": "zombie"}, {}),
]
CURES = [
    (CLERIC, "remove fear", "frightened"),
    (CLERIC, "cure disease", "diseased"),
    (CLERIC, "remove curse", "cursed"),
    (CLERIC, "neutralize poison", "poisoned"),
    (CLERIC, "remove quest", "compelled"),
    (MAGE, "remove geas", "compelled"),
    (MAGE, "stone to flesh", "petrified"),
]


def test_the_count_by_class_and_level():
    """Basic and Expert, with six more from the original game."""
    assert by_level(GAME, CLERIC, REVERSED) == [8, 8, 6, 6, 6]
    assert by_level(GAME, MAGE, REVERSED) == [12, 12, 12 + 2, 12 + 1, 12 + 2, 12, 1]
    assert spells_of(GAME, "elf") == spells_of(GAME, MAGE)


@pytest.mark.parametrize(("caster", "level", "reach"), [(CLERIC, 2, 180), (MAGE, 3, 120), ("elf", 3, 120)])
def test_hold_person_by_class(caster, level, reach):
    spell = spells_of(GAME, caster)["hold person"]
    assert (spell.level, spell.range) == (level, reach)


@pytest.mark.parametrize(("spell", "more"), [("bless", 1), ("striking", 6)])
def test_what_a_spell_adds_to_a_blow(spell, more):
    session = meeting(GAME, CLERIC, gap=5)
    answered(session, "attack Bob Orc")
    plain = HP - hp(session, "Orc")
    session = meeting(GAME, CLERIC, gap=5)
    cast(session, spell, "Bob")
    answered(session, "attack Bob Orc")
    assert HP - hp(session, "Orc") == plain + more


def test_the_confused_roll_for_each_round():
    session = meeting(GAME, gap=30)
    cast(session, "confusion")
    assert answered(session, "wait 1") == ["2d6"]
    assert "it attacks its own side" in said(session)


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
    cast(session, "raise dead", "Bob")
    assert one(session, "Bob").status == "ok"


@pytest.mark.parametrize(("level", "missiles"), MISSILES)
def test_magic_missile_grows_with_level(level, missiles):
    session = meeting(GAME, level=level, gap=30)
    assert cast(session, "magic missile") == [f"{missiles}d6"]
    assert hp(session, "Orc") == HP - missiles * (6 + 1)


def test_one_who_is_held_alone_saves_at_two_worse():
    def needs(spell, *dice, others=()):
        questions = typed(meeting(GAME, gap=30, others=others), f'cast Ann "{spell}" Orc', *dice)
        return questions[-1].prompt

    gob = foe("Gob", [82.5, 57.5], hd="1")
    assert "needs 18" in needs("hold person", 1)
    assert "needs 18" in needs("hold person on a group", 4, 1)
    assert "needs 16" in needs("hold person on a group", 2, 1, 1, others=[gob])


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
    assert "70 or less" in typed(session, 'cast Ann "dispel magic" Mage', 70)[0].prompt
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
