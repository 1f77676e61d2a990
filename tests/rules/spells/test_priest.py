"""The priest's spells of AD&D 2nd edition. Every figure is worked out from the book, for level 12."""

from collections import Counter

import pytest

from mapapp.play.creatures.wounds import rounds_left
from mapapp.play.engine.questions import Roll
from mapapp.rules.creatures.movement import rate_now
from tests.dice import begin, finish_round, hp, one, rounds, said, steps, typed, warnings
from tests.fights import fight, foe, hero, ruling

TURN, HOUR, DAY = 10, 60, 1440
PLAIN = {"hp": 200, "thac0": 20, "weapons": ["long sword"]}
BOOK = fight().ruleset.book
# Reversed spells and second uses, which the book does not count apart.
OTHER_FORMS = {
    "air breathing", "bestow curse", "cause blindness", "cause critical wounds", "cause deafness",
    "cause disease", "cause fear", "cause light wounds", "cause serious wounds", "chill metal",
    "cloak of fear", "continual darkness", "curse", "darkness", "destruction", "detect good", "endure heat",
    "harm", "hold person on a group", "obscure object", "poison", "protection from fire on oneself",
    "protection from good", "protection from good 10' radius", "protection from lightning on oneself",
    "pyrotechnics as smoke", "raise water", "resist cold", "reversed restoration", "shrink animal",
    "slay living", "symbol of hopelessness", "symbol of pain", "symbol of persuasion",
    "transmute mud to rock", "unholy word", "wall of fire as a ring", "wither",
}  # fmt: skip


def meeting(orc=None, bo=None, level=12, **ann):
    """The cleric Ann stands between her friend Bo and an orc. All have THAC0 20, AC 10 and 200 hit points."""
    return fight(
        hero("Ann", [52.5, 52.5], **{**PLAIN, "class": "cleric", "level": level, "facing": 90, **ann}),
        hero("Bo", [52.5, 47.5], **{**PLAIN, "class": "fighter", "facing": 135, **(bo or {})}),
        foe("Orc", **{**PLAIN, "at": [57.5, 52.5], "hd": "1", "facing": 315, **(orc or {})}),
    )


def cast(session, spell, aim="", saves=False, by="Ann"):
    """Every touch hits, the spell's save goes as told, and all other dice show their most."""
    begin(session, f'cast {by} "{spell}" {aim}')
    while question := session.question:
        fails = "save" in question.prompt and "massive" not in question.prompt and not saves
        session.answer(Roll(1 if fails else question.dice.faces[-1]))
    assert not warnings(session)
    return session


def needs(session, attacker, target):
    return ruling(session, attacker, target).needs


def save_needs(session, name, effect):
    """What the creature needs against one of the orc's effects. The cast is left waiting."""
    begin(session, f'cast Orc "{effect}" {name} force=yes')
    while f"{name} saves" not in session.question.prompt and f"{name}'s sav" not in session.question.prompt:
        session.answer(Roll(session.question.dice.faces[-1]))
    return int(session.question.prompt.split("needs ")[1].split()[0].rstrip(".,)"))


def test_the_book_has_174_spells():
    spells = (BOOK.effects[name] for name in BOOK.spell_lists["priest"] if name not in OTHER_FORMS)
    levels = Counter(spell.for_group("priest").level for spell in spells)
    assert levels == {1: 24, 2: 28, 3: 30, 4: 25, 5: 23, 6: 22, 7: 22}


@pytest.mark.parametrize(
    ("name", "highest", "has", "lacks"),
    [
        ("druid", 7, {"entangle", "heal", "augury", "creeping doom"}, {"commune", "prayer", "raise dead"}),
        ("paladin", 4, {"chant", "augury", "cure serious wounds", "barkskin"}, {"bless", "entangle"}),
        ("ranger", 3, {"entangle", "hold animal"}, {"cure light wounds", "faerie fire"}),
    ],
)
def test_other_classes_have_their_spheres(name, highest, has, lacks):
    spells = set(BOOK.spell_lists[name])
    assert has <= spells <= set(BOOK.spell_lists["priest"]) - lacks
    assert max(BOOK.effects[spell].for_group("priest").level for spell in spells) == highest


