"""Ability points that an ailment takes, and that come back with time."""

from collections.abc import Iterator
from typing import Any, ClassVar

from mapapp.model.creatures.ailments import NO_POINTS, Cause, Mending, Points
from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.names import listed
from mapapp.model.records import replace
from mapapp.play.effects.clock import SPANS
from mapapp.play.engine.context import Context
from mapapp.play.engine.durations import duration
from mapapp.play.engine.hooks import Hooks
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures import harm
from mapapp.rules.subsystems.ailments.ability_loss import ABILITIES, scores, summed

HOUR, DAY = SPANS["hours"], SPANS["days"]
LONGEST = 690 * DAY  # a saved game holds no number above a million


class AbilityLoss(Hooks):
    """An ailment that takes ability points, which come back by themselves as time passes."""

    cause: ClassVar[Cause]

    def run(self, context: Context, patient: Creature, rounds: int) -> None:
        """Runs the ailment's course for some rounds. It is called only for a living patient."""

    def time_passed(self, context: Context, rounds: int, fighting: bool) -> None:
        for key in [one.id for one in context.encounter.creatures]:
            self._recover(context, context.encounter[key], rounds)
            if context.encounter[key].status != "dead":
                self.run(context, context.encounter[key], rounds)

    def standing(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterator[str]:
        if own := [one for one in creature.ailments.mending if one.cause == self.cause]:
            lost, left = summed(one.lost for one in own), max(one.left for one in own)
            yield f"{in_words(lost)} from {self.cause}, back in {duration(max(1, left))}"

    def _recover(self, context: Context, patient: Creature, rounds: int) -> None:
        own = [one for one in patient.ailments.mending if one.cause == self.cause]
        if not own:
            return
        going = [replace(one, elapsed=one.elapsed + rounds) for one in own if one.left > rounds]
        others = (one for one in patient.ailments.mending if one.cause != self.cause)
        set_ailments(context, patient.id, mending=(*others, *going))
        if not going and patient.status == "ok":
            context.say(f"{patient.name} has back all that the {self.cause} took.")


def set_ailments(context: Context, key: int, **changes: Any) -> None:
    """Change what ails a creature. It loses the hit points that its Constitution no longer allows."""
    before = context.encounter[key]
    after = replace(before, ailments=replace(before.ailments, **changes))
    most = harm.most_hp(context.ruleset, after)
    capped = most < harm.most_hp(context.ruleset, before)
    context.change(replace(after, hp=min(after.hp, most)) if capped else after)


def start_recovery(context: Context, key: int, cause: Cause, points: Points, shares: int, every: int) -> None:
    if points != NO_POINTS:
        every = max(1, min(every, LONGEST))
        mending = Mending(cause, points, max(1, min(shares, LONGEST // every)), every)
        set_ailments(context, key, mending=(*context.encounter[key].ailments.mending, mending))


def in_words(lost: Points) -> str:
    return " ".join(f"{name.upper()} −{n}" for name, n in zip(ABILITIES, lost, strict=True) if n)


def left_with(context: Context, key: int, lost: Points) -> str:
    """Words the scores that these losses have lowered, and the hit points if those are capped."""
    patient = context.encounter[key]
    now = zip(ABILITIES, scores(context.ruleset, patient), lost, strict=True)
    most = harm.most_hp(context.ruleset, patient)
    cap = [f"at most {most} hit points"] if most < patient.max_hp else []
    return listed([*(f"{name.upper()} {max(1, score)}" for name, score, n in now if n), *cap])
