"""The Defense Pool: points of Armor Class that a creature shares out among its attackers."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.situation import Situation
from mapapp.rules.creatures import routines
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Exchange
from mapapp.rules.subsystems.defense.dex_trade import traded
from mapapp.rules.subsystems.defense.guarding import Guarding, sees_it_coming, skill, split


class DefensePool(Guarding):
    tables: ClassVar = {"defense_pool_base": (), "defensive_combat_bonus": ()}
    attack_kinds: ClassVar = {"pool_share": float, "pool": float, "pool_limit": float}

    def attack_facts(self, ruleset: Ruleset, exchange: Exchange) -> Mapping[str, Any]:
        attacker, target, situation = exchange.attacker, exchange.target, exchange.situation
        if not (exchange.melee and sees_it_coming(ruleset, target, attacker, situation)):
            return {}
        points, limit = pool(ruleset, target)
        if not points:
            return {}
        others = attackers(ruleset, exchange.encounter, target, situation)
        foes = [attacker, *(one for one in others if one.id != attacker.id)]
        share = shares(ruleset, target, foes, exchange.encounter.round)[attacker.id]
        return {"pool_share": share, "pool": points, "pool_limit": limit}


@lru_cache(4096)
def pool(ruleset: Ruleset, creature: Creature) -> tuple[int, int]:
    """Gives the points in the creature's pool, and the most that it can set against one attack."""
    limit = max(0, skill(ruleset, creature) - traded(ruleset, creature))
    given_up = split(ruleset, creature).given_up if creature.this_fight.guard.given_up else 0
    return limit * (1 + given_up), limit


def attackers(
    ruleset: Ruleset, encounter: Encounter, defender: Creature, situation: Situation
) -> list[Creature]:
    """Lists the adjacent foes who mean to strike, and who face the defender or have a share from the DM."""
    marked = dict(defender.this_fight.guard.shares)
    foes = (encounter[key] for key in situation.pressing if key in situation.set_on or key in marked)
    return [
        foe
        for foe in foes
        if not foe.hidden
        and (ruleset.sees_invisible(defender) or not ruleset.is_invisible(foe))
        and ruleset.declared(foe).attacks
        and ruleset.arm(foe).weapon.melee
    ]


def shares(ruleset: Ruleset, defender: Creature, foes: Iterable[Creature], round_: int) -> dict[int, int]:
    """The DM's shares come first. The rest is dealt a point at a time, starting with the best fighter.

    A point holds against all of a foe's attacks and costs one for each, or whatever is left.
    """
    left, limit = pool(ruleset, defender)
    ranked = sorted(foes, key=lambda foe: (ruleset.of(foe).thac0, foe.id))
    costs = {foe.id: _blows(ruleset, foe, round_) for foe in ranked}
    own, dealt = dict(defender.this_fight.guard.shares), dict.fromkeys(costs, 0)
    chosen = [key for key in costs for _ in range(min(own.get(key, 0), limit))]
    for key in (*chosen, *[key for key in costs if key not in own] * limit):
        if left > 0:
            dealt[key] += 1
            left -= costs[key]
    return dealt


@lru_cache(4096)
def _blows(ruleset: Ruleset, creature: Creature, round_: int) -> int:
    return max(1, sum(map(len, routines.routine(ruleset, creature, round_, False))))
