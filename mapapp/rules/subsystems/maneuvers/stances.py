"""The assault, the charge and empty hands. Their numbers are all modifiers."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mapapp.model.creature import Creature
from mapapp.rules import speeds
from mapapp.rules.ruleset import Ruleset
from mapapp.rules.subsystem import Exchange, Subsystem, Waves
from mapapp.rules.when import Kind

ASSAULT = "assault"


class Assault(Subsystem):
    actions: ClassVar[tuple[str, ...]] = (ASSAULT,)

    def routine(
        self, ruleset: Ruleset, creature: Creature, waves: Waves, missile: bool, moved_ft: float
    ) -> Waves:
        if missile or creature.action != ASSAULT:
            return waves
        return [
            *waves,
            waves[0][:1] if waves else [min(creature.in_hand, len(ruleset.of(creature).arms) - 1)],
        ]


class UnarmedDefenders(Subsystem):
    creature_kinds: ClassVar[Mapping[str, Kind]] = {"empty_handed": bool}

    def creature_facts(self, ruleset: Ruleset, creature: Creature) -> Mapping[str, Any]:
        profile, arm, fists = ruleset.of(creature), ruleset.arm(creature), ruleset.book.attack.unarmed
        armed = arm.weapon.melee and "fist" not in arm.tags and not ruleset.unarmed_by(creature)
        if armed or profile.facts["shield_bonus"] > 0 or any(one.natural for one in profile.arms):
            return {}
        styles = ruleset.book.tables.get("fighting_styles")
        if styles and any(styles.entry(name, "with") == "bare hands" for name in profile.styles):
            return {}
        trained = {name.lower() for name in (*creature.sheet.specialized, *(creature.sheet.proficient or ()))}
        return {"empty_handed": trained.isdisjoint((fists, *ruleset.profiler.weapons[fists].aliases))}


class WeightedCharges(Subsystem):
    attack_kinds: ClassVar[Mapping[str, Kind]] = {"outside_charge_phase": bool}

    def attack_facts(self, ruleset: Ruleset, exchange: Exchange) -> Mapping[str, Any]:
        """A mount charges in its rider's phase."""
        encounter, target = exchange.encounter, exchange.target
        if encounter.order is None or (now := speeds.present_phase(encounter)) is None:
            return {}
        leader = next(iter(encounter.riders(target)), target).id
        own = next((slot.rank[0] for slot in encounter.order.slots if leader in slot.creatures), now)
        return {"outside_charge_phase": own != now}
