"""Morale, prompted when a side's losses call for it."""

from typing import ClassVar

from mapapp.model.creatures.creature import Creature, replace_in_fight
from mapapp.model.dice import parse_dice
from mapapp.model.encounter import Circumstances, Encounter, replace_here
from mapapp.model.errors import InputError
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import Question, Roll, source
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import roll_call
from mapapp.rules.creatures import harm
from mapapp.rules.round import circumstances
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.schema.gathering import gather
from mapapp.rules.schema.modifiers import Overrides


def _strength(encounter: Encounter, side: str) -> tuple[list[Creature], int]:
    """A side's members in this fight, and how many more were beaten in it and taken off the map."""
    members = [one for one in harm.in_this_fight(encounter) if one.side == side and not one.absent]
    return members, sum(own == side for own, _ in encounter.here.cleared[encounter.here.cleared_earlier :])


def _is_alone(members: list[Creature], cleared: int) -> bool:
    return len(members) == 1 and members[0].sheet.unit == 1 and not cleared


def losses(encounter: Encounter, side: str) -> float:
    """The percentage of a side that is down. For a lone creature, of its hit points."""
    members, cleared = _strength(encounter, side)
    if _is_alone(members, cleared):
        return 100 * (1 - members[0].hp / members[0].max_hp)
    men = sum(member.sheet.unit for member in members)
    standing = sum(harm.survivors(member) for member in members if member.status == "ok")
    return 100 * (cleared + men - standing) / max(1, cleared + men)


def checks_due(ruleset: Ruleset, encounter: Encounter) -> list["CheckMorale"]:
    rules, due = ruleset.book.round, []
    for side in dict.fromkeys(creature.side for creature in encounter.creatures):
        lost, checked = losses(encounter, side), encounter.here.morale_checked.get(side, 0.0)
        if lost <= checked:
            continue
        alone = _is_alone(*_strength(encounter, side))
        steps = [rules.morale_alone_at] if alone else ruleset.book.tables["morale"].steps
        further = rules.morale_at_every_loss and not alone and checked >= steps[-1]
        crossed = further or any(checked < step <= lost for step in steps)
        upset = side not in encounter.here.leaderless and _is_leaderless(ruleset, encounter, side)
        if (crossed or upset) and _wavering(ruleset, encounter, side):
            due.append(CheckMorale(side))
    return due


def _is_leaderless(ruleset: Ruleset, encounter: Encounter, side: str) -> bool:
    band = _strength(encounter, side)[0]
    return ruleset.book.round.morale_at_upset and circumstances.champion_fell(ruleset, band)


def checks_at_outset(ruleset: Ruleset, encounter: Encounter) -> list["CheckMorale"]:
    """The checks of the sides that begin a fight against heavy odds."""
    odds, due = ruleset.book.round.morale_outset_odds, []
    present = [one for one in encounter.creatures if not one.absent] if odds and encounter.round == 1 else []
    for side in dict.fromkeys(one.side for one in present if one.side not in encounter.here.morale_checked):
        own = circumstances.head_count([one for one in present if one.side == side])
        foes = circumstances.head_count([one for one in present if one.side != side])
        if foes >= odds * own and _wavering(ruleset, encounter, side):
            due.append(CheckMorale(side))
    return due


class CheckMorale(Step, tag="check-morale"):
    """One roll for the side, read against each creature's own rating."""

    side: str
    given: Roll | None = None
    judged: Circumstances | None = None  # they stand for the side's later checks in this fight
    label: ClassVar[str] = "morale check"

    def apply(self, context: Context) -> None:
        if not _wavering(context.ruleset, context.encounter, self.side):
            raise InputError(f"nobody still fighting for the {self.side} has morale that can break")
        checked = {**context.encounter.here.morale_checked, self.side: losses(context.encounter, self.side)}
        context.encounter = replace_here(context.encounter, morale_checked=checked)
        if _is_leaderless(context.ruleset, context.encounter, self.side):
            leaderless = tuple(dict.fromkeys((*context.encounter.here.leaderless, self.side)))
            context.encounter = replace_here(context.encounter, leaderless=leaderless)
        if self.judged is not None:
            judged = {**context.encounter.here.morale_judged, self.side: self.judged}
            context.encounter = replace_here(context.encounter, morale_judged=judged)
        # This check replaces one of the side's that is waiting, so that the DM can add modifiers to it.
        waiting = [one for one in context.agenda if isinstance(one, CheckMorale) and one.side == self.side]
        context.agenda[:] = [one for one in context.agenda if one not in waiting]
        context.then(self)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        modifier = circumstances.total(self._modifiers(referee.ruleset, encounter))
        dice = parse_dice(referee.ruleset.book.round.morale_dice)
        holds: dict[int, list[Creature]] = {}
        for one in _wavering(referee.ruleset, encounter, self.side):
            holds.setdefault(_nerve(referee.ruleset, one) + modifier, []).append(one)
        if not holds:
            return None
        lost = f"{losses(encounter, self.side):.0f}% lost"
        needs = "; ".join(f"{most} or less for {roll_call(who)}" for most, who in sorted(holds.items()))
        prompt = f"Morale of the {self.side}, {lost}. To hold: {needs}"
        return Question(prompt, dice, plus=dice.plus, prompts_dm=True)

    def resolve(self, context: Context, roll: Roll) -> None:
        modifiers = self._modifiers(context.ruleset, context.encounter)
        modifier, dice = circumstances.total(modifiers), parse_dice(context.ruleset.book.round.morale_dice)
        wavering = _wavering(context.ruleset, context.encounter, self.side)
        total = roll.shown + dice.plus
        broken = [one for one in wavering if total > _nerve(context.ruleset, one) + modifier]
        context.change(*(replace_in_fight(one, action="flee", spell=None, using=None) for one in broken))
        outcome = f"{roll_call(broken)} will flee" if broken else "they hold"
        if needed := context.ruleset.book.round.steadfast_after:
            firm = (one for one in wavering if one not in broken)
            holding = [replace_in_fight(one, stood=one.this_fight.stood + 1) for one in firm]
            context.change(*holding)
            if steadfast := [one for one in holding if one.this_fight.stood >= needed]:
                outcome += f", and {roll_call(steadfast)} will fight to the death"
        if wavering:
            details = source(dice, roll), *circumstances.spoken(modifiers)
            context.say(f"The {self.side} check morale, rolling {total}: {outcome}.", *details)

    def _modifiers(self, ruleset: Ruleset, encounter: Encounter) -> Circumstances:
        table, lost = ruleset.book.tables["morale"], losses(encounter, self.side)
        toll = table.whole(lost, "modifier") if lost >= table.steps[0] else 0
        judged = encounter.here.morale_judged.get(self.side, ())
        others = circumstances.bearing_on(ruleset, encounter, self.side, circumstances.MORALE, judged)
        return (("for losses", toll), *others) if toll else others


def _nerve(ruleset: Ruleset, creature: Creature) -> int:
    """The creature's morale, with the bonuses of what it bears."""
    bonuses = gather(ruleset.bearing.rules(creature, "morale"), ruleset.facts_of(creature), Overrides())
    return (creature.sheet.morale or 0) + sum(one.value for one in bonuses if one.on)


def _wavering(ruleset: Ruleset, encounter: Encounter, side: str) -> list[Creature]:
    """The members of a side whose morale can still break."""
    return [
        one
        for one in encounter.creatures
        if one.side == side and not one.absent and one.status == "ok"
        if one.sheet.morale is not None and one.this_fight.action != "flee" and not ruleset.unable(one)
        if not 0 < ruleset.book.round.steadfast_after <= one.this_fight.stood
    ]
