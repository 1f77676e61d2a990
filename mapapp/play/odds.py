"""The exact odds of a creature's attacks on one target, worked out from the rulings that play would use."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from mapapp.model.creature import Creature
from mapapp.model.dice import Dice, parse_dice
from mapapp.model.encounter import Encounter
from mapapp.play.allowances import waves, waves_left
from mapapp.play.attacking import Attack
from mapapp.play.referee import Referee
from mapapp.rules import harm
from mapapp.rules.odds import NOTHING, Chances, at_least, mapped, mean, mixed, summed
from mapapp.rules.ruleset import Ruleset
from mapapp.rules.ruling import Ruling


@dataclass(frozen=True, slots=True)
class Odds:
    attacks: int
    damage: Chances  # to the target, from all of them
    drop: float  # the chance that this takes it to 0 hit points
    friend: float  # the chance that at least one of them hits a friend

    @property
    def mean(self) -> float:
        return mean(self.damage)


def routine_odds(referee: Referee, encounter: Encounter, first: Attack) -> Odds:
    """For all the attacks that it has left in this round, each ruled as things stand now."""
    blows = list(routine(referee, encounter, first))
    each = [_blow(referee, encounter, attack) for attack in blows]
    damage, spared = summed(chances for chances, _ in each), 1.0
    for _, friend in each:
        spared *= 1 - friend
    return Odds(len(blows), damage, at_least(damage, max(1, encounter[first.target].hp)), 1 - spared)


def routine(referee: Referee, encounter: Encounter, first: Attack) -> Iterator[Attack]:
    """At least the first, even for one who has none left. What the DM has overruled holds for that alone."""
    attacker, ruling = encounter[first.attacker], first.ruling(referee, encounter)
    count = waves_left if encounter.order else waves
    fresh = attacker if encounter.order else replace(attacker, last_struck=None, matched=False)
    arms = [
        arm
        for wave in count(referee, encounter, fresh, ruling.kind == "missile", ruling.target)
        for arm in wave
    ]
    if attacker.in_hand in arms:
        arms.remove(attacker.in_hand)
    if (left := dict(attacker.ammo).get(ruling.arm.kind)) is not None and ruling.kind == "missile":
        arms = arms[: max(0, left - 1)]
    yield first
    for number, arm in enumerate(arms, len(attacker.strikes) + 1):
        later = Attack(first.attacker, first.target, arm, manner=replace(first.manner, earlier=number))
        if first.forced or later.ruling(referee, encounter).possible:
            yield later


def blow_odds(referee: Referee, encounter: Encounter, attack: Attack) -> Chances:
    """The damage to its target from one attack alone."""
    return _blow(referee, encounter, attack)[0]


def _blow(referee: Referee, encounter: Encounter, attack: Attack) -> tuple[Chances, float]:
    """The damage to its target, and the chance that it hits a friend."""
    aimed = attack.ruling(referee, encounter)
    strays, parts, friend = len(aimed.shares) > 1, [], 0.0
    for victim, share in aimed.struck:
        shot = replace(attack, target=victim.id)
        ruling = shot.ruling(referee, encounter, True) if strays else aimed
        friend += share * ruling.hit_chance * (not victim.is_foe_of(aimed.attacker))
        again = partial(_once_rolled, referee, encounter, shot, strays, ruling.needs)
        parts.append(
            (share, damage_odds(referee.ruleset, ruling, again) if victim.id == attack.target else NOTHING)
        )
    return mixed(parts), friend


def _once_rolled(
    referee: Referee, encounter: Encounter, attack: Attack, in_flight: bool, needs: int, die: int
) -> Ruling:
    known = replace(attack, manner=replace(attack.manner, rolled=(die, needs)))
    return known.ruling(referee, encounter, in_flight)


def damage_odds(
    ruleset: Ruleset, ruling: Ruling, once_rolled: Callable[[int], Ruling] | None = None
) -> Chances:
    """Of one roll to hit. `once_rolled` rules it again for a die, which some modifiers to damage read."""
    if not ruling.wounds:
        return NOTHING
    count = ruling.dice_rolled
    faces = (
        {0: 1.0} if ruling.automatic else {n: (n**count - (n - 1) ** count) / 20**count for n in range(1, 21)}
    )
    plain, parts = _of_hit(ruling), []
    for die, chance in faces.items():
        if not ruling.hits(die):
            parts.append((chance, NOTHING))
            continue
        rolled = once_rolled(die) if once_rolled and die in ruleset.telling_dice else ruling
        hit = plain if rolled is ruling else _of_hit(rolled)
        parts.append((chance, summed([hit, _of_critical(ruleset, rolled, die)])))
    return mixed(parts)


def _of_hit(ruling: Ruling) -> Chances:
    return mapped(ruling.damage.odds(), partial(_felt, ruling.target, ruling.arm.weapon.types))


def _of_critical(ruleset: Ruleset, ruling: Ruling, die: int) -> Chances:
    """What a chart or a special attack adds."""
    if ruling.special(die):
        return summed(_of_effect(ruleset, ruling.target, name) for name in ruling.attacker.sheet.special_hit)
    if not ruling.critical(die):
        return NOTHING
    chart = ruleset.book.tables["critical"]
    rows = _faces(parse_dice(chart.dice or "")).items()
    return mixed(
        (chance, _of_effect(ruleset, ruling.target, str(chart.entry(row, "effect")))) for row, chance in rows
    )


def _of_effect(ruleset: Ruleset, target: Creature, name: str) -> Chances:
    """Only damage that allows no save is counted."""
    effect = ruleset.book.effects.get(name)
    if effect is None or not effect.damage or effect.save or harm.spared(ruleset, target, effect):
        return NOTHING
    return mapped(_faces(parse_dice(effect.damage)), partial(_felt, target, tuple(effect.type.split())))


def _felt(target: Creature, types: tuple[str, ...], points: int) -> int:
    return harm.after_traits(target, max(0, points), types)[0]


def _faces(dice: Dice) -> Chances:
    return {face + dice.plus: chance for face, chance in zip(dice.faces, dice.odds(), strict=True)}
