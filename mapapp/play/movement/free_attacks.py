"""The attacks that a move provokes: at the back of one who flees, as a parting shot, or of opportunity."""

from collections.abc import Iterator, Sequence

from mapapp.model.creatures.creature import Creature, replace_in_fight, replace_in_round
from mapapp.model.dice import parse_dice
from mapapp.model.encounter import Encounter
from mapapp.model.records import replace
from mapapp.model.space import Point
from mapapp.play.combat.attacking import Attack
from mapapp.play.creatures.allowances import waves
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import YES, Question, Roll, source, yes_or_no
from mapapp.play.engine.referee import Referee
from mapapp.play.movement.provoking import Opening, would_strike
from mapapp.rules.combat.attack import Manner
from mapapp.rules.creatures import readiness
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.schema.modifiers import signed


def offers(ruleset: Ruleset, encounter: Encounter, found: Sequence[Opening]) -> Iterator[Step]:
    """The steps that offer foes their attacks. A runner who has gone on is struck where it was."""
    for key, altitude in dict.fromkeys((one.runner, one.altitude) for one in found):
        runner, own = encounter[key], [one for one in found if (one.runner, one.altitude) == (key, altitude)]
        if altitude is not None:
            yield AtHeight(key, runner.altitude, altitude)
        yield from _offers(ruleset.book.movement.leaving, runner, own)
        if altitude is not None:
            yield AtHeight(key, altitude, runner.altitude)


def _offers(leaving: str, runner: Creature, found: Sequence[Opening]) -> Iterator[Step]:
    if leaving == "opposed":
        yield Dodge(runner.id, tuple(found))
    elif leaving == "opportunity":
        yield from (Opportunity(one.blow, "moves out of reach", offered=True) for one in found)
    elif leaving == "rear-routine":
        for one in found:
            yield OfferFreeAttack(one.foe, one.runner, fled_from=None if one.at == runner.at else one.at)
    else:
        yield from (OfferFreeAttack(one.foe, one.runner, at=one.at) for one in found)


class AtHeight(Step, tag="at-height"):
    """Takes a flier to the height at which it is struck, and back again unless it has fallen."""

    runner: int
    was: float
    altitude: float
    involves = ("runner",)

    def resolve(self, context: Context, roll: Roll) -> None:
        carrier = context.encounter.carrier(context.encounter[self.runner])
        if carrier.altitude == self.was and not (carrier.down or context.ruleset.rooted(carrier)):
            context.change(replace(carrier, altitude=self.altitude))


def chance_of(referee: Referee, encounter: Encounter, opening: Opening) -> float:
    """The chance that the foe gets its blow. Where rolls are opposed, it must first beat the runner's."""
    if referee.ruleset.book.movement.leaving != "opposed":
        return 1.0
    foe, runner = (_opposed(referee, encounter[key], "").plus for key in (opening.foe, opening.runner))
    dice = parse_dice(referee.ruleset.book.movement.opposed_die)
    rolls = list(zip(dice.faces, dice.odds(), strict=True))
    return sum(a * b for lunge, a in rolls for dodge, b in rolls if lunge + foe > dodge + runner)


def blows_of(referee: Referee, encounter: Encounter, opening: Opening) -> list[Attack]:
    if referee.ruleset.book.movement.leaving != "rear-routine":
        return [opening.blow]
    arms = _routine(referee, encounter, encounter[opening.foe])
    at = None if opening.at == encounter[opening.runner].at else opening.at
    return [_at_the_rear(opening.foe, opening.runner, arm, at) for arm in arms]


def _routine(referee: Referee, encounter: Encounter, foe: Creature) -> list[int]:
    routine = waves(referee, encounter, replace_in_fight(foe, last_struck=None), missile=False)
    return [arm for wave in routine for arm in wave]


def _at_the_rear(foe: int, runner: int, arm: int, at: Point | None = None) -> Attack:
    return Attack(foe, runner, arm, manner=Manner(at_rear=True, parting=at), free=True)


class Dodge(Step, tag="dodge"):
    """The runner's one die of the round, which each foe then tries to beat."""

    runner: int
    openings: tuple[Opening, ...]

    @property
    def creatures(self) -> tuple[int, ...]:
        return self.runner, *(one.foe for one in self.openings)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        runner = encounter[self.runner]
        rolled = encounter.carrier(runner).this_round.run.dodge is not None
        return None if rolled else _opposed(referee, runner, "tries to slip away")

    def resolve(self, context: Context, roll: Roll) -> None:
        runner = context.encounter[self.runner]
        carrier = context.encounter.carrier(runner)
        total, why = carrier.this_round.run.dodge, f"{runner.name} has rolled already in this round"
        if total is None:
            question = _opposed(context.referee, runner, "")
            total, why = roll.shown + question.plus, _sum(runner, question, roll)
            context.change(replace_in_round(carrier, run=replace(carrier.this_round.run, dodge=total)))
        context.then(*(Lunge(one, total, why) for one in self.openings))


