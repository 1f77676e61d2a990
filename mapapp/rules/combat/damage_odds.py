"""The damage of one roll to hit, as exact chances. The target is taken to stay up through all of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from mapapp.model.creatures.creature import Creature
from mapapp.model.dice import Dice, parse_dice
from mapapp.model.encounter import OptionValue
from mapapp.model.magic.amounts import dice_at
from mapapp.rules.chances import NOTHING, Chances, mapped, mixed, summed
from mapapp.rules.creatures import harm
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruling import Ruling

Options = Mapping[str, OptionValue]


def by_die(
    ruleset: Ruleset, ruling: Ruling, once_rolled: Callable[[int], Sequence[Ruling]], options: Options
) -> Iterator[tuple[int, float, Chances]]:
    """Yields each face of the d20 that hits, with its chance and the odds of its damage.

    `once_rolled` gives the equally likely rulings for a die; for 0, those for any that no modifier reads.
    """
    if not ruling.wounds:
        return
    count, plain = ruling.dice_rolled, once_rolled(0)
    faces = {n: (n**count - (n - 1) ** count) / 20**count for n in range(1, 21) if ruling.hits(n)}
    usual = [_plain(ruleset, one) for one in plain]
    for die, chance in ({0: 1.0} if ruling.automatic else faces).items():
        rulings = once_rolled(die) if die and die in ruleset.faces_that_matter else plain
        hits = usual if rulings is plain else [_plain(ruleset, one) for one in rulings]
        each = [_with_extras(ruleset, options, one, die, hit) for one, hit in zip(rulings, hits, strict=True)]
        yield die, chance, each[0] if len(each) == 1 else mixed((1 / len(each), one) for one in each)


def _plain(ruleset: Ruleset, ruling: Ruling) -> Chances:
    return mapped(ruling.damage.odds(), partial(_felt, ruleset, ruling.target, ruling.arm.weapon.types))


def _with_extras(ruleset: Ruleset, options: Options, ruling: Ruling, die: int, plain: Chances) -> Chances:
    """Adds what a critical hit or a special attack does to the plain damage."""
    for more in filter(None, (one.more_damage(ruleset, options, ruling, die) for one in ruleset.subsystems)):
        damage, parts = ruling.damage, []
        for total, chance in faces_of(damage.dice).items():
            points = _felt(
                ruleset, ruling.target, ruling.arm.weapon.types, damage.total(total - damage.dice.plus)
            )
            parts.append((chance, summed([{points: 1.0}, more(total, points)])))
        plain = mixed(parts)
    if ruling.special(die):
        specials = (of_effect(ruleset, ruling.target, name) for name in ruling.attacker.sheet.special_hit)
        return summed([plain, *specials])
    if not ruling.critical(die):
        return plain
    chart = ruleset.book.tables["critical"]
    rows = faces_of(parse_dice(chart.dice or "")).items()
    effects = (
        (chance, of_effect(ruleset, ruling.target, str(chart.entry(row, "effect")))) for row, chance in rows
    )
    return summed([plain, mixed(effects)])


def of_effect(ruleset: Ruleset, target: Creature, name: str) -> Chances:
    """Only damage that allows no save is counted."""
    effect = ruleset.book.effects.get(name)
    if effect is None or not effect.damage or effect.save or harm.spared(ruleset, target, effect):
        return NOTHING
    return mapped(
        faces_of(dice_at(effect.damage, 1)), partial(_felt, ruleset, target, tuple(effect.type.split()))
    )


def faces_of(dice: Dice) -> Chances:
    return {face + dice.plus: chance for face, chance in zip(dice.faces, dice.odds(), strict=True)}


def _felt(ruleset: Ruleset, target: Creature, types: tuple[str, ...], points: int) -> int:
    return harm.after_traits(ruleset, target, max(0, points), types)[0]
