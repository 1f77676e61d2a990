"""Commands that add, change and remove creatures."""

import math
from collections.abc import Collection, Iterable
from typing import ClassVar

from mapapp.model.creatures.creature import PARTY, Creature, replace_in_fight, replace_in_round, split_number
from mapapp.model.creatures.guard import Fatigue
from mapapp.model.creatures.state import NEW_ROUND, ThisFight
from mapapp.model.encounter import Encounter, replace_here
from mapapp.model.errors import InputError
from mapapp.model.limits import LONGEST_TEXT, MOST_CREATURES, check_count
from mapapp.model.names import listed, quoted
from mapapp.model.records import Record, replace
from mapapp.model.space import HAIR, bearing
from mapapp.play.creatures import wounds
from mapapp.play.creatures.chores import begin_chore
from mapapp.play.creatures.dropped import is_gone, take_back
from mapapp.play.creatures.riding import dismount
from mapapp.play.engine.context import Context
from mapapp.play.engine.durations import duration
from mapapp.play.engine.referee import Referee
from mapapp.play.roster.portraying import shared_portrait
from mapapp.play.round import ordering
from mapapp.play.round.rounds import reinforce
from mapapp.play.sight.spotting import spotted
from mapapp.rules.creatures import harm
from mapapp.rules.ruleset.ruleset import Ruleset


class Add(Record):
    """Adds a creature, with a new id, a number if its name is taken, and a facing towards the nearest foe."""

    creature: Creature
    label: ClassVar[str] = "new creature"

    def apply(self, context: Context) -> None:
        others, ruleset = context.encounter.creatures, context.ruleset
        check_count("creatures", len(others) + 1, MOST_CREATURES)
        known = spotted(context.referee, context.encounter).values()
        declared = self.creature.this_fight
        creature = replace(
            self.creature,
            id=context.encounter.next_id,
            name=free_name(self.creature.name, {other.name.casefold() for other in others}),
            facing=towards_nearest_foe(ruleset, self.creature, known),
            portrait=self.creature.portrait or shared_portrait(context.encounter, self.creature),
            seems_to_face=None,
            mount=None,
            beaten_earlier=False,
            this_round=NEW_ROUND,
            this_fight=ThisFight(declared.aside, declared.action, declared.spell),
            fatigue=Fatigue(self.creature.fatigue.lost),
        )
        context.change(creature)
        context.say(f"{creature.name} joins the {creature.side}.")
        reinforce(context, [creature.id])
        if creature.id in spotted(context.referee, context.encounter):
            for other in others:
                # One who was placed before any foe has had nobody to face until now.
                idle = other.facing == 0 and other.mount is None and not (other.this_round.path or other.down)
                if idle and not any(foe.is_foe_of(other) for foe in known):
                    context.change(replace(other, facing=towards_nearest_foe(ruleset, other, [creature])))


class Edit(Record):
    creature: Creature
    label: ClassVar[str] = "edit"

    def apply(self, context: Context) -> None:
        new, old = self.creature, context.encounter[self.creature.id]
        check_name_is_free(new, context.encounter.creatures)
        if new.hp != old.hp:
            status = harm.status(context.ruleset, context.encounter.options, new)
            new = replace_in_round(replace(new, status=status), last_gasp=False)
        if new != old:
            context.change(new)
            points = f": {new.hp} of {new.max_hp} hit points" if new.hp != old.hp else ""
            context.say(f"The DM edits {new.name}{points}.")


class Remove(Record):
    creatures: tuple[int, ...]
    label: ClassVar[str] = "removal"

    def apply(self, context: Context) -> None:
        names = listed(context.encounter[creature].name for creature in self.creatures)
        gone = [one for one in take_off(context, self.creatures) if harm.is_beaten(one)]
        cleared, earlier = list(context.encounter.here.cleared), context.encounter.here.cleared_earlier
        for one in gone:
            place = 0 if one.beaten_earlier else len(cleared)
            cleared.insert(place, (one.side, harm.experience(context.ruleset, one)))
            earlier += one.beaten_earlier
        context.encounter = replace_here(context.encounter, cleared=tuple(cleared), cleared_earlier=earlier)
        context.say(f"The DM removes {names}.")


def take_off(context: Context, creatures: Collection[int]) -> list[Creature]:
    """Takes creatures off the map and returns them, with every tie to those who stay undone."""
    for hook in context.known_hooks.values():
        hook.removing(context, creatures)
    for one in context.encounter.creatures:
        if one.mount in creatures and one.id not in creatures:
            dismount(context, one)
        if one.this_fight.hold and (one.id in creatures or one.this_fight.hold.victim in creatures):
            wounds.release(context, one.id)
        if one.turned_by in creatures:
            context.change(replace(context.encounter[one.id], turned_by=None))
        if one.this_fight.rival in creatures:
            context.change(replace_in_fight(context.encounter[one.id], rival=None))
        if any(foe in creatures for foe in one.this_fight.fought):
            others = tuple(foe for foe in one.this_fight.fought if foe not in creatures)
            context.change(replace_in_fight(context.encounter[one.id], fought=others))
    everyone, order = context.encounter.creatures, context.encounter.order
    if order is not None:
        order = replace(order, slots=tuple(ordering.without(slot, creatures) for slot in order.slots))
    left = tuple(one for one in everyone if one.id not in creatures)
    retired = replace(context.encounter, retired_id=context.encounter.next_id - 1)
    context.encounter = replace_here(retired, creatures=left, order=order)
    return [one for one in everyone if one.id in creatures]


