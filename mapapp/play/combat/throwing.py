"""The throw of a flask or boulder, at a creature or at a spot on the ground."""

from typing import ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.encounter import Encounter
from mapapp.model.names import listed
from mapapp.model.records import field, replace
from mapapp.model.space import Point
from mapapp.play.combat import misses
from mapapp.play.combat.attacking import Attack, RollToHit
from mapapp.play.combat.grenades import Flight, Heave, Land, Shatter
from mapapp.play.creatures import wounds
from mapapp.play.creatures.allowances import attack_faults
from mapapp.play.creatures.facing import face_towards
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import Question, Roll
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import tell_roll, to_hit
from mapapp.rules.combat.attack import Manner
from mapapp.rules.ruling import Ruling
from mapapp.rules.schema.modifiers import Overrides

_GROUND = -1  # the id of the spot that is aimed at, which is ruled on as an unarmoured target


class Throw(Step, tag="throw"):
    """A throw at a creature is an attack like any other, with a weapon that need not be on the sheet."""

    thrower: int
    weapon: str
    at: Point
    target: int | None = None
    overrides: Overrides = field(default_factory=Overrides)
    given: Roll | None = None
    label: ClassVar[str] = "throw"
    involves = ("thrower", "target")

    def ruling(self, referee: Referee, encounter: Encounter) -> Ruling:
        if self.target is None:
            sheet = Sheet(size="T", height=4, all_round=True)
            spot = Creature(_GROUND, "the spot", "", self.at, sheet, 1, 1, status="unconscious")
            encounter = encounter.having(spot)
        return self._attack.ruling(referee, encounter)

    def apply(self, context: Context) -> None:
        thrower, ruling = context.encounter[self.thrower], self.ruling(context.referee, context.encounter)
        if self.target is not None and (ruling.possible or context.insisting):
            self._attack.apply(context)
            return
        if context.refuses(thrower.name, f"throw the {ruling.arm.name}", ruling.reason):
            return
        if faults := attack_faults(context.referee, context.encounter, ruling):
            context.warn(f"{thrower.name} throws {listed(faults)}; the DM allows it.")
        # The throw takes the place of an attack with the weapon in hand.
        context.change(replace(thrower.after_strike(), ammo=thrower.ammo_after_shot(ruling.arm.kind)))
        face_towards(context, context.encounter[self.thrower], self.at)
        context.then(*Heave.before(context, ruling), self)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        ruling = self.ruling(referee, encounter)
        return None if ruling.automatic else to_hit(ruling)

    def resolve(self, context: Context, roll: Roll) -> None:
        if self.target is not None:
            RollToHit(self._attack).resolve(context, roll)
            return
        ruling = self.ruling(context.referee, context.encounter)
        if tell_roll(context, ruling, roll):
            context.then(Shatter(Land(Flight.of(ruling))))
        else:
            misses.miss(context, ruling, roll.shown)
        wounds.lift(context, self.thrower, "attack")

    @property
    def _attack(self) -> Attack:
        target, manner = _GROUND if self.target is None else self.target, Manner(weapon=self.weapon)
        return Attack(self.thrower, target, overrides=self.overrides, roll=self.given, manner=manner)
