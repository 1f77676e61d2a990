"""A fumble, whose only result is an attack of opportunity for its target."""

from mapapp.play.combat.attacking import Attack, AttackHooks, LandHit, WhichWeapon
from mapapp.play.engine.context import Context
from mapapp.play.engine.questions import span
from mapapp.play.movement.free_attacks import Opportunity
from mapapp.rules.ruling import Ruling
from mapapp.rules.subsystems.maneuvers.fumbles import fumble_range


class Fumbles(AttackHooks):
    def attack_rolled(self, context: Context, attack: Attack, ruling: Ruling, die: int, hit: bool) -> None:
        attacker, target = ruling.attacker, ruling.target
        highest, why = fumble_range(context.ruleset, attacker, target)
        if not 0 < die <= highest or ruling.way.hit == "spell" or not target.is_foe_of(attacker):
            return
        context.say(f"{attacker.name} fumbles.", f"a fumble is {span(range(1, highest + 1))}, with {why}")
        # A fumble that hits does its damage first.
        landing = (n for n, one in enumerate(context.agenda, 1) if isinstance(one, LandHit | WhichWeapon))
        reply = Opportunity(Attack(target.id, attacker.id, free=True), "fumbles", offered=True)
        context.agenda.insert(next(landing, 0) if hit else 0, reply)
