"""A critical hit, roll by roll: its confirmation, its location, and its severity."""

from mapapp.model.creatures.injury import ARMS, Bleed, Injury, Location, part_name
from mapapp.model.encounter import Encounter
from mapapp.model.records import replace
from mapapp.play.combat.hits import HitHooks, Landed
from mapapp.play.creatures import wounds
from mapapp.play.engine.context import Context
from mapapp.play.engine.questions import D20, Question, Roll, rolling, source
from mapapp.play.engine.referee import Referee
from mapapp.play.subsystems.blows import CriticalStep, KeepFeet, drop_weapon
from mapapp.play.subsystems.injuries.armor import ArmorSave
from mapapp.play.subsystems.injuries.bleeding import open_wound
from mapapp.play.subsystems.injuries.injuries import injure
from mapapp.rules.schema.modifiers import signed
from mapapp.rules.subsystems.injuries import armor, criticals
from mapapp.rules.subsystems.injuries.criticals import Critical, Outcome


class Criticals(HitHooks):
    def hit_landing(self, context: Context, hit: Landed) -> None:
        if hit.spell is None and (critical := criticals.threat(context.ruleset, hit.ruling, hit.die)):
            thac0 = criticals.bare_thac0(context.ruleset, hit.ruling.attacker)
            context.then(ConfirmCritical(critical, thac0, hit.ruling.ac))


class _CriticalStep(CriticalStep):
    critical: Critical


class ConfirmCritical(_CriticalStep, tag="confirm-critical"):
    thac0: int
    ac: int

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        attacker, target = (encounter[key].name for key in self.creatures)
        needs = self.thac0 - self.ac
        prompt = f"{attacker} confirms a critical hit on {target}: needs {needs}, with no modifiers"
        return None if self._too_late(encounter) else Question(prompt, D20, who=self.critical.attacker)

    def resolve(self, context: Context, roll: Roll) -> None:
        if self._too_late(context.encounter):
            return
        rules, needs = context.ruleset.book.attack, self.thac0 - self.ac
        made = roll.shown >= rules.always_hits or (roll.shown >= needs and roll.shown > rules.always_misses)
        context.say(
            f"{context.encounter[self.critical.attacker].name} {'confirms' if made else 'does not confirm'} "
            f"a critical hit: rolled {roll.shown}, needed {needs}.",
            f"{rules.notation.attack(self.thac0)} against AC {rules.notation.ac(self.ac)}, with no modifiers",
            source("d20", roll),
        )
        if made and self.critical.location:
            context.then(RollSeverity(self.critical))
        elif made:
            context.then(LocateCritical(replace(self.critical, left=roll.shown % 2 == 1)))


class LocateCritical(_CriticalStep, tag="locate-critical"):
    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        critical, dice = self.critical, criticals.location_dice(referee.ruleset, self.critical)
        prompt = f"Where is {encounter[critical.target].name} hit? A {critical.height} attack: {dice}"
        return None if self._too_late(encounter) else rolling(prompt, dice, critical.attacker)

    def resolve(self, context: Context, roll: Roll) -> None:
        if self._too_late(context.encounter):
            return
        critical, target = self.critical, context.encounter[self.critical.target]
        dice = criticals.location_dice(context.ruleset, critical)
        location = criticals.location(context.ruleset, target, roll.shown + dice.plus)
        left = critical.left and location in ARMS
        context.say(
            f"It finds {target.name}'s {part_name(location, left)}.",
            f"a {critical.height} attack, on the chart for the {criticals.body_of(target.sheet)}",
            source(dice, roll),
        )
        context.then(RollSeverity(replace(critical, location=location, left=left)))


class RollSeverity(_CriticalStep, tag="roll-injury"):
    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        target = encounter[self.critical.target]
        dice = criticals.severity_dice(referee.ruleset, self.critical, target)
        prompt = f"How bad is the blow to {target.name}'s {self._part}? {dice}"
        return None if self._too_late(encounter) else rolling(prompt, dice, self.critical.attacker)

    def resolve(self, context: Context, roll: Roll) -> None:
        if self._too_late(context.encounter):
            return
        ruleset, critical, target = context.ruleset, self.critical, context.encounter[self.critical.target]
        dice = criticals.severity_dice(ruleset, critical, target)
        severity, details = roll.shown + dice.plus, [source(f"severity {dice}", roll)]
        outcome, gear = criticals.outcome(ruleset, critical, severity), None
        if outcome.tests_armor and "armor_damage" in ruleset.running:
            gear = armor.protection(ruleset, target, self._location, critical.left)
            if not (gear or armor.has_hide(ruleset, target, self._location)):
                severity += (worse := criticals.shift(ruleset, target, "bare"))
                outcome = criticals.outcome(ruleset, critical, severity)
                details.append(f"{signed(worse)} with no armour there")
        if target.sheet.undead:
            outcome = replace(outcome, flow=None)
        result = ", with ".join(filter(None, [outcome.degree, outcome.flow and f"{outcome.flow} bleeding"]))
        context.warn(
            f"A critical hit to {target.name}'s {self._part}: {result or 'no lasting harm'}.",
            f"{severity} on the {critical.edge} chart",
            *details,
        )
        if gear:
            context.then(ArmorSave(target.id, gear))
        self._suffer(context, outcome)

    def _suffer(self, context: Context, outcome: Outcome) -> None:
        key, running, location = self.critical.target, context.ruleset.running, self._location
        if outcome.knockdown and location not in ARMS and context.encounter[key].mount is None:
            context.then(KeepFeet(key, cause="critical knockdown"))
        if outcome.degree and "specific_injuries" in running:
            injure(context, key, Injury(location, outcome.degree, self.critical.left))
        if self._too_late(context.encounter):
            return
        if outcome.flow and "bleeding_wounds" in running:
            open_wound(context, key, Bleed(outcome.flow, location))
        if outcome.drop and location in ARMS:
            if not self.critical.left:
                drop_weapon(context, key)
            elif armor.holds_shield(context.ruleset, context.encounter[key]):
                context.warn(f"{context.encounter[key].name} drops the shield.")
                wounds.impose(context, key, ["shieldless"], None)

    @property
    def _location(self) -> Location:
        return self.critical.location or "torso"

    @property
    def _part(self) -> str:
        return part_name(self._location, self.critical.left)
