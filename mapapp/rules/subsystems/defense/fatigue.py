"""Fatigue points and levels, what a round costs, and the encumbrance through which fatigue acts."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

from mapapp.model.creatures.creature import Creature, replace_in_fight
from mapapp.model.creatures.guard import Guard
from mapapp.model.space import HAIR
from mapapp.rules.creatures import movement
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.sheet import classes
from mapapp.rules.subsystems.encumbrance import BURDENS, category, load_steps, slowed

NAME = "fatigue"
LEVELS = ("fresh", "fatigued", "exhausted")  # the last two are conditions
SPENT, OVERBURDENED = "spent", "overburdened"
CONDITIONS = (*LEVELS[1:], SPENT, OVERBURDENED)
_SPRINT = "sprint"  # the fastest pace in armour or under a load


class FatiguePoints(Subsystem):
    tables: ClassVar = {
        "fatigue_costs": ("points",),
        "fatigue_levels": ("points", "steps"),
        "fatigue_actions": ("times", "rests"),
        "encumbrance": ("move", "most_move", "hit", "ac"),
    }
    rows: ClassVar = {
        "fatigue_costs": ("fighting", "moving", "armour", "heat"),
        "fatigue_levels": LEVELS,
        "encumbrance": BURDENS,
    }
    conditions = CONDITIONS
    actions = (_SPRINT,)
    sheet_keys = ("endurance", "half_suit")
    creature_kinds: ClassVar = {"encumbrance": BURDENS, "fatigue_level": float}

    def creature_facts(self, ruleset: Ruleset, creature: Creature) -> Mapping[str, Any]:
        return {"encumbrance": encumbrance(ruleset, creature), "fatigue_level": level(creature)}

    def move_ft(self, ruleset: Ruleset, carrier: Creature, usual: float) -> float:
        row = encumbrance(ruleset, carrier)
        usual = slowed(ruleset, row, usual)
        pace, fastest = ruleset.declared(carrier).pace, ruleset.book.actions[_SPRINT].pace
        hampered = pace > fastest and (row != BURDENS[0] or _armored(ruleset, carrier))
        return usual * fastest / pace if hampered else usual


def most_points(ruleset: Ruleset, creature: Creature) -> int:
    """A character of several classes averages their Hit Dice."""
    profile, groups, sheet = ruleset.of(creature), ruleset.book.tables["groups"], ruleset.sheet(creature)
    if profile.ranks:
        points = sum(groups.whole(rank.group, "hit_die") for rank in profile.ranks) // len(profile.ranks)
        points += classes.health_bonus(ruleset.book, profile.ranks, sheet.constitution)
    else:
        dice, plus = profile.hit_dice
        points = int(groups.whole(classes.MONSTER, "hit_die") * min(1, dice)) + int(dice) + plus
    return max(1, points + sheet.endurance)


def points(ruleset: Ruleset, creature: Creature) -> int:
    return most_points(ruleset, creature) - creature.fatigue.lost


def level(creature: Creature) -> int:
    return next((number for number in (2, 1) if LEVELS[number] in creature.conditions), 0)


def burden(ruleset: Ruleset, creature: Creature) -> int:
    """Counts the steps of encumbrance from load and fatigue. One step past BURDENS means collapse."""
    tired = ruleset.book.tables["fatigue_levels"].whole(LEVELS[level(creature)], "steps")
    return max(0, load_steps(ruleset, creature) + tired)


def encumbrance(ruleset: Ruleset, creature: Creature) -> str:
    return category(burden(ruleset, creature))


def round_cost(ruleset: Ruleset, creature: Creature, moved_ft: float, hot: bool) -> list[tuple[int, str]]:
    """Lists what this round has cost the creature, with the reasons. An idle round costs nothing."""
    tables = ruleset.book.tables
    costs, fought = tables["fatigue_costs"], creature.fatigue.fought or bool(creature.this_round.strikes)
    if not fought and moved_ft <= HAIR:
        return []
    # A charge is a way to fight, and its extra ground is no run.
    action = movement.CHARGE if creature.this_fight.action == movement.CHARGE else None
    walk = movement.allowance(ruleset, replace_in_fight(creature, action=action, guard=Guard()), action)
    pace = min(max(1, math.ceil(round(moved_ft) / max(walk, 1) - HAIR)), _fastest(ruleset))
    deed = f"running at ×{pace}" if pace > 1 else "fighting" if fought else "moving"
    name = LEVELS[level(creature)]
    suited = _armored(ruleset, creature) and not creature.sheet.half_suit
    parts = [
        (pace * costs.whole("fighting" if fought else "moving", "points"), deed),
        (costs.whole("armour", "points") if suited else 0, "armour"),
        (costs.whole("heat", "points") if hot else 0, "heat"),
        (tables["fatigue_levels"].whole(name, "points"), name),
    ]
    in_melee = fought and ruleset.facts_of(creature)["melee_attacker"]
    if in_melee and (times := tables["fatigue_actions"].whole(creature.this_fight.action, "times")) > 1:
        parts.append((sum(value for value, _ in parts) * (times - 1), str(creature.this_fight.action)))
    return [part for part in parts if part[0]]


def rests(ruleset: Ruleset, creature: Creature) -> bool:
    """Whether the creature rested in a round that cost it no points. Casting, for one, is no rest."""
    busy = ruleset.book.tables["fatigue_actions"].cell(creature.this_fight.action, "rests") == 0
    return bool(ruleset.unable(creature)) or not (busy or creature.this_round.spell_spent)


def _fastest(ruleset: Ruleset) -> int:
    return math.ceil(max(action.pace for action in ruleset.book.actions.values()))


def _armored(ruleset: Ruleset, creature: Creature) -> bool:
    armor = ruleset.of(creature).facts["armor"]
    return armor is not None and ruleset.book.armor[armor].ac < ruleset.book.attack.unarmored_ac
