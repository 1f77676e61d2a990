"""Casting a spell, or using any power that is aimed like one."""

import math
from collections.abc import Iterable
from typing import ClassVar

from mapapp.geometry.queries import areas
from mapapp.model.area import Caught
from mapapp.model.creatures.creature import PARTY, Creature, replace_in_fight, replace_in_round
from mapapp.model.encounter import Encounter, Mark, replace_here
from mapapp.model.errors import InputError
from mapapp.model.names import counted, listed
from mapapp.model.records import replace
from mapapp.model.space import HAIR, feet
from mapapp.play.combat.attacking import Attack, RollToHit
from mapapp.play.creatures import wounds
from mapapp.play.creatures.allowances import magic_deed, out_of_turn
from mapapp.play.creatures.facing import face_towards
from mapapp.play.effects import upkeep
from mapapp.play.effects.dispelling import Dispel
from mapapp.play.effects.effects import unleash
from mapapp.play.effects.recharging import Recharge
from mapapp.play.effects.recovery import RaiseDead
from mapapp.play.effects.sources import source_of
from mapapp.play.effects.triggers import bring_on
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.cues import Burst
from mapapp.play.engine.looks import element_of, is_overt
from mapapp.play.engine.questions import Roll
from mapapp.play.engine.referee import Referee
from mapapp.play.magic.aiming import Aim
from mapapp.play.magic.concentration import KeepSpell
from mapapp.play.magic.door_spells import cast_on_door, dispel_seals
from mapapp.play.magic.summoning import RollSummoned, teleport
from mapapp.play.magic.zone_making import kindle, leave_zone
from mapapp.rules.combat.attack import Manner
from mapapp.rules.creatures import harm, stocks
from mapapp.rules.creatures.readiness import Activity, hindrance
from mapapp.rules.round.initiative import is_running


