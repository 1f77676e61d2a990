"""Spells, items, powers, parries and zones in proposals and rehearsals."""

import pytest

from mapapp.model.creatures.creature import replace_in_fight
from mapapp.model.magic.kit import NO_KIT
from mapapp.model.records import replace
from mapapp.play.analysis import tactics
from mapapp.play.analysis.declarations import declarations
from mapapp.play.analysis.kit import choosing
from mapapp.play.analysis.kit.uses import usable
from mapapp.play.analysis.parrying import guards
from mapapp.play.analysis.proposals import proposal
from mapapp.play.analysis.rehearsal import Rehearsal
from mapapp.play.analysis.where_to_stand.for_players import as_known, stage_for_the_table
from mapapp.play.analysis.worth import Appraiser
from mapapp.play.effects import zone_records
from mapapp.play.magic.casting import Cast
from mapapp.play.movement.entering import zones_entered
from mapapp.play.roster.roster import SetCondition
from mapapp.play.round.rounds import Initiative, Next
from tests.fights import fight, fight_under, foe, hero, wall
from tests.play.analysis.rehearsal.random_fights import head, random_fight, sequences
from tests.play.analysis.rehearsal.stage import FIGHTER, MAP, ORC, log_of, rehearsal

SEQUENCES = list(sequences())
# Nothing here has a name that the tactics could know.
OWN_MAGIC = """
[effects]
zap = { spell = true, level = 1, damage = "10", type = "fire", tags = ["magic"], range = 100 }
scorch = { spell = true, level = 1, damage = "10", save = ["spell"], half = true, range = 100 }
doze = { spell = true, level = 1, hit_dice = "1d4", conditions = ["sleeping"], shape = "circle", size = 15 }
thorns = { damage = "1d4" }
hedge = { shape = "square", size = 20, zone = { on_enter = "thorns", on_stay = "thorns" } }
"""


def mage(*spells, at=(12.5, 27.5), level=5, **keys):
    keys = {"class_": "mage", "level": level, "hp": 15, "weapons": ["dagger"], **keys}
    return hero("Mira", list(at), spells=list(spells), **keys)


def cleric(*spells, at=(12.5, 27.5), **keys):
    return hero(
        "Osric", list(at), class_="cleric", level=3, hp=15, weapons=["mace"], spells=list(spells), **keys
    )


def orcs(*places, **keys):
    return [foe(f"Orc {n}", list(at), **{**ORC, **keys}) for n, at in enumerate(places, 1)]


def chosen(session, name):
    referee, encounter = session.referee, session.encounter
    user = encounter.named(name)
    foes = [one for one in encounter.creatures if one.is_foe_of(user)]
    return choosing.choice(referee, encounter, user, foes, usable(session.ruleset, user))


def caught(session, cast):
    return sorted(
        session.encounter[one.creature].name for one in cast.caught(session.referee, session.encounter)
    )


def changed(session, name, **changes):
    return session.encounter.having(replace(session.encounter.named(name), **changes))


def declared(session, encounter, name):
    return next(iter(declarations(session.referee, encounter, [encounter.named(name)])), None)


@pytest.mark.parametrize(
    ("spell", "keys", "loss"),
    [
        ("zap", {}, 10),
        ("zap", {"hp": 4}, 4),
        ("zap", {"resists": ["fire"]}, 5),
        ("zap", {"immune": ["fire"]}, 0),
        ("zap", {"magic_resistance": 30}, 7),
        ("scorch", {}, 0.2 * 5 + 0.8 * 10),  # a monster of 1 Hit Die saves against spells on 17
    ],
)
def test_an_effect_is_worth_the_hit_points_that_it_should_take(spell, keys, loss):
    session = fight_under(OWN_MAGIC, MAP, mage(), *orcs((62.5, 27.5), **{"hp": 20, **keys}))
    encounter = session.encounter
    appraiser = Appraiser(session.ruleset, encounter, encounter.named("Mira"), 5)
    assert appraiser.loss(session.ruleset.named_effects[spell], encounter.named("Orc 1")) == pytest.approx(
        loss
    )


def test_a_limit_of_hit_dice_is_counted():
    session = fight_under(OWN_MAGIC, MAP, mage("doze"), *orcs((62.5, 22.5), (62.5, 27.5), (62.5, 32.5)))
    assert chosen(session, "Mira").worth == pytest.approx(5 * (1 + 3 / 4 + 2 / 4))


def test_the_spell_is_chosen_for_the_foe():
    spells, places = ("sleep", "magic missile"), [(62.5, y) for y in (22.5, 27.5, 32.5)]
    assert chosen(fight(MAP, mage(*spells, level=1), *orcs(*places)), "Mira").cast.spell.name == "sleep"
    ogres = fight(MAP, mage(*spells, level=1), *orcs(*places, hd="6", hp=30))
    assert (chosen(ogres, "Mira").cast.spell.name, chosen(ogres, "Mira").worth) == ("magic missile", 3.5)