class Lunge(Step, tag="lunge"):
    opening: Opening
    to_beat: int
    why: str = ""
    involves = ("opening.foe", "opening.runner")

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        foe, runner = encounter.each(self.creatures)
        deed = f"has a parting shot at {runner.name} on more than {self.to_beat}"
        able = runner.status == "ok" and would_strike(referee.ruleset, encounter, foe)
        return _opposed(referee, foe, deed) if able else None

    def resolve(self, context: Context, roll: Roll) -> None:
        foe, runner = context.encounter.each(self.creatures)
        if (question := self.ask(context.referee, context.encounter)) is None:
            return
        total, details = roll.shown + question.plus, (self.why, _sum(foe, question, roll))
        if total > self.to_beat:
            score = f"{total} against {self.to_beat}"
            context.say(f"{foe.name} has a parting shot at {runner.name}: {score}.", *details)
            self.opening.blow.apply(context)
        else:
            context.say(f"{runner.name} slips past {foe.name}: {self.to_beat} against {total}.", *details)


def _opposed(referee: Referee, creature: Creature, deed: str) -> Question:
    dice = parse_dice(referee.ruleset.book.movement.opposed_die)
    plus = dice.plus + referee.ruleset.of(creature).facts["dex_bonus"]
    return Question(f"{creature.name} {deed}: {replace(dice, plus=plus)}", dice, plus=plus, who=creature.id)


def _sum(creature: Creature, question: Question, roll: Roll) -> str:
    return source(f"{creature.name}, {question.die_name} and {signed(question.plus)} Dexterity", roll)


class OfferFreeAttack(Step, tag="offer-free-attack"):
    """Offers a foe a round's attacks at the rear of a creature that flees, or one as it passes `at`."""

    attacker: int
    target: int
    at: Point | None = None
    fled_from: Point | None = None  # where the target was, if it has gone on already
    involves = ("attacker", "target")

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        able = would_strike(referee.ruleset, encounter, encounter[self.attacker])
        if encounter[self.target].status != "ok" or not able:
            return None
        deed = f"{encounter[self.target].name} {'breaks away' if self.at else 'flees'}"
        prompt = f"{deed}: a free attack for {encounter[self.attacker].name}"
        return yes_or_no(prompt, "Attacks", "Lets it go", True)

    def resolve(self, context: Context, roll: Roll) -> None:
        if roll.shown == YES.shown:
            attacker = context.encounter[self.attacker]
            routine = _routine(context.referee, context.encounter, attacker)
            context.say(f"{attacker.name} has a free attack on {context.encounter[self.target].name}.")
            if self.at:
                Opening(self.attacker, self.target, self.at).blow.apply(context)
                return
            context.then(*(FreeBlow(self.attacker, self.target, arm, at=self.fled_from) for arm in routine))


class Opportunity(Step, tag="opportunity"):
    """One free blow, if its maker is able and has room for it in this phase."""

    blow: Attack
    deed: str  # what the target did to provoke it
    offered: bool = False  # the DM may let it go
    involves = ("blow.attacker", "blow.target")

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        if not (self.offered and self._open(referee, encounter)):
            return None
        allowed = referee.ruleset.allows_free_attack(encounter, encounter[self.blow.attacker])
        return yes_or_no(self._words(encounter), "Attacks", "Lets it go", True) if allowed else None

    def resolve(self, context: Context, roll: Roll) -> None:
        attacker = context.encounter[self.blow.attacker]
        if not self._open(context.referee, context.encounter):
            return
        if not context.ruleset.allows_free_attack(context.encounter, attacker):
            context.say(f"{attacker.name} has no time in this phase for an attack of opportunity.")
        elif roll.shown == YES.shown or not self.offered:
            context.say(f"{self._words(context.encounter)}.")
            self.blow.apply(context)
        else:
            context.say(f"{attacker.name} lets the attack of opportunity go.")

    def _open(self, referee: Referee, encounter: Encounter) -> bool:
        attacker, target = encounter.each(self.creatures)
        if target.status != "ok" or not would_strike(referee.ruleset, encounter, attacker):
            return False
        ruling = self.blow.ruling(referee, encounter)
        return ruling.possible and ruling.kind == "melee"

    def _words(self, encounter: Encounter) -> str:
        attacker, target = (encounter[key].name for key in self.creatures)
        return f"{target} {self.deed}: an attack of opportunity for {attacker}"


class FreeBlow(Step, tag="free-blow"):
    attacker: int
    target: int
    arm: int
    at: Point | None = None  # where the target was, if it has gone on already
    involves = ("attacker", "target")

    def resolve(self, context: Context, roll: Roll) -> None:
        attacker, target = context.encounter.each(self.creatures)
        hindered = readiness.hindrance(context.ruleset, context.encounter, attacker, "attack")
        if target.status == "ok" and not hindered:
            _at_the_rear(self.attacker, self.target, self.arm, self.at).apply(context)
