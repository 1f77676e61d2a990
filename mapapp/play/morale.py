"""Morale, prompted when a side's losses call for it."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from mapapp.model.creature import Creature
from mapapp.model.dice import parse_dice
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.play.questions import Question, Roll, source
from mapapp.play.referee import Referee
from mapapp.play.telling import roll_call
from mapapp.play.turn import Step, Turn
from mapapp.rules import harm
from mapapp.rules.modifiers import signed
from mapapp.rules.ruleset import Ruleset


def losses(encounter: Encounter, side: str) -> float:
    """The percentage of a side that is down. For a lone creature, of its hit points."""
    members = [creature for creature in encounter.creatures if creature.side == side and not creature.hidden]
    cleared = sum(own == side for own, _ in encounter.cleared)
    if len(members) == 1 and not cleared:
        return 100 * (1 - members[0].hp / members[0].max_hp)
    men = sum(member.sheet.unit for member in members)
    standing = sum(harm.survivors(member) for member in members if member.status == "ok")
    return 100 * (cleared + men - standing) / max(1, cleared + men)


def checks_due(ruleset: Ruleset, encounter: Encounter) -> list["CheckMorale"]:
    steps, due = ruleset.book.tables["morale"].steps, []
    for side in dict.fromkeys(creature.side for creature in encounter.creatures):
        lost, checked = losses(encounter, side), encounter.morale_checked.get(side, 0.0)
        further = ruleset.book.round.morale_at_every_loss and lost > checked >= steps[-1]
        crossed = further or any(checked < step <= lost for step in steps)
        if crossed and _wavering(ruleset, encounter, side):
            due.append(CheckMorale(side))
    return due


@dataclass(frozen=True)
class CheckMorale(Step):
    """One roll for the side, read against each creature's own rating."""

    side: str
    given: Roll | None = None
    step: Literal["check-morale"] = "check-morale"
    label: ClassVar[str] = "morale check"

    def apply(self, turn: Turn) -> None:
        if not _wavering(turn.ruleset, turn.encounter, self.side):
            raise InputError(f"nobody still fighting for the {self.side} has morale that can break")
        checked = {**turn.encounter.morale_checked, self.side: losses(turn.encounter, self.side)}
        turn.encounter = replace(turn.encounter, morale_checked=checked)
        turn.then(self)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        modifier, dice = (
            self._modifier(referee.ruleset, encounter),
            parse_dice(referee.ruleset.book.round.morale_dice),
        )
        holds: dict[int, list[Creature]] = {}
        for one in _wavering(referee.ruleset, encounter, self.side):
            holds.setdefault((one.sheet.morale or 0) + modifier, []).append(one)
        if not holds:
            return None
        lost = f"{losses(encounter, self.side):.0f}% lost"
        needs = "; ".join(f"{roll_call(who)} {most} or less" for most, who in sorted(holds.items()))
        prompt = f"Morale of the {self.side}, {lost}. To hold: {needs}"
        return Question(prompt, dice, plus=dice.plus, prompts_dm=True)

    def resolve(self, turn: Turn, roll: Roll) -> None:
        modifier, dice = (
            self._modifier(turn.ruleset, turn.encounter),
            parse_dice(turn.ruleset.book.round.morale_dice),
        )
        wavering = _wavering(turn.ruleset, turn.encounter, self.side)
        broken = [one for one in wavering if roll.shown + dice.plus > (one.sheet.morale or 0) + modifier]
        turn.change(*(replace(one, action="flee") for one in broken))
        outcome = f"{roll_call(broken)} will flee" if broken else "they hold"
        if needed := turn.ruleset.book.round.steadfast_after:
            holding = [replace(one, stood=one.stood + 1) for one in wavering if one not in broken]
            turn.change(*holding)
            if steadfast := [one for one in holding if one.stood >= needed]:
                outcome += f", and {roll_call(steadfast)} will fight to the death"
        if wavering:
            details = source(dice, roll), f"{signed(modifier)} for losses"
            turn.say(f"The {self.side} check morale, rolling {roll.shown + dice.plus}: {outcome}.", *details)

    def _modifier(self, ruleset: Ruleset, encounter: Encounter) -> int:
        table, lost = ruleset.book.tables["morale"], losses(encounter, self.side)
        return table.whole(lost, "modifier") if lost >= table.steps[0] else 0


def _wavering(ruleset: Ruleset, encounter: Encounter, side: str) -> list[Creature]:
    members = (
        one for one in encounter.creatures if one.side == side and not one.hidden and one.status == "ok"
    )
    return [
        one
        for one in members
        if one.sheet.morale is not None and one.action != "flee" and not ruleset.unable(one)
        if not 0 < ruleset.book.round.steadfast_after <= one.stood
    ]
