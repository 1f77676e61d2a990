"""A dodge, parry or block, rolled against a hit before it lands."""

from collections import Counter
from collections.abc import Iterator

from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.names import agreeing
from mapapp.play.combat.attacking import Attack, AttackHooks, AttackStep, turn_aside
from mapapp.play.creatures import wounds
from mapapp.play.engine.context import Context
from mapapp.play.engine.cues import Rolled
from mapapp.play.engine.questions import D20, Question, Roll, source, span
from mapapp.play.engine.referee import Referee
from mapapp.play.subsystems.defense.guarding import GuardKeeping, replace_guard
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruling import Ruling
from mapapp.rules.schema.modifiers import signed
from mapapp.rules.subsystems.defense.guarding import PARRIES, is_ready, sees_it_coming
from mapapp.rules.subsystems.defense.parries import Try, best_try, defenses_left

_VERBS = {"dodge": "dodges", "parry": "parries", "block": "blocks"}  # and the plurals


class ActiveDefenses(GuardKeeping, AttackHooks):
    own = ("kept", "used")

    def attack_rolled(self, context: Context, attack: Attack, ruling: Ruling, die: int, hit: bool) -> None:
        defender = ruling.target
        if not (hit and _may_meet(context.ruleset, ruling)):
            return
        if sees_it_coming(context.ruleset, defender, ruling.attacker, ruling.situation):
            context.then(Defend(attack, die, ruling.kind == "missile"))
        elif is_ready(context.ruleset, defender):
            context.say(f"{defender.name} does not see it coming.")

    def defense(
        self, referee: Referee, encounter: Encounter, ruling: Ruling, die: int
    ) -> tuple[float, Creature] | None:
        ruleset, defender = referee.ruleset, ruling.target
        may_meet = _may_meet(ruleset, ruling)
        if not (may_meet and sees_it_coming(ruleset, defender, ruling.attacker, ruling.situation)):
            return None
        best = best_try(ruleset, encounter, ruling)
        if not isinstance(best, Try) or best.needs >= die:
            return None
        return (die - max(1, best.needs)) / 20, _having_tried(encounter, defender, best)

    def standing(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterator[str]:
        left = Counter(kind for kind, _ in defenses_left(referee.ruleset, creature))
        if creature.this_fight.guard.kept:
            left[creature.this_fight.guard.defense] += 0
        if not creature.down:
            for kind, count in left.items():
                yield f"{count} {agreeing(count, kind, _VERBS[kind])} left"


def _may_meet(ruleset: Ruleset, ruling: Ruling) -> bool:
    return not ruling.automatic and ruling.mode != "tap" and bool(defenses_left(ruleset, ruling.target))


def _having_tried(encounter: Encounter, defender: Creature, defense: Try) -> Creature:
    """Uses up one of the defender's defenses. Between rounds none is used up."""
    used = (*defender.this_fight.guard.used, defense.kind)
    return replace_guard(defender, used=used) if encounter.order else defender


class Defend(AttackStep, tag="defend"):
    """A defense succeeds on a roll that hits the defense's Armor Class and is under the attacker's roll."""

    die: int
    in_flight: bool = False

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        best = self._try(referee, encounter)
        if not isinstance(best, Try) or best.needs >= self.die:
            return None
        defender, faces = encounter[self.attack.target], span(range(best.needs, self.die))
        prompt = f"{defender.name} {_VERBS[best.kind]} {encounter[self.attack.attacker].name} on {faces}"
        return Question(prompt, D20, who=defender.id)

    def resolve(self, context: Context, roll: Roll) -> None:
        best, defender = self._try(context.referee, context.encounter), context.encounter[self.attack.target]
        if not isinstance(best, Try):
            if best:
                context.say(f"{defender.name} has no defense: {best}.")
            return
        notation = context.ruleset.notation
        details = [f"{notation.attack(best.thac0)} against AC {notation.ac(best.ac)}"]
        details += (f"{signed(value)} {label}" for value, label in best.terms)
        if not roll.shown:
            hopeless = f"it takes {best.needs} or more, and under {self.die}"
            context.say(f"{defender.name} cannot {best.kind} that one: {hopeless}.", *details)
            return
        made, attacker = best.needs <= roll.shown < self.die, context.encounter[self.attack.attacker]
        context.change(_having_tried(context.encounter, defender, best))
        context.cues.append(Rolled(defender.id, best.kind, roll.shown, made))
        context.say(
            f"{defender.name} {_VERBS[best.kind] if made else f'fails to {best.kind}'} {attacker.name}"
            f"{best.means and f' with the {best.means}'}: "
            f"rolled {roll.shown}, needed {span(range(best.needs, self.die))}.",
            *details,
            f"it must be under the attacker's {self.die}",
            source("d20", roll),
        )
        if made:
            turn_aside(context, attacker.id)
            wounds.lift(context, attacker.id, "attack")

    def _try(self, referee: Referee, encounter: Encounter) -> Try | str | None:
        if PARRIES not in referee.ruleset.running:
            return None
        return best_try(referee.ruleset, encounter, self.attack.ruling(referee, encounter, self.in_flight))
