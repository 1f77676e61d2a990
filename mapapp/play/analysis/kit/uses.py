"""What a creature has left of the spells, items and powers that plain tactics can judge."""

from functools import lru_cache

from mapapp.model.creatures.creature import Creature
from mapapp.model.records import replace
from mapapp.play.analysis.worth import Purpose, muddles, purpose
from mapapp.play.magic.casting import Cast
from mapapp.play.magic.using import uses_of
from mapapp.rules.creatures.stocks import forms_of
from mapapp.rules.ruleset.ruleset import Ruleset

Uses = dict[Purpose, list[Cast]]


def has_kit(creature: Creature) -> bool:
    kit = creature.kit
    return bool(kit.spells or kit.items or kit.powers)


def usable(ruleset: Ruleset, user: Creature) -> Uses:
    """Each use is as yet aimed at its user. The confused use nothing."""
    if not has_kit(user) or any(muddles(ruleset, state) for state in ruleset.states(user)):
        return {}
    found = _usable(ruleset, Creature(user.id, "", "", (0.0, 0.0), user.sheet, 1, 1, kit=user.kit))
    return {why: [replace(one, at=user.at) for one in uses] for why, uses in found.items()}


def is_potion(ruleset: Ruleset, use: Cast) -> bool:
    found = ruleset.bearing.item(use.using) if use.using else None
    return found is not None and found.item.kind == "potion"


@lru_cache(1024)
def _usable(ruleset: Ruleset, user: Creature) -> Uses:
    """The cheapest come first, so that they win a tie: powers, spells by level, and then items."""
    kit, known = user.kit, ruleset.named_effects
    names = (name for one in kit.on("spells") if not one.spent for name in forms_of(ruleset, one.name))
    spells = [ruleset.as_cast_by(user, known[name]) for name in dict.fromkeys(names) if name in known]
    powers, items = (
        [use for one in stocks if not (one.spent or one.ready_in) for use in uses_of(ruleset, user, one)]
        for stocks in (kit.powers, kit.items)
    )
    memorised = (Cast(user.id, one, user.at, user.id) for one in sorted(spells, key=lambda one: one.level))
    found: Uses = {}
    for use in (*powers, *memorised, *items):
        why, spell = purpose(ruleset, use.spell), use.spell
        slow = spell.time_rounds > 1 or "concentration" in spell.tags
        if why and not slow and not (why == "harm" and is_potion(ruleset, use)):
            found.setdefault(why, []).append(use)
    return found
