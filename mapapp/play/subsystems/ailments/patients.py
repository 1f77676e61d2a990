"""What the ailments share: a step about one creature, and ability points that go and come back."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from mapapp.model.creatures.ailments import NO_POINTS, Cause, Mending, Points
from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.names import listed
from mapapp.model.records import replace
from mapapp.play.effects.clock import SPANS
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.durations import duration
from mapapp.play.engine.hooks import Hooks
from mapapp.play.engine.questions import D100, Question, Roll
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures import harm
from mapapp.rules.subsystems.ailments.sapping import ABILITIES, scores, summed

HOUR, DAY = SPANS["hours"], SPANS["days"]
LONGEST = 690 * DAY  # a saved game holds no number above a million


class PatientStep(Step):
    """Nothing is asked or done for one who has died meanwhile."""

    creature: int

    @property
    def creatures(self) -> tuple[int, ...]:
        return (self.creature,)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        patient = encounter[self.creature]
        return None if self.lapsed(patient) else self.question(referee, patient)

    def resolve(self, context: Context, roll: Roll) -> None:
        if not self.lapsed(patient := context.encounter[self.creature]):
            self.settle(context, patient, roll)

    def lapsed(self, patient: Creature) -> bool:
        return patient.status == "dead"

    @abstractmethod
    def question(self, referee: Referee, patient: Creature) -> Question | None: ...

    @abstractmethod
    def settle(self, context: Context, patient: Creature, roll: Roll) -> None: ...


class TableStep(PatientStep):
    """A d100 that picks a row."""

    table: ClassVar[str]

    def question(self, referee: Referee, patient: Creature) -> Question:
        if self.table not in referee.ruleset.book.tables:
            raise InputError(f"tables.{self.table} is missing")
        title = referee.ruleset.book.tables[self.table].title
        return Question(f"{title} ({patient.name})", D100, who=patient.id)


class Sapping(Hooks):
    """An ailment that takes ability points. They come back with no more attention."""

    cause: ClassVar[Cause]

    def run(self, context: Context, patient: Creature, rounds: int) -> None:
        """The ailment's own course, for one who lives."""

    def time_passed(self, context: Context, rounds: int, fighting: bool) -> None:
        for key in [one.id for one in context.encounter.creatures]:
            self._mend(context, context.encounter[key], rounds)
            if context.encounter[key].status != "dead":
                self.run(context, context.encounter[key], rounds)

    def standing(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterator[str]:
        if own := [one for one in creature.ailments.mending if one.cause == self.cause]:
            lost, left = summed(one.lost for one in own), max(one.left for one in own)
            yield f"{in_words(lost)} from {self.cause}, back in {duration(max(1, left))}"

    def _mend(self, context: Context, patient: Creature, rounds: int) -> None:
        own = [one for one in patient.ailments.mending if one.cause == self.cause]
        if not own:
            return
        going = [replace(one, elapsed=one.elapsed + rounds) for one in own if one.left > rounds]
        others = (one for one in patient.ailments.mending if one.cause != self.cause)
        ail(context, patient.id, mending=(*others, *going))
        if not going and patient.status != "dead":
            context.say(f"{patient.name} has back all that the {self.cause} took.")


def ail(context: Context, key: int, **changes: Any) -> None:
    """Change what ails a creature. It loses the hit points that its Constitution no longer allows."""
    before = context.encounter[key]
    after = replace(before, ailments=replace(before.ailments, **changes))
    most = harm.most_hp(context.ruleset, after)
    context.change(
        replace(after, hp=min(after.hp, most)) if most < harm.most_hp(context.ruleset, before) else after
    )


def mend(context: Context, key: int, cause: Cause, points: Points, shares: int, every: int) -> None:
    if points != NO_POINTS:
        every = max(1, min(every, LONGEST))
        mending = Mending(cause, points, max(1, min(shares, LONGEST // every)), every)
        ail(context, key, mending=(*context.encounter[key].ailments.mending, mending))


def in_words(lost: Points) -> str:
    return " ".join(f"{name.upper()} −{n}" for name, n in zip(ABILITIES, lost, strict=True) if n)


def left_with(context: Context, key: int, lost: Points) -> str:
    """The scores that these losses have touched, and the hit points if they are held down."""
    patient = context.encounter[key]
    now = zip(ABILITIES, scores(context.ruleset, patient), lost, strict=True)
    most = harm.most_hp(context.ruleset, patient)
    cap = [f"at most {most} hit points"] * (most < patient.max_hp)
    return listed([*(f"{name.upper()} {max(1, score)}" for name, score, n in now if n), *cap])
