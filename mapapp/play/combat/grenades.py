"""Flasks and boulders: thrown at a point, and scattering when they miss."""

from typing import ClassVar

from mapapp.geometry.queries import areas
from mapapp.model.area import Area, Caught
from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.dice import Dice, parse_dice
from mapapp.model.encounter import Encounter, Mark, replace_here
from mapapp.model.names import listed
from mapapp.model.records import Record, field, replace
from mapapp.model.space import Point, ahead, bearing, compass
from mapapp.play.creatures import wounds
from mapapp.play.creatures.allowances import attack_faults
from mapapp.play.creatures.facing import face_towards
from mapapp.play.effects.effects import unleash
from mapapp.play.effects.item_saves import ItemSave
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import Question, Roll, rolling
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import tell_roll, to_hit
from mapapp.rules.combat.attack import Manner
from mapapp.rules.ruling import Ruling
from mapapp.rules.schema.modifiers import Overrides

_GROUND = -1  # the id of the spot that is aimed at, which is ruled on as an unarmoured target


class Throw(Step, tag="throw"):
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
        target = _GROUND if self.target is None else self.target
        manner = Manner(weapon=self.weapon)
        return referee.ruling(encounter, self.thrower, target, self.overrides, manner=manner)

    def apply(self, context: Context) -> None:
        thrower, ruling = context.encounter[self.thrower], self.ruling(context.referee, context.encounter)
        if not ruling.possible:
            context.warn(f"The DM allows {thrower.name}'s throw ({ruling.reason}).")
        if faults := attack_faults(context.referee, context.encounter, ruling):
            context.warn(f"{thrower.name} throws {listed(faults)}; the DM allows it.")
        # The throw takes the place of an attack with the weapon in hand.
        context.change(replace(thrower.after_strike(), ammo=thrower.ammo_after_shot(ruling.arm.kind)))
        face_towards(context, context.encounter[self.thrower], self.at)
        context.then(self)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        ruling = self.ruling(referee, encounter)
        return None if ruling.automatic else to_hit(ruling)

    def resolve(self, context: Context, roll: Roll) -> None:
        ruling = self.ruling(context.referee, context.encounter)
        flight = Flight(self.thrower, ruling.arm.kind, (ruling.attacker.at, self.at))
        if tell_roll(context, ruling, roll):
            context.then(Shatter(Land(flight, self.target)))
        else:
            context.then(Scatter(flight, ruling.range_band or "long"))
        wounds.lift(context, self.thrower, "attack")


class Flight(Record):
    thrower: int
    weapon: str
    trail: tuple[Point, ...]


class Scatter(Step, tag="scatter"):
    """Asks first for the direction, and then for the distance."""

    flight: Flight
    band: str
    direction: int = 0
    involves = ("flight.thrower",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        if not self.direction:
            return Question("Which way does it scatter? 1 is straight on, then clockwise", Dice(1, 8))
        return rolling("How many feet does it scatter?", self._dice(referee))

    def resolve(self, context: Context, roll: Roll) -> None:
        if not self.direction:
            context.then(replace(self, direction=roll.shown))
            return
        start, aim = self.flight.trail[:2]
        heading = bearing(start, aim) + 45 * (self.direction - 1)
        distance = roll.shown + self._dice(context.referee).plus
        if context.ruleset.profiler.weapons[self.flight.weapon].bounce:
            distance *= 2  # a boulder goes twice as far astray
        board = context.referee.board(context.encounter.scene)
        spot = areas.reached(board, aim, ahead(aim, heading, distance))
        context.say(f"The {self.flight.weapon} scatters {distance} ft to the {compass(heading)}.")
        context.then(Shatter(Land(replace(self.flight, trail=(start, aim, spot)))))

    def _dice(self, referee: Referee) -> Dice:
        return parse_dice(str(referee.ruleset.book.tables["scatter"].entry(self.band, "dice")))


class Land(Step, tag="land"):
    flight: Flight
    struck: int | None = None
    involves = ("flight.thrower", "struck")

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        """A boulder that strikes nobody bounds on."""
        bounce = referee.ruleset.profiler.weapons[self.flight.weapon].bounce
        if bounce is None or self.struck is not None:
            return None
        return rolling("How many feet does it bound?", parse_dice(bounce))

    def resolve(self, context: Context, roll: Roll) -> None:
        encounter, trail, thrower = context.encounter, self.flight.trail, self.flight.thrower
        weapon = context.ruleset.profiler.weapons[self.flight.weapon]
        survey, radius = context.referee.survey(encounter), max(1.0, weapon.splash_ft)
        area = Area("circle", trail[-1], radius)
        if roll.shown:
            area = Area("line", trail[-1], roll.shown, bearing(trail[0], trail[1]), 2 * radius)
            context.say(f"It bounds {roll.shown} ft on.")
        rings = tuple(map(tuple, areas.outline(survey.board, area)))
        context.encounter = replace_here(encounter, mark=Mark(self.flight.weapon, rings, trail))
        if weapon.splash and not (weapon.bounce and self.struck is not None):
            splashed = [one for one in areas.caught(survey, area) if one.creature != self.struck]
            unleash(context, context.effect(weapon.splash), splashed, who=thrower)
        if weapon.direct and self.struck is not None:
            unleash(context, context.effect(weapon.direct), [Caught(self.struck)], who=thrower)


class Shatter(Step, tag="shatter"):
    """A flask breaks where it lands, unless the rules give it a save."""

    landing: Land
    involves = ("landing.flight.thrower", "landing.struck")

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        save = self._save(referee)
        return save.ask(referee, encounter) if save else None

    def resolve(self, context: Context, roll: Roll) -> None:
        flight, save = self.landing.flight, self._save(context.referee)
        if save and save.survives(context, roll):
            context.say(f"The flask of {flight.weapon} does not break.")
            mark = Mark(f"{flight.weapon}, unbroken", (), flight.trail)
            context.encounter = replace_here(context.encounter, mark=mark)
        else:
            context.then(self.landing)

    def _save(self, referee: Referee) -> ItemSave | None:
        vessel = referee.ruleset.profiler.weapons[self.landing.flight.weapon].vessel
        against = referee.ruleset.book.attack.flasks_save
        return ItemSave(vessel, against) if vessel and against else None
