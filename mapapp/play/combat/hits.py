"""What follows a hit: the procedure of each way to attack, critical hits and the damage."""

from collections.abc import Callable, Mapping
from typing import Literal

from mapapp.model.area import Caught
from mapapp.model.dice import Dice
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record, replace
from mapapp.play.combat import brawling, grappling
from mapapp.play.creatures import wounds
from mapapp.play.creatures.riding import dismount
from mapapp.play.effects import triggers
from mapapp.play.effects.charts import RollChart
from mapapp.play.effects.effects import unleash
from mapapp.play.effects.powers import traits
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.hooks import Hooks
from mapapp.play.engine.questions import Question, Roll, source
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import explained
from mapapp.rules.combat.saving import Save, saving_throw
from mapapp.rules.ruling import Damage, Ruling
from mapapp.rules.schema.book import Hit
from mapapp.rules.schema.equipment import split_save_bonus
from mapapp.rules.schema.modifiers import ON_DAMAGE


class Strike(Record):
    """What is kept of a hit while its damage waits."""

    arm: int
    mode: str
    kind: Literal["melee", "missile"]
    die: int  # 0 for an automatic hit
    needs: int
    knockdown_steps: int = 0


class Landed(Record):
    """A hit, as ruled once its die is known."""

    ruling: Ruling
    die: int
    given: Roll | None = None  # its damage, if that came with the command
    spell: Effect | None = None
    level: int | None = None  # of the item that the spell comes from

    def damage(self, damage: Damage | None = None, temporary: float = 0.0) -> "RollDamage":
        ruling = self.ruling
        damage, steps = damage or ruling.damage, sum(m.value for m in ruling.counted("knockdown"))
        return RollDamage(
            ruling.target.id,
            damage,
            damage.dice.plus + ruling.sheet_bonus("damage"),
            tuple(explained(m) for m in ruling.modifiers if m.applies_to in ON_DAMAGE),
            self.given,
            ruling.attacker.id,
            ruling.arm.weapon.types,
            temporary,
            strike=Strike(ruling.attacker.in_hand, ruling.mode, ruling.kind, self.die, ruling.needs, steps),
        )


def land(context: Context, hit: Landed) -> None:
    """Queues all that follows from a hit. What is queued last happens first."""
    ruling, ruleset = hit.ruling, context.ruleset
    attacker, target = ruling.attacker, ruling.target
    for hook in context.hooks_of(HitHooks):
        hook.hit_landing(context, hit)
    if ruling.kind == "melee" and (hit.spell or ruling.way.unarmed or ruling.arm.natural):
        for name in target.sheet.on_touch:
            unleash(context, context.effect(name), [Caught(attacker.id)])
    if ruling.kind == "melee" and ruling.mode != "tap":
        triggers.set_off(context, target, "struck", attacker.id)
        traits.after_hit(context, attacker.id, target.id, ruling.arm.kind, hit.die, ruling.needs)
    if hit.spell:
        level = hit.level or ruleset.casting_level(attacker, hit.spell.name)
        triggers.bring_on(context, hit.spell, [Caught(target.id)], level, attacker.id, hit.given)
    else:
        _PROCEDURES.get(ruling.way.hit, _wound)(context, hit)
    # A hold is broken by a weapon, or by anyone who comes to the victim's aid.
    if target.this_fight.hold and (ruling.wounds or not target.holds(attacker.id)):
        wounds.release(context, target.id)


def _wound(context: Context, hit: Landed) -> None:
    ruling = hit.ruling
    attacker, target = ruling.attacker, ruling.target
    if ruling.harmless:
        context.say(f"The {ruling.arm.name} does {target.name} no harm.")
        return
    effects = ruling.arm.effects
    if ruling.special(hit.die):
        context.say(f"On a natural {hit.die}, {attacker.name} makes its special attack.")
        effects += attacker.sheet.special_hit
    elif ruling.critical(hit.die):
        context.then(RollChart("critical", (target.id,), roller=attacker.id))
    if effects:
        context.then(
            AfterHit(target.id, effects, _level(context, hit), ruling.arm.natural, ruling.attacker.id)
        )
    damage = hit.damage(temporary=0.5 if ruling.way.hit == "flat" else 0.0)
    context.then(FistBlow(damage) if ruling.way.hit == "fist" else damage)