class Wield(Record):
    creature: int
    arm: int
    label: ClassVar[str] = "change of weapon"

    def apply(self, context: Context) -> None:
        wielder = context.encounter[self.creature]
        unable = context.ruleset.unable(wielder)
        if context.refuses(wielder.name, "change weapon", unable and f"{wielder.name} is {unable}"):
            return
        if is_gone(context.ruleset, wielder, self.arm):
            take_back(context, wielder, self.arm)
            return
        dropped = context.ruleset.ending_with(wielder, "wield")
        if dropped and not begin_chore(context, self.creature, "take up a weapon"):
            return
        if context.encounter[self.creature].in_hand != self.arm:
            creature = replace(context.encounter[self.creature], in_hand=self.arm)
            context.change(creature)
            context.say(f"{creature.name} readies the {context.ruleset.arm(creature).name}.")
        wounds.lift(context, self.creature, "wield")


class SetCondition(Record):
    creatures: tuple[int, ...]
    condition: str
    on: bool
    rounds: int | None = None
    label: ClassVar[str] = "condition"

    def apply(self, context: Context) -> None:
        for creature in (context.encounter[key] for key in self.creatures):
            has = self.condition in creature.conditions
            if self.on and (self.rounds or not has or wounds.rounds_left(creature, self.condition)):
                length = f" for {duration(self.rounds)}" if self.rounds else ""
                context.say(f"{creature.name} is {self.condition}{length}.")
                wounds.impose(context, creature.id, [self.condition], self.rounds)
            elif has and not self.on:
                context.change(wounds.without(creature, [self.condition]))
                context.say(f"{creature.name} is no longer {self.condition}.")
                for holder in context.encounter.creatures if self.condition == "grappled" else ():
                    if holder.holds(creature.id):
                        wounds.release(context, holder.id)


class Hide(Record):
    creatures: tuple[int, ...]
    hidden: bool
    label: ClassVar[str] = "hiding"

    def apply(self, context: Context) -> None:
        """A rider and its mount hide together, since either would show where the other is."""
        pieces = {context.encounter.carrier(context.encounter[key]).id for key in self.creatures}
        members = [one for one in context.encounter.creatures if one.id in pieces or one.mount in pieces]
        for creature in (one for one in members if one.hidden != self.hidden):
            context.change(replace(context.encounter[creature.id], hidden=self.hidden))
            context.say(f"{creature.name} is {'hidden from' if self.hidden else 'shown to'} the players.")
        if not self.hidden:
            reinforce(context, (one.id for one in members))


def facing_their_foes(ruleset: Ruleset, encounter: Encounter, unfaced: Collection[int]) -> Encounter:
    """Each of `unfaced` faces its nearest foe. On the table it faces the nearest that the party sees."""
    known = spotted(Referee(ruleset), encounter).values() if unfaced else ()
    faced = []
    for creature in (one for one in encounter.creatures if one.id in unfaced):
        facing = towards_nearest_foe(ruleset, creature, encounter.creatures)
        seeming = towards_nearest_foe(ruleset, creature, known)
        faced.append(replace(creature, facing=facing, seems_to_face=None if seeming == facing else seeming))
    return encounter.having(*faced)


def towards_nearest_foe(ruleset: Ruleset, creature: Creature, others: Iterable[Creature]) -> float:
    """The bearing of the nearest foe. A hidden foe never counts, and an invisible one only if alone."""
    foes = [foe for foe in others if foe.is_foe_of(creature) and not foe.hidden and not foe.down]
    foes = [foe for foe in foes if math.dist(foe.at, creature.at) > HAIR]
    # Among equals, the party keeps the order in which it was written down, wherever the list came from.
    foes.sort(key=lambda foe: foe.id if foe.side == PARTY else math.inf)
    foes.sort(key=lambda foe: (ruleset.is_secret(foe), math.dist(foe.at, creature.at)))
    return bearing(creature.at, foes[0].at) if foes else 0.0


def check_name_is_free(creature: Creature, others: Iterable[Creature]) -> None:
    if any(other.id != creature.id and other.name.casefold() == creature.name.casefold() for other in others):
        raise InputError(f"name: another creature is called {quoted(creature.name)}")


def free_name(name: str, taken: set[str], tried: dict[str, int] | None = None) -> str:
    """The name, numbered if it is taken. `tried` keeps each stem's last number, for a horde's sake."""
    stem, tried = split_number(name)[0], {} if tried is None else tried
    while name.casefold() in taken:
        tried[stem] = tried.get(stem, 1) + 1
        name = f"{stem} {tried[stem]}"
        check_count("characters in a name with its number", len(name), LONGEST_TEXT)
    return name
