"""An effect's figures at one caster's level, in a few lines."""

from collections.abc import Iterator

from mapapp.model.dice import Dice
from mapapp.model.effect import Effect
from mapapp.model.magic.amounts import dice_at
from mapapp.model.names import capitalized, counted, listed
from mapapp.model.space import feet
from mapapp.play.engine.durations import duration
from mapapp.rules.creatures import harm
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.schema.modifiers import signed

_UNITS = {1: "rounds", 10: "turns", 60: "hours", 1440: "days"}


def figures(ruleset: Ruleset, effect: Effect, level: int) -> list[str]:
    """Gives a line for where and how long, a line for what it does, and its note."""
    lines = (_reach(effect, level), _result(ruleset, effect, level))
    joined = (capitalized(" · ".join(parts)) for parts in lines)
    return list(filter(None, [*joined, capitalized(effect.note)]))


def _reach(effect: Effect, level: int) -> Iterator[str]:
    if reach := effect.range + effect.range_per_level * level:
        yield f"range {feet(reach)}"
    elif effect.personal:
        yield "on its user"
    elif effect.delivery == "touch":
        yield "touch"
    size = feet(effect.size + effect.size_per_level * level)
    if effect.shape:
        yield f"{size} {'radius' if effect.shape == 'circle' else effect.shape}"
    if lasts := _lasts(effect, level):
        yield f"lasts {lasts}"
    if effect.spell and effect.time_rounds:
        yield f"takes {duration(effect.time_rounds)}"
    elif effect.spell and effect.time:
        yield f"casting time {effect.time}"


def _lasts(effect: Effect, level: int) -> str | None:
    dice = dice_at(effect.rounds or "0", level)
    if not dice.count:
        rounds = harm.rounds_of(effect, level, 0)
        return duration(rounds) if rounds else None
    more = effect.rounds_per_level * level
    if effect.unit == 1:
        return f"{Dice(dice.count, dice.sides, dice.plus + more)} rounds"
    rolled = f"{dice} {_UNITS.get(effect.unit, f'× {effect.unit} rounds')}"
    return f"{rolled} and {duration(more)}" if more else rolled


def _result(ruleset: Ruleset, effect: Effect, level: int) -> Iterator[str]:
    dice, damage = harm.effect_dice(effect, level), f"{effect.type} damage".strip()
    if effect.damage_from:
        yield f"{damage} equal to its user's {'full ' if effect.damage_from == 'max_hp' else ''}hit points"
    elif effect.leaves:
        yield f"{'heals' if effect.heal else 'takes'} all but {effect.leaves} hit points"
    elif effect.damage:
        missiles = harm.missiles(effect, level)
        yield f"{dice} {damage}" + (f" in {missiles} missiles" if missiles > 1 else "")
    elif effect.heal:
        yield f"heals {dice}"
    elif effect.hit_dice or effect.count:
        yield f"takes {dice} {'Hit Dice' if effect.hit_dice else 'of them'}"
    if effect.conditions or effect.kills:
        yield "death" if effect.kills else listed(effect.conditions)
    if effect.drain:
        yield f"drains {counted(effect.drain, 'level')}"
    if effect.cures:
        yield f"no longer {listed(effect.cures, 'or')}"
    if effect.summons:
        yield f"summons {effect.summons} ×{dice_at(effect.number, level)}"
    if effect.save:
        kind = next(one.label for key, one in ruleset.book.save_kinds.items() if key in effect.save)
        bonus = f" at {signed(effect.save_bonus)}" if effect.save_bonus else ""
        yield f"a save ({kind.lower()}){bonus} {'halves' if effect.half else 'avoids'} it"