def _punch(context: Context, hit: Landed) -> None:
    if damage := brawling.punch(context, hit.ruling, hit.die):
        context.then(hit.damage(damage, hit.ruling.rules.punch_temporary))


def _effect(context: Context, hit: Landed) -> None:
    context.then(AfterHit(hit.ruling.target.id, (hit.ruling.way.effect or "",), _level(context, hit)))


def _unhorse(context: Context, hit: Landed) -> None:
    halved = replace(hit.ruling.damage, halved=True, rounds_up=False, least=0)
    context.then(KeepSeat(hit.damage(halved), hit.ruling.mode))


def _grapple(context: Context, hit: Landed) -> None:
    grappling.take_hold(context, hit.ruling.attacker.id, hit.ruling.target.id)


def _entangle(context: Context, hit: Landed) -> None:
    context.then(Entangle(hit.ruling.attacker.id, hit.ruling.target.id, hit.ruling.mode))


def _level(context: Context, hit: Landed) -> int:
    return max(1, context.ruleset.of(hit.ruling.attacker).level)


_PROCEDURES: Mapping[Hit, Callable[[Context, Landed], None]] = {
    "punch-table": _punch,
    "pulled-punch": _punch,
    "wrestling-table": lambda context, hit: brawling.wrestle(context, hit.ruling, hit.die),
    "overbear": lambda context, hit: brawling.overbear(context, hit.ruling),
    "grapple": _grapple,
    "effect": _effect,
    "unhorse": _unhorse,
    "entangle": _entangle,
}


