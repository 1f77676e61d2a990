"""Choosing how to defend, and keeping that choice from round to round."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from msgspec.structs import asdict

from mapapp.model.creatures.creature import Creature, replace_in_fight
from mapapp.model.creatures.guard import Defense, Guard
from mapapp.model.encounter import Encounter
from mapapp.model.names import counted, listed
from mapapp.model.records import Record, replace
from mapapp.model.space import Point
from mapapp.play.creatures.allowances import half_moves, progress
from mapapp.play.engine.context import Context
from mapapp.play.engine.hooks import Hooks
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import roll_call
from mapapp.rules.subsystems.defense import dex_trade, pool
from mapapp.rules.subsystems.defense.guarding import PARRIES, POOL, reaction, split
from mapapp.rules.subsystems.defense.styles import free_defenses


def replace_guard(creature: Creature, **changes: Any) -> Creature:
    return replace_in_fight(creature, guard=replace(creature.this_fight.guard, **changes))


class SetGuard(Record):
    """Sets how creatures defend. A choice that is None stays as it is."""

    creatures: tuple[int, ...]
    defense: Defense | None = None
    kept: int | None = None
    given_up: int | None = None
    dex_traded: int | None = None
    shares: tuple[tuple[int, int], ...] | None = None
    label: ClassVar[str] = "defense"

    def apply(self, context: Context) -> None:
        needs = {PARRIES: self.kept, POOL: self.given_up or self.shares, dex_trade.NAME: self.dex_traded}
        for subsystem, asked in needs.items():
            if asked:
                context.ruleset.require(subsystem)
        chosen: dict[str, Any] = {key: value for key, value in asdict(self).items() if value is not None}
        del chosen["creatures"]
        round_ = max(1, context.encounter.round + (context.encounter.order is None))
        told: dict[str, list[Creature]] = {}
        for before in (context.encounter[key] for key in self.creatures):
            if replace(before.this_fight.guard, **chosen) != before.this_fight.guard:
                context.change(after := replace_guard(before, **chosen, round=round_))
                told.setdefault(_worded(context.encounter, after.this_fight.guard), []).append(after)
        for words, band in told.items():
            context.say(f"{roll_call(band)} will {words}.")
            for creature in band:
                for shortfall in _shortfalls(context, creature):
                    context.warn(f"{creature.name} {shortfall}.")


def _worded(encounter: Encounter, guard: Guard) -> str:
    shares = [f"{points} against {foe.name}" for key, points in guard.shares if (foe := encounter.find(key))]
    parts = (
        guard.kept and f"{guard.defense} {'once' if guard.kept == 1 else f'{guard.kept} times'} a round",
        guard.given_up and f"give up {counted(guard.given_up, 'attack')} for the Defense Pool",
        guard.dex_traded and f"trade {guard.dex_traded} of Dexterity for attack",
        shares and f"set {', '.join(shares)}",
    )
    return listed([part for part in parts if isinstance(part, str)] or ["defend as usual"])


def _shortfalls(context: Context, creature: Creature) -> Iterator[str]:
    """Words each choice of defense that the creature cannot carry out at present."""
    ruleset, guard = context.ruleset, creature.this_fight.guard
    if guard.kept or guard.given_up:
        had = split(ruleset, creature)
        tries = len(had.defenses) - max(0, len(free_defenses(ruleset, creature)) - had.given_up)
        if 0 < tries < guard.kept:
            yield f"has only {tries} to {guard.defense} with in this round"
        elif tries < guard.kept:
            yield f"has nothing with which to {guard.defense} in this round"
        if had.given_up < guard.given_up:
            yield f"has {f'only {had.given_up}' if had.given_up else 'no attack'} to give up in this round"
    if guard.dex_traded > (most := max(0, reaction(ruleset, creature))):
        yield f"can trade {f'only {most}' if most else 'none'}, with Dexterity {creature.sheet.dexterity}"
    if guard.shares:
        dealt = shares_now(context.referee, context.encounter, creature)
        for key, points in guard.shares:
            if dealt.get(key, points) < points:
                yield f"can set only {dealt[key]} against {context.encounter[key].name}"


def shares_now(referee: Referee, encounter: Encounter, creature: Creature) -> dict[int, int]:
    """Shares the creature's Defense Pool among the foes who are attacking it now."""
    survey = referee.survey(encounter)
    own = survey.figures[creature.id]
    if not (pressing := survey.pressing(own)):
        return {}
    foes = pool.attackers(referee.ruleset, encounter, creature, survey.situation(pressing[0], own))
    return pool.shares(referee.ruleset, creature, foes, encounter.round)


class GuardKeeping(Hooks):
    """Keeps a guard up to date. `own` names the choices that are reset when the subsystem is switched off."""

    own: ClassVar[tuple[str, ...]] = ()

    def moved(self, context: Context, before: Encounter, ways: Mapping[int, Sequence[Point]]) -> None:
        """A dodge may shorten a move, but not the half move by which it is counted."""
        referee, encounter = context.referee, context.encounter
        if encounter.order is None or not context.ruleset.book.movement.half_moves:
            return
        for one in (encounter[key] for key in ways):
            gone = progress(referee, encounter, one).used_ft
            halves = half_moves(referee, encounter, replace_in_fight(one, guard=Guard()), gone)
            round_ = max(1, encounter.round)  # a surprise round comes before the first
            context.change(replace_guard(one, halves=halves, round=round_))

    def round_ending(self, context: Context) -> None:
        guarded = (one for one in context.encounter.creatures if one.this_fight.guard != Guard())
        coming = context.encounter.round + 1
        context.change(*(replace_guard(one, round=coming, used=(), halves=0) for one in guarded))

    def switched_off(self, context: Context) -> None:
        usual = {key: getattr(Guard(), key) for key in (*self.own, "halves")}
        context.change(*(replace_guard(one, **usual) for one in context.encounter.creatures))
