"""Every square's figure, against really making the move there and asking for the odds."""

import math
import random

import pytest

from mapapp.model.creatures.creature import replace_in_fight
from mapapp.model.space import angle_between, bearing
from mapapp.play.analysis.odds import blow_odds, routine_odds
from mapapp.play.analysis.where_to_stand.damage_dealt import DamageDealt
from mapapp.play.analysis.where_to_stand.damage_taken import DamageTaken
from mapapp.play.combat.attacking import Attack
from mapapp.play.creatures.allowances import progress
from mapapp.play.creatures.wayfinding import walker_of
from mapapp.play.effects.clock import with_round_over
from mapapp.play.engine.context import Context
from mapapp.play.movement import free_attacks
from mapapp.play.movement.moving import Move
from mapapp.play.roster.declaring import Declare
from mapapp.rules.chances import mean
from tests.fights import fight, foe, hero, table, wall
from tests.geometry.boards import section
from tests.play.bouts import play

RULESETS = "adnd2e", "adnd2e-tactics", "adnd2e-segments", "odnd", "swords-wizardry"
GRIDS = "square", "hex", "none", "hex-flat"
SEEDS = range(10)


def skirmish(seed, weapon):
    """Each seed takes the next ruleset and the next grid."""
    chance, ruleset = random.Random(seed), RULESETS[seed % 5]
    width, height = (28, 21) if ruleset == "swords-wizardry" else (70, 35)

    def spot():
        return [round(chance.uniform(2, width - 2), 1), round(chance.uniform(2, height - 2), 1)]

    def patch(**keys):
        x, y = spot()
        return table("terrain", polygon=[[x, y], [x + 12, y], [x + 12, y + 9], [x, y + 9]], **keys)

    parts = [f'ruleset = "{ruleset}"', section("options", figures_give_cover=seed % 3 == 0)]
    ground = {
        "light": "dark" if seed % 7 < 2 else "bright",
        "diagonals": chance.choice(["true", "5-10-5", "5"]),
    }
    parts += [section("map", width=width, height=height, grid=GRIDS[seed % 4], **ground)]
    for kind in ("wall", "wall", "low", "window", "curtain"):
        x, y = spot()
        parts.append(wall([x, y], [x + chance.uniform(-9, 9), y + chance.uniform(-9, 9)], kind=kind))
    parts += [patch(elevation=4), patch(difficult=True), table("light", at=spot(), radius=20)]
    parts += [patch(concealment=0.5)] * (seed % 2)
    cells = chance.sample([(x, y) for x in range(5, width - 4, 7) for y in range(5, height - 4, 7)], 6)
    armed = {"class_": "fighter", "level": 7, "dex": 16, "armor": "chain mail", "shield": True, "hp": 40}
    move = 12 if ruleset == "swords-wizardry" else 6
    parts.append(hero("Rath", cells[0], weapons=[weapon], move=move, light=chance.choice([0, 15]), **armed))
    friend = cells[2][0] + 5, cells[2][1]
    parts.append(hero("Brenna", friend if seed % 2 else cells[1], weapons=["long sword"], **armed))
    # The foes cannot move, so none of them closes.
    still = {"hd": "2", "ac": 6, "move": 0, "infravision": 20}
    beside = cells[0][0], cells[0][1] + 5
    parts += [
        foe("Orc", cells[2], weapons=["short bow"], facing=chance.randrange(360), **still),
        foe("Gnoll", beside if seed % 4 < 2 else cells[3], weapons=["spear"], **still),
        foe("Bear", cells[4], attacks="1d3/1d3/1d6", size=chance.choice("ML"), **still),
        foe("Lurker", cells[5], weapons=["dagger"], hidden=True, **still),
    ]
    session = fight(*parts, seed=seed)
    if ruleset == "swords-wizardry" and seed % 2:
        play(session, 'option retreat "free attack"', 'option blocking "free attack"')
    footing = session.referee.board(session.encounter.scene).footing
    for one in session.encounter.creatures:
        session.do(Move((one.id,), (footing.snap(one.at, one.sheet.size),), one.facing, placing=True))
    return play(session, "next") if seed % 6 else session


def worked_out(kind, session, mover="Rath", target="Orc"):
    encounter = session.encounter
    damage_map = kind(
        session.referee, encounter, encounter.named(mover).id, target and encounter.named(target).id
    )
    list(damage_map.work())
    return damage_map


def previewed(session, *commands):
    context = Context(session.referee, session.encounter, previewing=True)
    for command in commands:
        command.apply(context)
    return context.encounter


def moves(session, places):
    """Each by the way that a drag takes, and ending turned to the orc."""
    rath, orc = map(session.encounter.named, ("Rath", "Orc"))
    finder = walker_of(session.referee, session.encounter, rath.id).finder
    return {at: Move((rath.id,), finder.way(rath.at, at), bearing(at, orc.at)) for at in places}


def expected(referee, encounter, attack):
    return (
        routine_odds(referee, encounter, attack).mean if attack.ruling(referee, encounter).possible else 0.0
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("weapon", ["long bow", "spear"])
def test_the_damage_dealt(seed, weapon):
    session = skirmish(seed, weapon)
    referee, (rath, orc) = session.referee, map(session.encounter.named, ("Rath", "Orc"))
    figures, attack, real = worked_out(DamageDealt, session).figures, Attack(rath.id, orc.id), {}
    for place, move in moves(session, figures).items():
        after = previewed(session, move)
        real[place] = expected(referee, after, attack) * progress(referee, after, after[rath.id]).may_attack
        if session.ruleset.book.movement.shooting == "instead" and place != rath.at:
            real[place] *= attack.ruling(referee, after).kind == "melee"
        onward = angle_between(bearing(rath.at, place), bearing(place, orc.at)) < 90
        if onward and math.dist(place, orc.at) < 20 and "charge" in session.ruleset.offered_actions(after):
            charged = previewed(session, Declare((rath.id,), "charge"), Move((rath.id,), (place,)))
            if attack.ruling(referee, charged).charge:
                real[place] = max(real[place], expected(referee, charged, attack))
    assert len(figures) > 20
    assert figures == pytest.approx(real)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_damage_taken(seed):
    session = skirmish(seed, "long sword")
    referee, before, rath = session.referee, session.encounter, session.encounter.named("Rath")
    figures, real = worked_out(DamageTaken, session).figures, {}
    for place, move in moves(session, figures).items():
        after = previewed(session, move)
        foes = [
            replace_in_fight(with_round_over(one), last_struck=None)
            for one in after.creatures
            if one.is_foe_of(rath)
        ]
        after = after.having(*foes)
        real[place] = sum(expected(referee, after, Attack(one.id, rath.id)) for one in foes) + sum(
            free_attacks.chance_of(referee, before, opening) * mean(blow_odds(referee, before, blow))
            for opening in move.free_attacks(referee, before)
            for blow in free_attacks.blows_of(referee, before, opening)
            if blow.ruling(referee, before).possible
        )
    assert len(figures) > 20
    assert figures == pytest.approx(real)