class RollDamage(Step, tag="roll-damage"):
    target: int
    damage: Damage
    called_bonus: int  # what the player adds to the dice before calling a total
    reasons: tuple[str, ...] = ()
    given: Roll | None = None
    attacker: int | None = None
    types: tuple[str, ...] = ()
    temporary: float = 0.0
    strike: Strike | None = None
    involves = ("target",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        if not self.damage.dice.count:
            return None
        attacker = encounter.find(self.attacker)
        opening = f"{attacker.name} has hit" if attacker else "A hit on"
        prompt = f"{opening} {encounter[self.target].name}: damage {self.damage}"
        return Question(prompt, self.damage.dice, self.damage.times, self.called_bonus, who=self.attacker)

    def resolve(self, context: Context, roll: Roll) -> None:
        details = (source(self.damage, roll), *self.reasons) if self.damage.dice.count else self.reasons
        points = self.damage.total(roll.shown)
        share = self.temporary
        if self.damage.real is not None and points:
            share = self.damage.temporary(roll.shown) / points
        target, before = self.target, context.encounter[self.target].hp
        wounds.wound(context, target, points, *details, types=self.types, temporary=share, by=self.attacker)
        for hook in context.hooks_of(HitHooks):
            hook.damage_done(context, self, roll.shown, before - context.encounter[self.target].hp)


class AfterHit(Step, tag="after-hit"):
    """A monster's poison or drain, once its damage is done."""

    target: int
    effects: tuple[str, ...]
    level: int
    natural: bool = False  # by its own fangs or claws
    by: int | None = None
    involves = ("target",)

    def resolve(self, context: Context, roll: Roll) -> None:
        for written in reversed(self.effects):
            name, bonus = split_save_bonus(written, context.ruleset.book.effects)
            effect = context.effect(name)
            effect = replace(effect, save_bonus=effect.save_bonus + bonus)
            effect = replace(effect, tags=(*effect.tags, "natural")) if self.natural else effect
            lasts = effect.drain or effect.feeds or "bound" in effect.tags or "charm" in effect.tags
            triggers.bring_on(context, effect, [Caught(self.target)], self.level, self.by if lasts else None)


class _BeforeDamage(Step):
    damage: RollDamage
    involves = ("damage.target",)


class FistBlow(_BeforeDamage, tag="fist-blow"):
    """The fist's own damage is as likely to be real as not. What Strength adds never is."""

    def ask(self, referee: Referee, encounter: Encounter) -> Question:
        choices = (("Subdual", range(1, 4)), ("Real", range(4, 7)))
        return Question("Does the fist do real harm?", Dice(1, 6), choices=choices, who=self.damage.attacker)

    def resolve(self, context: Context, roll: Roll) -> None:
        damage, real = self.damage.damage, roll.shown > 3
        points = damage.total(damage.dice.count)
        lasting = min(points, replace(damage, bonus=0).total(damage.dice.count)) if real else 0
        share = 1 - lasting / max(1, points)
        why = source(f"{'real' if real else 'subdual'}, on a d6", roll)
        context.then(replace(self.damage, temporary=share, reasons=(*self.damage.reasons, why)))


class KeepSeat(_BeforeDamage, tag="keep-seat"):
    """A hooked rider who saves takes the damage. A rider who fails takes none, but is unhorsed."""

    mode: str

    def ask(self, referee: Referee, encounter: Encounter) -> Question:
        rider = encounter[self.damage.target]
        return wounds.save_question(rider, self._save(referee, encounter), "being unhorsed")

    def resolve(self, context: Context, roll: Roll) -> None:
        rider = context.encounter[self.damage.target]
        if wounds.tell_save(context, rider, self._save(context.referee, context.encounter), roll):
            context.then(self.damage)
        elif rider.mount is not None:
            dismount(context, rider)
            context.say(f"{rider.name} is pulled from the saddle.")
            if chart := context.ruleset.mode(self.mode).chart:
                context.then(RollChart(chart, (rider.id,)))

    def _save(self, referee: Referee, encounter: Encounter) -> Save:
        hook = Effect(save=(_save_kind(referee, self.mode),))
        return saving_throw(referee.ruleset, encounter.options, encounter[self.damage.target], hook)


class Entangle(Step, tag="entangle"):
    """An entangling weapon holds if its wielder saves against the Strength of the creature that is caught."""

    wielder: int
    target: int
    mode: str
    involves = ("wielder", "target")

    def ask(self, referee: Referee, encounter: Encounter) -> Question:
        against = f"{encounter[self.target].name}'s pull"
        return wounds.save_question(encounter[self.wielder], self._save(referee, encounter), against)

    def resolve(self, context: Context, roll: Roll) -> None:
        save = self._save(context.referee, context.encounter)
        if wounds.tell_save(context, context.encounter[self.wielder], save, roll):
            effect = context.effect(context.ruleset.mode(self.mode).effect or "")
            unleash(context, effect, [Caught(self.target)])
        else:
            context.say(f"{context.encounter[self.target].name} pulls free.")

    def _save(self, referee: Referee, encounter: Encounter) -> Save:
        ruleset, table = referee.ruleset, referee.ruleset.book.tables.get("strength")
        strength = table.whole(ruleset.of(encounter[self.target]).facts["str"], "hit") if table else 0
        pull = Effect(save=(_save_kind(referee, self.mode),), save_bonus=-strength)
        return saving_throw(ruleset, encounter.options, encounter[self.wielder], pull)


def _save_kind(referee: Referee, mode: str) -> str:
    return referee.ruleset.save_kinds.key(referee.ruleset.mode(mode).save or "")


class HitHooks(Hooks):
    """The moments of a hit at which a subsystem can step in."""

    def hit_landing(self, context: Context, hit: Landed) -> None:
        """Called as a hit lands. Its damage is queued afterwards and so comes first."""

    def damage_done(self, context: Context, blow: RollDamage, rolled: int, points: int) -> None:
        """Called after an attack's damage, with what the dice showed and the hit points that were lost."""

    def direct_hit_done(
        self, context: Context, thrower: int, target: int, strike: Strike, weapon: str, points: int
    ) -> None:
        """Called after the damage of a flask or boulder, with the hit points that were lost."""

    def missed(self, context: Context, ruling: Ruling, die: int) -> None:
        """Called after any miss, even of a spot on the ground."""
