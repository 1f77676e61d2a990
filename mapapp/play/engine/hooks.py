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
    from mapapp.play.engine.context import Context, Step


class Hooks:
    """A subsystem overrides the moments that it cares about. Steps that a hook queues come before all others.

    The moments of an attack, a hit and an effect are in `AttackHooks`, `HitHooks` and `EffectHooks`.
    """

    def defense(
        self, referee: Referee, encounter: Encounter, ruling: Ruling, die: int
    ) -> tuple[float, Creature] | None:
        """Gives the odds the chance that this hit is turned aside, and the target after the attempt."""
        return None

    def after_blow(self, ruling: Ruling) -> Creature | None:
        """Gives the odds the target as this attack leaves it, if it changes whatever the die shows."""
        return None

    def wounded(self, context: "Context", before: Creature, points: int) -> None:
        """Called after a creature has taken damage from any cause."""

    def healed(self, context: "Context", before: Creature, points: int, potency: int) -> None:
        """Called after healing. `potency` is the most that the magic could heal, or 0 if it was no magic."""

    def binding(self, context: "Context", patient: Creature, by: int | None) -> bool:
        """Called as a dying creature's wounds are bound. True replaces the binding's sure success."""
        return False

    def resting(self, context: "Context", creature: int, points: int) -> int:
        """Called before rest gives a creature so many hit points back. Returns how many it can take."""
        return points

    def draws_out(self, ruleset: Ruleset, effect: Effect) -> bool:
        """Whether the subsystem would take this effect over, and bring it on by degrees."""
        return False

    def slows_poison(self, context: "Context", patient: int, rounds: int) -> bool:
        """Called to put off a patient's poison. True if the subsystem was keeping one."""
        return False

    def disturbed(self, context: "Context", caster: int, casting: bool) -> bool:
        """Called when a caster is disturbed. True replaces the loss of the caster's spells."""
        return False

    def casting_checks(self, context: "Context", caster: int, spell: Effect) -> Sequence["Step"]:
        """Gives the rolls to be made before a spell is cast, any of which may lose it."""
        return ()

    def spell_cast(self, context: "Context", caster: int, spell: Effect) -> None:
        """Called as a spell is cast. The spell's effect is queued afterwards, and so comes first."""

    def turning_begun(self, context: "Context", priest: int) -> None:
        """Called as a priest begins to turn undead, before the roll is queued."""

    def forbids_move(
        self, referee: Referee, encounter: Encounter, carrier: Creature, way: Sequence[Point], facing: float
    ) -> str | None:
        """Why a creature may not go this way, and end with this facing. A climb has no way."""
        return None

    def moved(self, context: "Context", before: Encounter, ways: Mapping[int, Sequence[Point]]) -> None:
        """Called after a move, but not after a preview or a placing."""

    def round_ending(self, context: "Context") -> None:
        """Called as a round ends, while the creatures still have its paths, strikes and declarations."""

    def time_passed(self, context: "Context", rounds: int, fighting: bool) -> None:
        """Called after time has passed. `fighting` is true when that was the end of a round."""

    def due_in(self, context: "Context", creature: Creature) -> int | None:
        """The rounds until something befalls a creature. A longer wait stops there until that is settled."""
        return None

    def rest_stops_at(self, creature: Creature) -> int | None:
        """The hit points at which something befalls a creature. A longer rest stops on that day."""
        return None

    def fight_ending(self, context: "Context") -> None:
        """Called as a fight ends, before anything has been reset."""

    def switched_off(self, context: "Context") -> None:
        """Called when the DM switches this subsystem's option off."""

    def removing(self, context: "Context", creatures: Collection[int]) -> None:
        """Called as creatures leave the map, even while the subsystem is off."""

    def afflictions(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterable[str]:
        """A few words for each lasting harm, which the side panel picks out in colour."""
        return ()

    def standing(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterable[str]:
        """A few words for the line under the creature's name."""
        return ()