def test_missiles_are_shared_among_weak_foes():
    session = fight(MAP, mage("magic missile"), *orcs((62.5, 22.5), (62.5, 27.5), (62.5, 32.5), hp=3))
    best = chosen(session, "Mira")
    assert (caught(session, best.cast), best.worth) == (["Orc 1", "Orc 2", "Orc 3"], 9)


def test_a_blast_is_laid_behind_a_melee_so_that_it_misses_the_friend():
    session = fight(
        MAP, mage("fireball"), hero("Rath", [57.5, 27.5], **FIGHTER), *orcs((62.5, 27.5), (72.5, 27.5))
    )
    assert caught(session, chosen(session, "Mira").cast) == ["Orc 1", "Orc 2"]


def test_no_blast_is_thrown_at_a_foe_who_is_ringed_by_friends():
    ring = [(57.5, 27.5), (67.5, 27.5), (62.5, 22.5), (62.5, 32.5)]
    friends = [hero(f"Guard {n}", list(at), **FIGHTER) for n, at in enumerate(ring, 1)]
    assert chosen(fight(MAP, mage("fireball"), *friends, *orcs((62.5, 27.5))), "Mira") is None


def test_a_bolt_goes_down_the_longest_file():
    session = fight(MAP, mage("lightning bolt"), *orcs((32.5, 7.5), (42.5, 27.5), (52.5, 27.5), (62.5, 27.5)))
    assert caught(session, chosen(session, "Mira").cast) == ["Orc 2", "Orc 3", "Orc 4"]


@pytest.mark.parametrize(("bite", "uses_it"), [("1d4", True), ("4d10", False)])
def test_a_power_is_used_only_if_it_beats_the_blow(bite, uses_it):
    beast = foe("Beast", [17.5, 27.5], hd="10", thac0=1, attacks=[f"bite {bite}"], powers=["zap"])
    session = fight_under(OWN_MAGIC, MAP, beast, hero("Rath", [12.5, 27.5], hp=60))
    assert bool(chosen(session, "Beast")) == uses_it


@pytest.mark.parametrize(("hp", "heals"), [(6, True), (7, False)])
def test_a_friend_with_a_third_of_his_hit_points_is_healed(hp, heals):
    session = fight(MAP, cleric("cure light wounds"), hero("Rath", [17.5, 27.5], **FIGHTER), *orcs((190, 30)))
    plan = declared(session, changed(session, "Rath", hp=hp), "Osric")
    assert (plan and plan.intends.target) == (2 if heals else None)


def test_a_healer_walks_up_to_one_who_is_down_and_then_heals_him():
    session = fight(
        MAP, cleric("cure light wounds"), hero("Rath", [42.5, 7.5], **FIGHTER), *orcs((190, 30), move=0)
    )
    frames = Rehearsal(session.referee, changed(session, "Rath", hp=0, status="unconscious"), 1, 0).frames()
    healed = next(frame.encounter for frame in frames if frame.encounter.named("Rath").hp > 0)
    assert (healed.round, healed.named("Osric").kit.spells[0].left) == (2, 0)


def test_a_healing_potion_is_for_oneself():
    rath = hero("Rath", [12.5, 27.5], **FIGHTER, items=["potion of healing"])
    session = fight(MAP, rath, hero("Anna", [17.5, 27.5], **FIGHTER), *orcs((190, 30)))
    assert declared(session, changed(session, "Rath", hp=5), "Rath").intends.using == "potion of healing"
    assert declared(session, changed(session, "Anna", hp=5), "Rath") is None


def test_one_ward_is_cast_when_there_is_nothing_better():
    log = log_of(MAP, mage("mirror image", "shield", "blur"), *orcs((190, 30), move=3))
    assert sum(line.startswith("Mira casts") for line in log) == 1


def test_a_priest_turns_undead_that_are_not_beyond_him():
    weak = fight(MAP, cleric(), foe("Bones", [62.5, 27.5], monster="skeleton"))
    assert declared(weak, weak.encounter, "Osric").action == "turn"
    strong = fight(MAP, cleric(), foe("Count", [62.5, 27.5], monster="vampire"))
    assert declared(strong, strong.encounter, "Osric") is None


@pytest.mark.parametrize(("ruleset", "casts"), [("adnd2e", True), ("swords-wizardry", False)])
def test_a_caster_in_melee_declares_no_spell_where_that_is_barred(ruleset, casts):
    session = fight(f'ruleset = "{ruleset}"', MAP, mage("magic missile"), *orcs((17.5, 27.5), facing=270))
    assert bool(declared(session, session.encounter, "Mira")) == casts


