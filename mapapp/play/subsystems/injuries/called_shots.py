"""Keeping note of a called shot, which leaves no other attack in its round, and one parry."""

from collections.abc import Iterator

from mapapp.model.creatures.creature import Creature, replace_in_round
from mapapp.model.encounter import Encounter
from mapapp.play.combat.attacking import Attack, AttackHooks
from mapapp.play.engine.context import Context
from mapapp.play.engine.referee import Referee
from mapapp.rules.ruling import Ruling
from mapapp.rules.subsystems.injuries.called_shots import has_a_parry, has_aimed

_PARRIES = ("one_parry", "warrior_one_parry")  # the modifiers that use it up


class CalledShots(AttackHooks):
    def attack_begun(self, context: Context, attack: Attack, ruling: Ruling) -> None:
        if not attack.free:
            attacker, already = context.encounter[attack.attacker], has_aimed(ruling.attacker)
            aimed = context.encounter.order is not None and (bool(ruling.way.part) or already)
            parried = attacker.this_round.parried and already
            context.change(replace_in_round(attacker, aimed=aimed, parried=parried))

    def attack_rolled(self, context: Context, attack: Attack, ruling: Ruling, die: int, hit: bool) -> None:
        if self.after_blow(ruling):
            context.change(replace_in_round(context.encounter[ruling.target.id], parried=True))

    def after_blow(self, ruling: Ruling) -> Creature | None:
        parried = any(line.id in _PARRIES for line in ruling.counted("ac"))
        return replace_in_round(ruling.target, parried=True) if parried else None

    def standing(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterator[str]:
        ruleset = referee.ruleset
        if has_a_parry(ruleset, creature) and ruleset.settings(encounter.options).get("parrying"):
            yield "1 parry left"
