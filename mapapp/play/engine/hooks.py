"""The moments at which an optional subsystem can step in."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from mapapp.model.creatures.creature import Creature
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.model.space import Point
from mapapp.play.engine.referee import Referee
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruling import Ruling

if TYPE_CHECKING:
    from mapapp.play.engine.context import Context


class Hooks:
    """A subsystem overrides the moments that it cares about. Steps that a hook queues come before all others.

    The moments of an attack, a hit and an effect are in `AttackHooks`, `HitHooks` and `EffectHooks`.
    """

    def defense(
        self, referee: Referee, encounter: Encounter, ruling: Ruling, die: int
    ) -> tuple[float, Creature] | None:
        """For the odds: the chance that it would turn this hit aside, and the target after trying."""
        return None

    def after_blow(self, ruling: Ruling) -> Creature | None:
        """For the odds too: the target, if meeting this attack changes it whatever the die shows."""
        return None

    def wounded(self, context: "Context", before: Creature, points: int) -> None:
        """By anything."""

    def healed(self, context: "Context", before: Creature, points: int, potency: int) -> None:
        """`potency` is the most that the magic could have healed, and 0 for rest and regeneration."""

    def binding(self, context: "Context", patient: Creature) -> bool:
        """Of the wounds of one who is dying. True in place of its sure success."""
        return False

    def resting(self, context: "Context", creature: int, points: int) -> int:
        """Days of rest are about to give it back so many hit points. Gives those that it can take."""
        return points

    def draws_out(self, ruleset: Ruleset, effect: Effect) -> bool:
        """Whether it would take this effect over, and bring it on by degrees."""
        return False

    def slows_poison(self, context: "Context", patient: int, rounds: int) -> bool:
        """True if it had a poison of its own keeping to put off."""
        return False

    def disturbed(self, context: "Context", caster: int, casting: bool) -> bool:
        """True in place of the loss of its spells."""
        return False

    def spell_cast(self, context: "Context", caster: int, spell: Effect) -> None:
        """Its effect is queued after this, and so comes first."""

    def turning_begun(self, context: "Context", priest: int) -> None:
        """Of undead. Its roll is queued after this."""

    def moved(self, context: "Context", before: Encounter, ways: Mapping[int, Sequence[Point]]) -> None:
        """Never for a preview, or for placing."""

    def round_ending(self, context: "Context") -> None:
        """The creatures still have this round's paths, strikes and declarations."""

    def time_passed(self, context: "Context", rounds: int, fighting: bool) -> None:
        """At the end of each round too, which is when `fighting` is true."""

    def due_in(self, context: "Context", creature: Creature) -> int | None:
        """Rounds until something befalls it. A longer wait stops there, and goes on once that is settled."""
        return None

    def rest_stops_at(self, creature: Creature) -> int | None:
        """Hit points at which something befalls it, so that a longer rest stops on that day too."""
        return None

    def fight_ending(self, context: "Context") -> None:
        """Nothing has been reset yet."""

    def switched_off(self, context: "Context") -> None:
        """Its option has just been."""

    def removing(self, context: "Context", creatures: Collection[int]) -> None:
        """Called as creatures leave the map, even while the subsystem is off."""

    def afflictions(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterable[str]:
        """A few words for each lasting harm, which the side panel picks out in colour."""
        return ()

    def standing(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterable[str]:
        """A few words for the line under its name."""
        return ()