def test_every_spell_can_be_cast_and_runs_its_course():
    for name in BOOK.spell_lists["priest"]:
        spell, session = BOOK.effects[name], meeting()
        steps(session, f'cast Ann "{name}" {"" if spell.personal else "Orc"}', "wait 3")
        assert f"Ann casts {name}" in said(session)


@pytest.mark.parametrize(
    ("spell", "failed", "saved"),
    [
        ("cause light wounds", 8, 8),
        ("cause serious wounds", 17, 17),
        ("cause critical wounds", 27, 27),
        ("produce fire", 4 + 12, 4 + 12),
        ("call lightning", 14 * 8, 14 * 4),
        ("flame strike", 48, 24),
        ("fire seeds", 16, 8),
        ("fire trap", 4 + 12, 8),
        ("fire storm", 16 + 12, 14),
        ("blade barrier", 64, 0),
        ("wall of thorns", 8, 8),
        ("harm", 200 - 4, 200 - 4),
    ],
)
def test_damage(spell, failed, saved):
    for saves, points in ((False, failed), (True, saved)):
        assert hp(cast(meeting(), spell, "Orc", saves), "Orc") == 200 - points


@pytest.mark.parametrize(("spell", "points"), [("slay living", 17), ("destruction", 48)])
def test_a_slaying_wounds_one_who_saves(spell, points):
    assert one(cast(meeting(), spell, "Orc"), "Orc").status == "dead"
    assert hp(cast(meeting(), spell, "Orc", saves=True), "Orc") == 200 - points


@pytest.mark.parametrize(
    ("spell", "points"),
    [
        ("cure light wounds", 8),
        ("cure serious wounds", 17),
        ("cure critical wounds", 27),
        ("heroes' feast", 8),
        ("heal", 45),
    ],
)
def test_healing(spell, points):
    assert hp(cast(steps(meeting(), "damage Bo 45"), spell, "Bo"), "Bo") == 155 + points


@pytest.mark.parametrize(
    "spell", ["cure light wounds", "cause light wounds", "harm", "command", "cause fear"]
)
def test_what_does_nothing_to_undead(spell):
    orc = one(cast(steps(meeting({"undead": "zombie"}), "damage Orc 9"), spell, "Orc"), "Orc")
    assert (orc.hp, orc.conditions) == (191, ())