def test_a_caster_with_no_list_declares_nothing():
    session = fight(MAP, hero("Mira", [12.5, 27.5], class_="mage", level=5), *orcs((62.5, 27.5)))
    assert declared(session, session.encounter, "Mira") is None


def test_a_wizard_with_spells_left_keeps_out_of_the_melee():
    session = fight(MAP, mage("fireball"), hero("Rath", [47.5, 27.5], **FIGHTER), *orcs((52.5, 27.5)))
    assert tactics.plan(session.referee, session.encounter, session.encounter.named("Mira")).idle


@pytest.mark.parametrize(("ruleset", "sequence"), SEQUENCES)
def test_a_spell_is_declared_cast_and_spent_under_every_sequence(ruleset, sequence):
    session = fight(head(ruleset, sequence), mage("magic missile x2"), *orcs((92.5, 27.5), hp=60, move=0))
    log = []
    for frame in rehearsal(session).frames():
        log += frame.entries
        if frame.encounter.named("Mira").kit.spells[0].spent:
            break
    magic = [
        line.text.split()[1] for line in log if line.text.startswith("Mira") and "magic missile" in line.text
    ]
    assert (magic, [line for line in log if line.warning]) == (["declares", "casts"] * 2, [])


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(SEQUENCES)))
def test_no_plan_is_refused_with_any_monsters_and_any_magic(seed, rules):
    for frame in rehearsal(random_fight(*rules, seed)).frames():
        assert [one.text for one in frame.entries if one.warning and " cannot " in one.text] == []
        if frame.encounter.round > 4:
            break


def test_a_fireball_changes_the_odds():
    def wins(*spells):
        band = orcs(*((x, y) for x in (172.5, 177.5) for y in (22.5, 27.5, 32.5, 37.5)), move=6)
        session = fight(MAP, mage(*spells, at=(42.5, 27.5)), *band)
        return sum(rehearsal(session, run).outcome().winner == "party" for run in range(8))

    assert (wins("fireball") >= 6, wins() <= 1) == (True, True)


def melee(ruleset="adnd2e", **keys):
    veteran = {**FIGHTER, "level": 5, "facing": 90}
    pair = hero("Rath", [12.5, 27.5], **veteran), hero("Anna", [12.5, 32.5], **veteran)
    return fight(f'ruleset = "{ruleset}"', MAP, *pair, *orcs((17.5, 27.5), facing=270, **keys))


# A parry must be worth three faces of the d20. In 2e this one is worth 5 // 2 + 1, and in OD&D 2.
@pytest.mark.parametrize(("ruleset", "action"), [("adnd2e", "parry"), ("odnd", None)])
def test_the_badly_hurt_parry_only_while_a_friend_fights_on(ruleset, action):
    session = melee(ruleset)
    hurt = changed(session, "Rath", hp=6)
    alone = hurt.having(replace(hurt.named("Anna"), at=(2.5, 2.5)))
    plans = [declared(session, one, "Rath") for one in (session.encounter, hurt, alone)]
    assert [plan and plan.action for plan in plans] == [None, action, None]


def test_one_who_cannot_harm_the_foe_parries():
    session = melee(hit_only_by="+1")
    assert declared(session, session.encounter, "Rath").action == "parry"


def test_under_active_defenses_the_badly_hurt_keep_an_attack_back():
    session = melee("adnd2e-tactics")
    hurt = changed(session, "Rath", hp=6)
    assert [(one.creatures, one.kept) for one in guards(session.referee, hurt, hurt.creatures)] == [((1,), 1)]


def hedged(*parts, at=(50.0, 30.0)):
    session = fight_under(OWN_MAGIC, MAP, hero("Rath", [82.5, 27.5], **FIGHTER), *parts)
    session.do(Cast(1, session.ruleset.named_effects["hedge"], at), roll_all=True)
    orc = session.encounter.named("Orc 1")
    plan = tactics.plan(session.referee, session.encounter, orc)
    after = plan.tried(session.referee, session.encounter)
    entered = zones_entered(session.referee, session.encounter, orc, (orc.at, *plan.way))
    return (
        after.named("Orc 1").at,
        bool(entered),
        zone_records.inside(session.referee, after, after.here.zones[0]),
    )


def test_a_way_goes_round_a_harmful_zone():
    (x, _), entered, inside = hedged(*orcs((22.5, 27.5)))
    assert (x > 60, entered, inside) == (True, False, [])


@pytest.mark.parametrize(("move", "crosses"), [(12, True), (3, False)])
def test_a_zone_that_fills_the_passage_is_crossed_only_in_one_move(move, crosses):
    passage = wall([0, 25], [200, 25]), wall([0, 35], [200, 35])
    (x, _), entered, inside = hedged(*passage, *orcs((22.5, 27.5), move=move))
    assert (x > 60, entered, inside) == (crosses, crosses, [])


