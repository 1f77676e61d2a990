"""Flasks and boulders: how they scatter when they miss, and what they do where they land."""

from mapapp.geometry.queries import areas
from mapapp.model.area import Area, Caught
from mapapp.model.dice import Dice, parse_dice
from mapapp.model.encounter import Encounter, Mark, replace_here
from mapapp.model.records import Record, field, replace
from mapapp.model.space import Point, ahead, bearing, compass
from mapapp.play.combat.hits import HitHooks, Landed, Strike
from mapapp.play.effects.charts import RollChart
from mapapp.play.effects.effects import unleash
from mapapp.play.effects.item_saves import ItemSave
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.cues import Burst
from mapapp.play.engine.looks import element_of
from mapapp.play.engine.questions import D100, Question, Roll, rolling, source
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import explained
from mapapp.rules.creatures import hands, harm
from mapapp.rules.ruling import Damage, Ruling
from mapapp.rules.schema.modifiers import ON_DAMAGE


class Flight(Record):
    thrower: int
    weapon: str
    trail: tuple[Point, ...]

    @classmethod
    def of(cls, ruling: Ruling) -> "Flight":
        return cls(ruling.attacker.id, ruling.arm.kind, (ruling.attacker.at, ruling.target.at))


class Impact(Record):
    """What the roll to hit adds to a direct hit."""

    die: int = 0
    needs: int = 0
    damage: Damage | None = None  # where the die has changed the effect's own
    reasons: tuple[str, ...] = ()
    critical: bool = False  # it rolls on the ruleset's chart
    given: Roll | None = None  # its damage, if that came with the command


class Heave(Step, tag="heave"):
    """The roll to get a very heavy missile into the air. A failure cancels the next step, the throw."""

    thrower: int
    weapon: str
    chance: int
    involves = ("thrower",)

    @classmethod
    def before(cls, context: Context, ruling: Ruling) -> list["Heave"]:
        """A throw that the DM has allowed against the rules needs no roll."""
        heft = hands.heft(context.ruleset, ruling.attacker, ruling.arm)
        if heft is None or heft.chance is None or not ruling.possible:
            return []
        return [cls(ruling.attacker.id, ruling.arm.kind, heft.chance)]

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        thrower = encounter[self.thrower]
        prompt = f"{thrower.name} heaves the {self.weapon} on {self.chance} or less, as for bending bars"
        return None if referee.ruleset.unable(thrower) else Question(prompt, D100, who=self.thrower)

    def resolve(self, context: Context, roll: Roll) -> None:
        if not roll.shown:
            return
        name, made = context.encounter[self.thrower].name, roll.shown <= self.chance
        deed = "heaves" if made else "fails to heave"
        context.say(f"{name} {deed} the {self.weapon}: rolled {roll.shown} against {self.chance}%.")
        if not made and context.agenda and self.thrower in context.agenda[0].creatures:
            del context.agenda[0]


def land(context: Context, hit: Landed) -> None:
    """Queues a direct hit. Of the modifiers to damage, only those that come of the die bear on it."""
    ruling, ruleset = hit.ruling, context.ruleset
    effect = context.effect(ruling.arm.weapon.direct or "")
    impact = Impact(hit.die, ruling.needs, critical=ruling.critical(hit.die), given=hit.given)
    of_the_die = {rule.id for rule in ruleset.modifiers if rule.mentions("die")}
    lines = [one for one in ruling.counted(*ON_DAMAGE) if one.id in of_the_die or one.applies_to == "maximum"]
    if lines and (dice := harm.effect_dice(effect, 1)):
        bare = replace(ruling, arm=replace(ruling.arm, damage=(dice, dice)), modifiers=tuple(lines))
        impact = replace(impact, damage=bare.damage, reasons=tuple(map(explained, lines)))
    for hook in context.hooks_of(HitHooks):
        hook.hit_landing(context, hit)
    context.then(Shatter(Land(Flight.of(ruling), ruling.target.id, impact)))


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
        board = context.referee.board_in(context.encounter)
        spot = areas.reached(board, aim, ahead(aim, heading, distance))
        context.say(f"The {self.flight.weapon} scatters {distance} ft to the {compass(heading)}.")
        context.then(Shatter(Land(replace(self.flight, trail=(start, aim, spot)))))

    def _dice(self, referee: Referee) -> Dice:
        return parse_dice(str(referee.ruleset.book.tables["scatter"].entry(self.band, "dice")))