@pytest.mark.parametrize(
    ("spell", "who", "condition", "length"),
    [
        ("bless", "Bo", "blessed", 6),
        ("curse", "Orc", "ill-starred", 6),
        ("command", "Orc", "compelled", 1),
        ("endure cold", "Bo", "inured", 18 * HOUR),
        ("endure heat", "Bo", "inured", 18 * HOUR),
        ("entangle", "Orc", "stuck", TURN),
        ("faerie fire", "Orc", "limned", 48),
        ("invisibility to animals", "Bo", "hidden from animals", TURN + 12),
        ("invisibility to undead", "Bo", "hidden from undead", 6),
        ("remove fear", "Bo", "emboldened", TURN),
        ("cause fear", "Orc", "frightened", 4),
        ("sanctuary", "Bo", "sacrosanct", 14),
        ("aid", "Bo", "aided", 13),
        ("barkskin", "Bo", "bark-skinned", 16),
        ("charm person or mammal", "Orc", "charmed", None),
        ("enthrall", "Orc", "enthralled", HOUR),
        ("hold person", "Orc", "held", 24),
        ("resist fire", "Bo", "resisting fire", 12),
        ("resist cold", "Bo", "resisting cold", 12),
        ("snake charm", "Orc", "enthralled", 8),
        ("cause blindness", "Orc", "blinded", None),
        ("cause deafness", "Orc", "deafened", None),
        ("cause disease", "Orc", "diseased", None),
        ("flame walk", "Bo", "flame-walking", 13),
        ("magical vestment", "Ann", "vested", 60),
        ("meld into stone", "Ann", "melded", 16),
        ("prayer", "Bo", "favored", 12),
        ("prayer", "Orc", "disfavored", 12),
        ("protection from fire", "Bo", "fire-warded", 12 * TURN),
        ("summon insects", "Orc", "pestered", 12),
        ("tree", "Ann", "tree-shaped", 18 * TURN),
        ("cloak of bravery", "Bo", "emboldened", 8 * HOUR),
        ("free action", "Bo", "unhindered", 12 * TURN),
        ("protection from lightning", "Bo", "lightning-warded", 12 * TURN),
        ("air walk", "Bo", "air-walking", HOUR + 12 * TURN),
        ("dispel evil", "Ann", "hallowed", 12),
        ("insect plague", "Orc", "frightened", 720 // 120),  # 240 yards, at a man's pace
        ("plane shift", "Orc", "banished", None),
        ("heroes' feast", "Bo", "feasted", 12 * HOUR),
        ("sunray", "Orc", "blinded", 3),
        ("symbol of hopelessness", "Orc", "despairing", 12 * TURN),
        ("symbol of pain", "Orc", "racked", 20 * TURN),
        ("symbol of persuasion", "Orc", "charmed", 20 * TURN),
        ("wind walk", "Ann", "wind-walking", 12 * HOUR),
        ("wither", "Orc", "withered", None),
    ],
)
def test_conditions(spell, who, condition, length):
    bearer = one(cast(meeting(), spell, who), who)
    assert condition in bearer.conditions
    assert rounds_left(bearer, condition) == length


@pytest.mark.parametrize(
    ("spell", "condition"),
    [
        ("remove fear", "frightened"),
        ("cure blindness or deafness", "blinded"),
        ("cure disease", "diseased"),
        ("remove paralysis", "held"),
        ("free action", "paralyzed"),
        ("neutralize poison", "poisoned"),
        ("heal", "feebleminded"),
        ("restoration", "feebleminded"),
    ],
)
def test_cures(spell, condition):
    assert (
        condition
        not in one(cast(steps(meeting(), f"condition Bo {condition}"), spell, "Bo"), "Bo").conditions
    )


@pytest.mark.parametrize(
    ("spell", "who", "bo_needs", "orc_needs"),
    [
        ("bless", "Bo", 9, 10),
        ("curse", "Orc", 10, 11),
        ("aid", "Bo", 9, 10),
        ("chant", "", 9, 11),
        ("prayer", "", 9, 11),
        ("faerie fire", "Orc", 9, 10),
        ("barkskin", "Bo", 10, 20 - (6 - 3)),
        ("summon insects", "Orc", 8, 12),
        ("symbol of pain", "Orc", 10, 14),
    ],
)
def test_rolls_to_hit(spell, who, bo_needs, orc_needs):
    session = cast(meeting(), spell, who)
    assert (needs(session, "Bo", "Orc"), needs(session, "Orc", "Bo")) == (bo_needs, orc_needs)


def test_aid_and_bless_do_not_add_up_but_prayer_and_chant_do():
    assert needs(cast(cast(meeting(), "aid", "Bo"), "bless", "Bo"), "Bo", "Orc") == 9
    session = cast(cast(meeting(), "prayer"), "chant")
    assert (needs(session, "Bo", "Orc"), needs(session, "Orc", "Bo")) == (8, 12)
    typed(session, "attack Bo Orc roll=19", 3)
    assert hp(session, "Orc") == 200 - (3 + 2)


def test_a_wound_breaks_the_chant():
    session = steps(cast(meeting(), "chant"), "damage Ann 1")
    assert [one(session, name).conditions for name in ("Ann", "Bo", "Orc")] == [(), (), ()]


def test_aid_loses_its_extra_hit_points_first_and_keeps_its_bonus():
    session = steps(cast(meeting(), "aid", "Bo"), "damage Bo 11")
    assert (hp(session, "Bo"), one(session, "Bo").conditions) == (200 - (11 - 8), ("aided",))


@pytest.mark.parametrize(("level", "ac"), [(3, 6), (4, 5), (8, 4)])
def test_barkskin_by_level(level, ac):
    assert needs(cast(meeting(level=level), "barkskin", "Bo"), "Orc", "Bo") == 20 - ac


def test_barkskin_adds_nothing_to_plate():
    assert needs(cast(meeting(bo={"armor": "plate mail"}), "barkskin", "Bo"), "Orc", "Bo") == 20 - 3


@pytest.mark.parametrize(("level", "ac"), [(5, 5), (7, 5), (8, 4), (11, 3), (14, 2), (17, 1), (20, 1)])
def test_the_vestment_by_level(level, ac):
    assert needs(cast(meeting({"facing": 270}, level=level), "magical vestment"), "Orc", "Ann") == 20 - ac


@pytest.mark.parametrize(
    ("spell", "against", "bonus"),
    [
        ("bless", "cause fear", 1),
        ("bless", "slay living", 0),
        ("remove fear", "cause fear", 4),
        ("cloak of bravery", "cause fear", 4),
        ("aid", "slay living", 1),
        ("prayer", "slay living", 1),
        ("barkskin", "deadly poison", 1),
        ("barkskin", "cause fear", 0),
        ("flame walk", "flame strike", 2),
        ("resist fire", "flame strike", 3),
        ("protection from fire", "flame strike", 4),
        ("protection from lightning", "call lightning", 4),
    ],
)
def test_saves(spell, against, bonus):
    plain = save_needs(meeting(), "Bo", against)
    assert save_needs(cast(meeting(), spell, "Bo"), "Bo", against) == plain - bonus


@pytest.mark.parametrize(
    ("spell", "kind", "lost"),
    [
        ("endure cold", "cold", 160 - 10),
        ("resist fire", "fire", 80),
        ("resist fire", "cold", 160),
        ("resist cold", "cold", 80),
        ("flame walk", "fire", 80),
        ("protection from fire", "fire", 80),
        ("protection from fire on oneself", "fire", 160 - 12 * 12),
        ("protection from lightning", "lightning", 80),
        ("protection from lightning on oneself", "lightning", 160 - 12 * 10),
    ],
)
def test_protection_from_the_elements(spell, kind, lost):
    session = steps(cast(meeting(), spell, "Ann"), *[f"damage Ann 40 type={kind}"] * 4)
    assert hp(session, "Ann") == 200 - lost


@pytest.mark.parametrize(("hd", "obeys"), [("5+3", True), ("6", False)])
def test_only_six_hit_dice_save_against_a_command(hd, obeys):
    assert bool(one(cast(meeting({"hd": hd}), "command", "Orc", saves=True), "Orc").conditions) == obeys
    assert one(cast(meeting({"hd": hd}), "command", "Orc"), "Orc").conditions == ("compelled",)


def test_a_sanctuary_bars_all_but_the_undeterred_until_its_bearer_attacks():
    session = cast(meeting(), "sanctuary", "Bo")
    assert "sanctuary" in ruling(session, "Orc", "Bo").reason
    assert ruling(steps(session, "condition Orc undeterred"), "Orc", "Bo").possible
    assert one(steps(session, "attack Bo Orc roll=1"), "Bo").conditions == ()


@pytest.mark.parametrize(
    ("spell", "orc"),
    [("invisibility to animals", {"kind": "animal"}), ("invisibility to undead", {"undead": "ghoul"})],
)
def test_hiding_from_one_kind(spell, orc):
    assert not ruling(cast(meeting(orc), spell, "Bo"), "Orc", "Bo").possible
    assert ruling(cast(meeting(), spell, "Bo"), "Orc", "Bo").possible


@pytest.mark.parametrize(("kind", "needed"), [("fiend", 17), ("humanoid", 10)])
def test_dispel_evil_hampers_what_it_could_send_home(kind, needed):
    assert needs(cast(meeting({"kind": kind}), "dispel evil"), "Orc", "Ann") == needed


@pytest.mark.parametrize(
    ("spell", "kind", "length"), [("hold animal", "animal", 24), ("hold plant", "plant", 12)]
)
def test_holding_one_of_a_kind(spell, kind, length):
    assert one(cast(meeting(), spell, "Orc"), "Orc").conditions == ()
    session = cast(meeting({"kind": kind}), spell, "Orc")
    assert rounds_left(one(session, "Orc"), "held") == length
    assert f"needed {17 + 4}" in said(session)


def test_free_action_keeps_off_a_hold():
    session = cast(cast(meeting(), "free action", "Bo"), "hold person", "Bo", by="Orc")
    assert one(session, "Bo").conditions == ("unhindered",)


@pytest.mark.parametrize(
    ("spell", "dice"),
    [
        ("heat metal", ["1d4", "2d4", "2d4", "2d4", "1d4"]),
        ("chill metal", ["1d2", "1d4", "1d4", "1d4", "1d2"]),
    ],
)
def test_metal_harms_from_the_second_round_to_the_sixth(spell, dice):
    session = cast(meeting(), spell, "Orc")
    assert [str(typed(session, "wait 1", 2)[0].dice) for _ in range(5)] == dice
    assert hp(steps(session, "wait 5"), "Orc") == 190


def test_metal_is_only_warm_in_the_round_of_the_casting():
    session = steps(meeting(), "initiative", 'cast Ann "heat metal" Orc force=yes')
    finish_round(session)
    assert hp(session, "Orc") == 200
    rounds(session, 1)
    assert 196 <= hp(session, "Orc") <= 199


def test_resist_fire_stops_hot_metal():
    session = cast(cast(meeting(), "heat metal", "Bo"), "resist fire", "Bo")
    assert hp(steps(session, "wait 7"), "Bo") == 200


def test_insects_sting_while_the_priest_concentrates():
    session = steps(cast(meeting(), "summon insects", "Orc"), "wait 3", "damage Ann 1", "wait 3")
    assert hp(session, "Orc") == 200 - 3 * 4


def test_poison_kills_in_a_turn_unless_it_is_neutralized():
    session = steps(cast(meeting(), "poison", "Orc"), "wait 9")
    assert one(session, "Orc").status == "ok"
    assert one(steps(session, "wait 1"), "Orc").status == "dead"
    session = steps(cast(cast(meeting(), "poison", "Orc"), "neutralize poison", "Orc"), "wait 20")
    assert (one(session, "Orc").status, one(session, "Orc").conditions) == ("ok", ())


def test_one_who_stays_in_the_stone_is_thrown_out():
    session = cast(meeting(), "meld into stone")
    assert not ruling(session, "Orc", "Ann").possible
    assert str(typed(session, "wait 16", 20)[0].dice) == "4d8"


@pytest.mark.parametrize("spell", ["raise dead", "resurrection"])
def test_raising(spell):
    session = cast(meeting(), "slay living", "Bo")
    typed(steps(session, "remove Orc"), f'cast Ann "{spell}" Bo', 75)  # Constitution 10 survives on 75
    assert (one(session, "Bo").status, one(session, "Bo").sheet.constitution) == ("ok", 9)


@pytest.mark.parametrize("spell", ["holy word", "unholy word"])
def test_the_word_goes_by_hit_dice(spell):
    assert one(cast(meeting({"hd": "3+3"}), spell), "Orc").status == "dead"
    assert rounds_left(one(cast(meeting({"hd": "4"}), spell), "Orc"), "paralyzed") == 4 * TURN
    for hd, condition, length, move, needed in (
        ("8", "word-struck", 8, 6, 14),
        ("12", "word-stung", 4, 9, 12),
    ):
        session = cast(meeting({"hd": hd}), spell)
        orc = one(session, "Orc")
        assert (orc.conditions, rounds_left(orc, condition)) == ((condition,), length)
        assert (rate_now(session.ruleset, orc), needs(session, "Orc", "Bo")) == (move, needed)
        assert one(session, "Bo").status == "ok"


@pytest.mark.parametrize(("saves", "lost"), [(False, 48), (True, 24)])
def test_a_sunray_burns_undead(saves, lost):
    assert hp(cast(meeting({"undead": "wight"}), "sunray", "Orc", saves), "Orc") == 200 - lost


def test_reversed_restoration_drains_a_level():
    assert one(cast(meeting(bo={"level": 5}), "reversed restoration", "Bo"), "Bo").sheet.level == 4


@pytest.mark.parametrize("spell", ["pass plant", "transport via plants"])
def test_going_by_plants(spell):
    assert one(cast(meeting(), spell, "12.5,12.5"), "Ann").at == (12.5, 12.5)


@pytest.mark.parametrize(
    ("spell", "number", "hd", "length"),
    [
        ("dust devil", 1, "2", 24),
        ("animal summoning i", 8, "3", 0),
        ("animal summoning ii", 6, "5+5", 0),
        ("animal summoning iii", 8, "6+6", 0),
        ("giant insect", 3, "3", 0),
        ("sticks to snakes", 4 + 12, "2", 24),
        ("animate object", 1, "4", 12),
        ("animate rock", 1, "12", 12),
        ("conjure fire elemental", 1, "12", 12 * TURN),
        ("conjure earth elemental", 1, "12", 12 * TURN),
        ("liveoak", 1, "9", 12 * DAY),
        ("changestaff", 1, "12", 12 * TURN),
    ],
)
def test_summons(spell, number, hd, length):
    come = cast(meeting(), spell, "47.5,57.5").encounter.creatures[3:]
    found = [(each.side, each.sheet.hd, rounds_left(each, "summoned") or 0) for each in come]
    assert found == [("party", hd, length)] * number


@pytest.mark.parametrize(
    ("spell", "shape", "size", "length"),
    [
        ("darkness", "circle", 20, (HOUR + 12 * TURN) // 2),
        ("entangle", "square", 40, TURN),
        ("obscurement", "square", 120, 48),
        ("produce flame", "circle", 15, 12),
        ("silence 15' radius", "circle", 15, 24),
        ("trip", "line", 10, 12 * TURN),
        ("wyvern watch", "circle", 10, 8 * HOUR),
        ("glyph of warding", "square", 12, None),
        ("snare", "circle", pytest.approx(2, abs=0.05), None),
        ("spike growth", "line", 120, (12 + 12) * TURN),
        ("starshine", "line", 120, 12 * TURN),
        ("hallucinatory forest", "line", 480, None),
        ("repel insects", "circle", 10, 12 * TURN),
        ("anti-plant shell", "circle", 7.5, 12 * TURN),
        ("insect plague", "circle", 90, 24),
        ("moonbeam", "circle", 5, 12),
        ("spike stones", "line", 120, (12 + 12) * TURN),
        ("anti-animal shell", "circle", 10, 12 * TURN),
        ("blade barrier", "line", 60, 36),
        ("wall of thorns", "line", 120, 12 * TURN),
        ("creeping doom", "line", 20, 48),
        ("earthquake", "circle", 30, 1),
    ],
)
def test_zones(spell, shape, size, length):
    (zone,) = cast(meeting(), spell, "52.5,61").encounter.here.zones
    assert (zone.area.shape, zone.area.size, zone.rounds) == (shape, size, length)


@pytest.mark.parametrize(
    ("spell", "moment", "lost", "conditions"),
    [
        ("entangle", "on_enter", 0, ("stuck",)),
        ("trip", "on_enter", 0, ("prone",)),
        ("wyvern watch", "on_enter", 0, ("paralyzed",)),
        ("glyph of warding", "on_enter", 12 * 4, ()),
        ("snare", "on_enter", 0, ("stuck",)),
        ("spike growth", "on_enter", 8, ("footsore",)),
        ("insect plague", "on_stay", 1, ()),
        ("spike stones", "on_stay", 4, ()),
        ("blade barrier", "on_enter", 64, ()),
        ("wall of thorns", "on_enter", 8, ()),
    ],
)
def test_what_a_zone_does_to_one_in_it(spell, moment, lost, conditions):
    orc = one(cast(meeting(), getattr(BOOK.effects[spell].zone, moment), "Orc"), "Orc")
    assert (orc.hp, orc.conditions) == (200 - lost, conditions)


@pytest.mark.parametrize(
    ("spell", "orc", "needed", "dice", "lost", "length"),
    [
        ("shillelagh", {}, 9, "2d4", 3, 16),
        ("flame blade", {}, 10, "1d4+4", 3 + 4, 10),
        ("flame blade", {"undead": "ghoul"}, 10, "1d4+6", 3 + 4 + 2, 10),
        ("magical stone", {"hit_only_by": "+1", "at": [82.5, 52.5]}, 10, "1d4", 3, 30),
    ],
)
def test_a_weapon_lasts_as_long_as_its_spell(spell, orc, needed, dice, lost, length):
    session = cast(meeting({"facing": 270, **orc}), spell, "Ann")
    assert ruling(session, "Ann", "Orc", spell).needs == needed
    assert dice in typed(session, f'attack Ann Orc weapon="{spell}" roll=19', 3)[0].prompt
    assert hp(session, "Orc") == 200 - lost
    assert len(session.ruleset.of(one(steps(session, f"wait {length - 1}"), "Ann")).arms) == 2
    assert session.ruleset.arm(one(steps(session, "wait 1"), "Ann")).name == "long sword"


def test_the_house_rules_add_to_the_list():
    book = fight('ruleset = "adnd2e-segments"').ruleset.book
    assert book.spell_lists["priest"] == (*BOOK.spell_lists["priest"], "death's door", "knit bone")
    assert book.effects["cure disease"].cures == ("diseased", "rotting")


AFAR = {"at": [92.5, 52.5], "hd": "5"}


def test_blades_cut_one_who_walks_through_with_no_save():
    session = cast(meeting(AFAR), "blade barrier", "77.5,30 to=77.5,80")
    assert str(typed(session, "walk Orc 67.5,52.5", 30)[0].dice) == "8d8"
    assert hp(session, "Orc") == 170


def test_plants_slow_one_who_saves():
    session = cast(meeting(AFAR), "entangle", "Orc", saves=True)
    assert rate_now(session.ruleset, one(session, "Orc")) == pytest.approx(1.2)  # 12 ft, or two whole squares


def test_silence_stops_a_caster_who_is_in_it():
    session = cast(meeting({**AFAR, "class": "cleric"}), "silence 15' radius", "95,55")
    assert "silenced" in warnings(steps(session, "cast Orc bless Orc"))[0]


def test_a_plague_bites_once_a_round_and_stops_spells():
    session = steps(cast(meeting(AFAR), "insect plague", "160,52.5"), "wait 3", "cast Orc bless Orc")
    assert hp(session, "Orc", "Ann") == [197, 200]
    assert "swarmed" in warnings(session)[0]


def test_the_doom_creeps_ten_feet_a_round():
    session = steps(cast(meeting(AFAR), "creeping doom", "Orc"), "wait 1")
    assert one(session, "Orc").status == "ok"
    assert [each.status for each in steps(session, "wait 2").encounter.creatures] == ["ok", "ok", "dead"]


@pytest.mark.parametrize(
    ("spell", "kept_off", "let_in"),
    [
        ("repel insects", "insect", "animal"),
        ("anti-plant shell", "plant", "animal"),
        ("anti-animal shell", "giant", "undead"),
    ],
)
def test_a_shell_keeps_off_one_kind(spell, kept_off, let_in):
    for kind, possible in ((kept_off, False), (let_in, True)):
        session = cast(meeting({"kind": kind, "reach": 20, "attacks": ["bite 1"], "at": [72.5, 52.5]}), spell)
        assert ruling(session, "Orc", "Ann", "bite").possible == possible
