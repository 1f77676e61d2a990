"""The timers that keep a creature's conditions going, and the wards among them."""

from collections.abc import Collection, Iterator

from mapapp.model.creatures.creature import Creature, Timer
from mapapp.model.magic.lasting import Ward
from mapapp.model.names import counted
from mapapp.model.records import replace
from mapapp.rules.ruleset.ruleset import Ruleset


def timers_of(creature: Creature, condition: str) -> list[Timer]:
    return [one for one in creature.timers if one.kind == "condition" and one.name == condition]


def without_timers(creature: Creature, gone: Collection[Timer]) -> Creature:
    """Gives the creature without these timers, and without each condition that had no other."""
    left = tuple(one for one in creature.timers if one not in gone)
    ended = {one.name for one in gone if one.kind == "condition"}
    ended -= {one.name for one in left if one.kind == "condition"}
    return replace(
        creature,
        timers=left,
        conditions=tuple(name for name in creature.conditions if name not in ended),
        turned_by=None if "turned" in ended else creature.turned_by,
    )


def ward(ruleset: Ruleset, creature: Creature, kind: Ward, types: Collection[str] = ()) -> Timer | None:
    """Finds a ward of this kind that has uses left, and that serves against these types of damage."""
    for timer in creature.timers:
        state = ruleset.book.conditions[timer.name] if timer.uses and timer.kind == "condition" else None
        if state and state.ward == kind and not (state.wards_off and set(types).isdisjoint(state.wards_off)):
            return timer
    return None


def worn_down(creature: Creature, timer: Timer, uses: int) -> Creature:
    """Gives the creature with so many uses gone from a ward, which ends with its last."""
    if (left := (timer.uses or 0) - uses) <= 0:
        return without_timers(creature, [timer])
    return replace(
        creature, timers=tuple(replace(one, uses=left) if one is timer else one for one in creature.timers)
    )


def ward_notes(ruleset: Ruleset, target: Creature) -> Iterator[str]:
    """Yields a note for the attack card on each ward that stands between a hit and its target."""
    if images := ward(ruleset, target, "images"):
        number = images.uses or 0
        yield f"{target.name} has {counted(number, 'image')}: 1 hit in {number + 1} finds the real one"
    if skin := ward(ruleset, target, "blows"):
        yield f"{target.name} is {skin.name}: no harm from the next {counted(skin.uses or 0, 'attack')}"


def charm_towards(ruleset: Ruleset, creature: Creature, other: Creature) -> str | None:
    """Names the condition that makes the creature a friend to the other's side, if it has one."""
    for timer in creature.timers:
        friendly = timer.kind == "condition" and ruleset.book.conditions[timer.name].befriends
        if friendly and timer.source and timer.source.side == other.side != creature.side:
            return timer.name
    return None