class Land(Step, tag="land"):
    flight: Flight
    struck: int | None = None
    impact: Impact = field(default_factory=Impact)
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
        contents = weapon.splash or weapon.direct
        element = element_of(context.effect(contents)) if contents else "plain"
        context.encounter = replace_here(encounter, mark=Mark(self.flight.weapon, rings, trail, element))
        context.cues.append(Burst(element, rings=rings, origin=area.origin))
        if weapon.splash and not (weapon.bounce and self.struck is not None):
            splashed = [one for one in areas.caught(survey, area) if one.creature != self.struck]
            splashed = [one for one in splashed if not _is_spared(context, self.flight, one.creature)]
            unleash(context, context.effect(weapon.splash), splashed, who=thrower)
        if weapon.direct and self.struck is not None and not _is_spared(context, self.flight, self.struck):
            effect, victim = context.effect(weapon.direct), encounter[self.struck]
            if effect.damage and not effect.save and not harm.spared(context.ruleset, victim, effect):
                context.then(DirectHit(self.flight, victim.id, self.impact))
            else:
                unleash(context, effect, [Caught(victim.id)], who=thrower)


def _is_spared(context: Context, flight: Flight, key: int) -> bool:
    """Whether the contents do nothing to a creature of this kind, in which case the log says so."""
    creature, spares = context.encounter[key], context.ruleset.profiler.weapons[flight.weapon].spares
    undead = (creature.sheet.undead or "").lower()
    names = (undead, *creature.name.lower().split()) if undead == "special" else (undead,)
    is_a = next(
        (word for word in (*names, *creature.conditions, creature.sheet.size) if word in spares), None
    )
    if is_a:
        why = f"size {is_a}" if is_a == creature.sheet.size else is_a
        context.say(f"{creature.name} is not affected by {flight.weapon} ({why}).")
    return is_a is not None


class DirectHit(Step, tag="direct-hit"):
    """The damage of a direct hit. It asks for the dice itself only where the roll to hit has changed them."""

    flight: Flight
    struck: int
    impact: Impact
    involves = ("flight.thrower", "struck")

    @property
    def given(self) -> Roll | None:
        return self.impact.given if self.impact.damage else None

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        damage = self.impact.damage
        if damage is None or not damage.dice.count:
            return None
        prompt = f"The {self.flight.weapon} has hit {encounter[self.struck].name}: damage {damage}"
        return Question(prompt, damage.dice, damage.times, damage.dice.plus, who=self.flight.thrower)

    def resolve(self, context: Context, roll: Roll) -> None:
        flight, impact = self.flight, self.impact
        effect = context.effect(context.ruleset.profiler.weapons[flight.weapon].direct or "")
        if damage := impact.damage:
            effect = replace(effect, damage=str(damage.total(roll.shown)))
            dice = [source(damage, roll)] if damage.dice.count else []
            context.say(f"The {flight.weapon} does {effect.damage} damage.", *dice, *impact.reasons)
        context.then(AfterDirectHit(flight, self.struck, impact, context.encounter[self.struck].hp))
        given = None if damage else impact.given
        unleash(context, effect, [Caught(self.struck)], who=flight.thrower, roll=given)


class AfterDirectHit(Step, tag="after-direct-hit"):
    """A critical hit with a flask or boulder, once its damage is done."""

    flight: Flight
    struck: int
    impact: Impact
    hp_before: int
    involves = ("flight.thrower", "struck")

    def resolve(self, context: Context, roll: Roll) -> None:
        thrower, impact = self.flight.thrower, self.impact
        if impact.critical:
            context.then(RollChart("critical", (self.struck,), roller=thrower))
        strike = Strike(context.encounter[thrower].in_hand, "strike", "missile", impact.die, impact.needs)
        points = self.hp_before - context.encounter[self.struck].hp
        for hook in context.hooks_of(HitHooks):
            hook.direct_hit_done(context, thrower, self.struck, strike, self.flight.weapon, points)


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