def test_one_who_stands_in_a_harmful_zone_leaves_it():
    assert hedged(*orcs((52.5, 27.5), hp=30))[2] == []


@pytest.mark.parametrize(
    ("state", "taken"),
    [
        ({"conditions": ("sleeping",)}, True),
        ({"status": "dying", "hp": -1}, True),
        ({"status": "dead"}, False),
    ],
)
def test_nobody_is_proposed_onto_one_who_lies_there_alive(state, taken):
    session = fight(MAP, hero("Rath", [12.5, 27.5], **FIGHTER, facing=90), *orcs((17.5, 27.5), (42.5, 27.5)),
        wall([0, 25], [200, 25]), wall([0, 30], [200, 30]))  # fmt: skip
    encounter = changed(session, "Orc 1", **state)
    plan = tactics.plan(session.referee, encounter, encounter.named("Orc 2"))
    assert (plan.way[-1] != (17.5, 27.5)) == taken


@pytest.mark.parametrize("condition", ["petrified", "charmed"])
def test_a_fight_is_over_when_only_the_petrified_or_the_charmed_are_left(condition):
    session = melee()
    outcome = Rehearsal(session.referee, changed(session, "Orc 1", conditions=(condition,)), 1, 0).outcome()
    assert (outcome.winner, outcome.rounds, outcome.dead) == ("party", 0, ())


def test_the_frightened_run_and_the_stuck_stay():
    session = melee()
    plans = [
        tactics.plan(session.referee, encounter, encounter.named("Orc 1"))
        for encounter in (changed(session, "Orc 1", conditions=(name,)) for name in ("frightened", "stuck"))
    ]
    assert [(bool(plan.way), plan.target) for plan in plans] == [(True, None), (False, 1)]


def test_the_summoned_vanish_in_a_rehearsal():
    session = fight(MAP, mage("monster summoning i", hp=500), *orcs((92.5, 27.5), hp=900, move=0, thac0=25))
    log = (entry.text for frame in rehearsal(session).frames() for entry in frame.entries)
    assert any(line.endswith(("vanish.", "vanishes.")) for line in log)


def lair():
    return fight(
        MAP,
        hero("Rath", [12.5, 27.5], **{**FIGHTER, "hp": 200}),
        foe("Drake", [52.5, 27.5], hd="6", attacks=["bite 1d6"], powers=["fire breath 12d4+6"]),
        foe(
            "Adept",
            [52.5, 47.5],
            class_="mage",
            level=3,
            spells=["magic missile"],
            items=["ring of protection +1"],
        ),
    )


def test_nobody_is_proposed_a_free_round_while_the_mage_waits_for_the_first_initiative():
    session = lair()
    before = [(one.at, one.hp) for one in session.encounter.creatures]
    session.do(proposal(session.referee, session.encounter, (2, 3)), roll_all=True)
    assert [one.this_fight.action for one in session.encounter.creatures[1:]] == ["breath", "cast"]
    assert [(one.at, one.hp) for one in session.encounter.creatures] == before


def test_between_rounds_the_proposal_is_the_declarations_and_in_the_round_their_use():
    session = lair()
    session.do(Initiative(), roll_all=True)
    while session.encounter.order:
        session.do(Next(), roll_all=True)
    session.do(proposal(session.referee, session.encounter, (2, 3)))
    assert [one.this_fight.action for one in session.encounter.creatures[1:]] == ["breath", "cast"]
    session.do(Initiative((("monsters", 1), ("party", 10))), roll_all=True)
    session.do(proposal(session.referee, session.encounter, (2, 3)), roll_all=True)
    assert [one.this_round.spell_spent for one in session.encounter.creatures[1:]] == ["cast", "cast"]
    assert not any(entry.warning for entry in session.news)


def test_the_players_odds_know_nothing_of_a_monster_s_kit():
    session = lair()
    bare = session.encounter.having(*(replace(one, kit=NO_KIT) for one in session.encounter.creatures))
    drake = replace_in_fight(session.encounter.named("Drake"), action="breath", using="fire breath 12d4+6")
    armed = session.encounter.having(drake)
    assert stage_for_the_table(session.referee, armed) == stage_for_the_table(session.referee, bare)
    assert {one.kit for one in as_known(session.referee, armed).creatures} == {NO_KIT}


def test_one_who_is_held_before_its_part_of_a_proposal_does_none_of_it():
    archer = hero("Rath", [12.5, 27.5], weapons=["long bow", "long sword"])
    session = fight(MAP, archer, *orcs((17.5, 27.5)))
    planned = proposal(session.referee, session.encounter, (1,))
    assert planned.plans[0].arm == 1
    session.do(SetCondition((1,), "held", on=True))
    session.do(planned, roll_all=True)
    assert not any(entry.warning for entry in session.log)