class Cast(Aim):
    roll: Roll | None = None  # the spell's own dice
    using: str | None = None  # the item or power that it comes from
    label: ClassVar[str] = "spell"

    @property
    def verb(self) -> str:
        """A breath or a potion is not cast."""
        return "acts" if self.using and not self.spell.spell else "casts"

    def refusal(self, referee: Referee, encounter: Encounter) -> str | None:
        """Why the rules forbid this casting, if they do."""
        ruleset, caster, spell = referee.ruleset, encounter[self.caster], self.spell
        activity: Activity = "spell" if spell.spell else "thought" if "mental" in spell.tags else "power"
        if hindered := hindrance(ruleset, encounter, caster, activity):
            return hindered
        if lack := stocks.lack(ruleset, caster, spell, self.using):
            return lack
        if encounter.order and spell.spell:
            if spent := caster.this_round.spell_spent:
                return f"{caster.name} has {spent} a spell in this round"
            if not ruleset.carries_spell(caster) and self._would_be_spoiled(referee, encounter):
                return f"{caster.name} has been hurt in this round"
            if ruleset.carries_spell(caster) and caster.this_fight.spell not in (None, spell.name):
                return f"{caster.name} has declared {caster.this_fight.spell}"
        return listed(found) if (found := self._obstacles(referee, encounter)) else None

    def faults(self, referee: Referee, encounter: Encounter) -> list[str]:
        """What is untimely about this casting, each worded to follow "It casts"."""
        caster = encounter[self.caster]
        undeclared = encounter.order and self.spell.spell and not referee.ruleset.carries_spell(caster)
        faults = [
            out_of_turn(encounter, caster, magic_deed(referee, caster)),
            "without having declared it" if undeclared else None,
        ]
        return [fault for fault in faults if fault]

    def _obstacles(self, referee: Referee, encounter: Encounter) -> list[str]:
        """The reasons against this casting that come from where everyone stands."""
        caster, spell, faults = encounter[self.caster], self.spell, []
        if (foes := self._hampered_by(referee, encounter)) and not self._on_a_tie(referee, encounter):
            faults.append(f"{caster.name} is in melee with {listed(foe.name for foe in foes)}")
        reach = spell.range + spell.range_per_level * self.level_in(referee, encounter)
        places = (self.at, *(encounter[key].at for key in self.also))
        if reach and max(math.dist(caster.at, at) for at in places) > reach + HAIR:
            faults.append(f"that is beyond its range of {feet(reach)}")
        survey = referee.survey(encounter)
        pointed = () if spell.aims_at_ground or spell.shape or spell.delivery else (self.target, *self.also)
        others = (survey.figures[key] for key in pointed if key is not None and key != self.caster)
        if not all(survey.sees(survey.figures[self.caster], other) for other in others):
            faults.append("the target cannot be seen")
        elif encounter.here.zones and (wall := self._shielded_by(referee, encounter, pointed)):
            faults.append(f"a {wall} is in the way")
        touch = self._touch(referee, encounter)
        if touch and (refusal := (ruling := touch.ruling(referee, encounter)).refusal):
            too_far = refusal.kind == "distance"
            faults.append(f"the target is {refusal.gist}" if too_far else f"{ruling.reason}")
        if self._touches_corpse(encounter):
            hand, body = survey.figures[self.caster], survey.figures[self.target or 0]
            if not survey.reaches(hand, body, survey.measures.melee_ft):
                faults.append("the target is out of reach")
        return faults

    def _shielded_by(
        self, referee: Referee, encounter: Encounter, targets: Iterable[int | None]
    ) -> str | None:
        """Names a solid zone that a spell would have to pass, though its caster can see through it."""
        survey, solid = referee.survey(encounter), {"feet", "missiles"}
        walls = {zone.name for zone in encounter.here.zones if solid <= set(zone.traits.stops)}
        others = (survey.figures[key] for key in targets if key is not None and key != self.caster)
        facts = (survey.situation(survey.figures[self.caster], other) for other in others)
        return next((one.cover_by for one in facts if one.cover >= 1 and one.cover_by in walls), None)

    def apply(self, context: Context) -> None:
        alone = self.spell.personal or (self.target is None and not self.spell.needs_target)
        on_ground = self.spell.shape or self.spell.aims_at_ground
        if alone and not on_ground and self.target != self.caster:
            replace(self, target=self.caster, at=context.encounter[self.caster].at).apply(context)
            return
        if not on_ground and self.target is None:
            raise InputError(f"{self.spell.name} needs a creature as its target")
        if len(self.also) >= (most := self.missiles(context.referee, context.encounter)):
            limit = f"has only {most} missiles" if most > 1 else "takes only one target"
            raise InputError(f"{context.encounter[self.caster].name}'s {self.spell.name} {limit}")
        caster, deed = context.encounter[self.caster], "cast" if self.spell.spell else "use"
        reason = self.refusal(context.referee, context.encounter)
        if context.refuses(caster.name, f"{deed} {self.spell.name}", reason):
            return
        checks = [
            one for hook in context.hooks for one in hook.casting_checks(context, self.caster, self.spell)
        ]
        if self._on_a_tie(context.referee, context.encounter):
            context.then(KeepSpell(self.caster, True), *checks, FinishCasting(self))
        elif checks:
            # The casting is finished only if no spell is spent, and an earlier one must not count.
            context.change(replace_in_round(context.encounter[self.caster], spell_spent=""))
            context.then(*checks, FinishCasting(self))
        else:
            self.finish(context)

    def finish(self, context: Context) -> None:
        referee, encounter, spell = context.referee, context.encounter, self.spell
        caster = encounter[self.caster]
        area, caught = self.area(referee, encounter), self.caught(referee, encounter)
        touch = self._touch(referee, encounter)
        if faults := self.faults(referee, encounter):
            context.warn(f"{caster.name} {self.verb} {listed(faults)}; the DM allows it.")
        shares = self.shares(referee, encounter) if self.also and len(caught) > 1 else {}
        counts = {key: f" ({count} of {sum(shares.values())})" for key, count in shares.items()}
        named = [encounter[one.creature].name + counts.get(one.creature, "") for one in caught]
        names = listed(named) if named else "nobody"
        self._tell(context, f"{', catching' if area else ' on'} {names}" if self._names_victims else "")
        self._spend(context)
        if "concentration" in spell.tags and (keeping := context.ruleset.conditions_ending("disturbance")):
            wounds.impose(context, caster.id, keeping[:1], None)
        face_towards(context, context.encounter[caster.id], self.at)
        for hook in context.hooks:
            hook.spell_cast(context, caster.id, spell)
        element = element_of(spell, caster.side == PARTY)
        maker_seen = caster.id if caster.side == PARTY or is_overt(spell) else None
        if area and spell.zone:
            level = self.level_in(referee, encounter)
            leave_zone(context, self, area, source_of(context.encounter, spell, level, caster.id))
        elif area:
            rings = tuple(map(tuple, self.outline(referee, encounter)))
            context.encounter = replace_here(context.encounter, mark=Mark(spell.name, rings, (), element))
            context.cues.append(Burst(element, maker_seen, (), rings, area.origin if maker_seen else None))
        elif maker_seen and not touch:
            context.cues.append(Burst(element, maker_seen, tuple(one.creature for one in caught)))
        if area:
            kindle(context, self)
        if touch and not (touch.manner.mode == "tap" and self._holds_still(context)):
            context.then(RollToHit(touch))
            return
        if any(encounter[one.creature].is_foe_of(caster) for one in caught):
            wounds.lift(context, caster.id, "attack")
        if touch:
            for name in encounter[touch.target].sheet.on_touch:
                unleash(context, context.effect(name), [Caught(self.caster)])
        level = self.level_in(referee, encounter)
        if spell.teleports:
            teleport(context, caster.id, self.at)
        if spell.summons:
            at = referee.burst(encounter, caster.at, self.at)[1]
            context.then(RollSummoned(spell, source_of(encounter, spell, level, caster.id), at, self.roll))
        if spell.door:
            maker = source_of(encounter, spell, level, caster.id)
            cast_on_door(context, spell.door, spell, maker, self.at, self.roll)
            return
        if spell.raises:
            context.then(
                *(RaiseDead(one.creature) for one in caught if encounter[one.creature].status == "dead")
            )
        if spell.dispels and area:
            dispel_seals(context, self.ground(referee, encounter), level, caster.id, self.roll)
            standing = (
                one for one in encounter.here.zones if one.source.magic and areas.overlap(one.area, area)
            )
            context.then(
                *(Dispel(one.source, level, caster.id, zone=one.id, given=self.roll) for one in standing)
            )
        if not shares:
            bring_on(context, spell, caught, level, self.caster, self.roll)
        for key, count in reversed(shares.items()):  # each goes ahead of those that are waiting
            roll = self.roll if key == self.target else None
            unleash(context, harm.share_of(spell, level, count), [Caught(key)], level, self.caster, roll)

    @property
    def _names_victims(self) -> bool:
        """A wall catches nobody, and a potion is not used "on" its drinker."""
        spell, own = self.spell, self.target == self.caster
        if spell.teleports or spell.summons or spell.door:
            return False
        if spell.shape:
            return (
                spell.touches_creatures or bool(spell.also or spell.chart or spell.dispels) or not spell.zone
            )
        return not (own and (self.using or not spell.needs_target))

    def _tell(self, context: Context, whom: str) -> None:
        caster, spell = context.encounter[self.caster], self.spell
        found = stocks.drawn_on(context.ruleset, caster, spell.name, self.using)
        verb = (
            "casts" if spell.spell and not (self.using or context.ruleset.declared(caster).aims) else "uses"
        )
        details = [spell.note] if spell.note else []
        if found and found[1].left is not None:
            left = max(0, found[1].left - stocks.cost(context.ruleset, found[1], spell.name))
            details.append(f"{counted(left, 'charge') if found[1].charged else left} left")
        if self.using not in (None, spell.name):
            details.insert(0, f"{spell.name}, at level {self.level_in(context.referee, context.encounter)}")
        context.say(f"{caster.name} {verb} {self.using or spell.name}{whom}.", *details)

    def _spend(self, context: Context) -> None:
        """Uses up the casting and the caster's action. A new spell ends one that was being kept up."""
        ruleset, caster = context.ruleset, context.encounter[self.caster]
        found = stocks.drawn_on(ruleset, caster, self.spell.name, self.using)
        caster = stocks.spent(ruleset, caster, self.spell.name, self.using)
        caster = replace_in_round(caster, spell_spent="cast", spent_on="magic")
        context.change(replace_in_fight(caster, casting=0))
        if found and found[1].recharge:
            context.then(Recharge(caster.id, found[1].name, found[1].recharge))
        if self.spell.spell and ruleset.ending_with(caster, "disturbance"):
            wounds.lose_spells(context, caster.id, casting=False)
            upkeep.settle(context, context.encounter)

    def _would_be_spoiled(self, referee: Referee, encounter: Encounter) -> bool:
        """Whether a wound would have put the spell at risk, had the caster declared it."""
        caster, ledger = encounter[self.caster], encounter.here.ledger
        if "close" in self.spell.tags or is_running(referee.ruleset, encounter):
            return False
        own = (one for one in ledger.changes if (one.round, one.name) == (encounter.round, caster.name))
        return any(one.after < one.before for one in own)

    def _hampered_by(self, referee: Referee, encounter: Encounter) -> list[Creature]:
        """The foes who are too close for the spell to be cast. No foe hinders a wand."""
        ruleset, caster, rule = referee.ruleset, encounter[self.caster], referee.ruleset.book.magic.in_melee
        exempt = not self.spell.spell or "close" in self.spell.tags or ruleset.declared(caster).aims
        if rule == "allowed" or exempt:
            return []
        foes = (
            foe for foe in referee.pressing(encounter, caster.id) if ruleset.is_aware(foe) and not foe.hidden
        )
        return [foe for foe in foes if rule != "until-blows" or foe.id in caster.this_fight.fought]

    def _on_a_tie(self, referee: Referee, encounter: Encounter) -> bool:
        """Whether the hampering foes have come up at this very moment, so that a save can keep the spell."""
        caster, now = encounter[self.caster], encounter.order.slot.creatures if encounter.order else ()
        rule = referee.ruleset.book.magic.in_melee
        if rule != "on-a-tie" or caster.id not in now or caster.this_round.spell_spent:
            return False
        foes = self._hampered_by(referee, encounter)
        return bool(foes) and all(foe.id in now and encounter.carrier(foe).this_round.path for foe in foes)

    def _touch(self, referee: Referee, encounter: Encounter) -> Attack | None:
        if self.spell.delivery is None or self.target is None or self.target == self.caster:
            return None
        if self._touches_corpse(encounter):
            return None
        friend = not encounter[self.target].is_foe_of(encounter[self.caster])
        willing = friend and referee.ruleset.book.weapons[self.spell.delivery].melee
        manner = Manner("tap" if willing else "touch", self.spell.delivery)
        return Attack(
            self.caster,
            self.target,
            forced=True,
            damage=self.roll,
            manner=manner,
            spell=self.spell,
            level=self.level,
        )

    def _touches_corpse(self, encounter: Encounter) -> bool:
        """A touch that is meant for the dead needs no roll."""
        spell, target = self.spell, encounter.find(self.target)
        for_the_dead = spell.delivery is not None and (spell.raises or not spell.touches_creatures)
        return for_the_dead and target is not None and target.status == "dead"

    def _holds_still(self, context: Context) -> bool:
        """A friend needs no roll while neither is in melee, or if it waits for the spell or cannot move."""
        friend = context.encounter[self.target or 0]
        engaged = any(context.referee.pressing(context.encounter, one) for one in (self.caster, friend.id))
        return not engaged or friend.this_fight.action == "wait" or context.ruleset.unable(friend) is not None


class FinishCasting(Step, tag="finish-casting"):
    """The rest of a casting, which happens only if the caster has kept the spell."""

    cast: Cast
    involves = ("cast.caster", "cast.target", "cast.also")

    def resolve(self, context: Context, roll: Roll) -> None:
        if not context.encounter[self.cast.caster].this_round.spell_spent:
            self.cast.finish(context)
