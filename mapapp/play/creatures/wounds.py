"""Hit points and conditions going up and down, and what follows from that."""

from collections.abc import Collection, Iterable

from mapapp.model.creatures.creature import UNRESTED, Creature, Timer, replace_in_fight, replace_in_round
from mapapp.model.encounter import Encounter, replace_here
from mapapp.model.ledger import Change
from mapapp.model.magic.lasting import Ending
from mapapp.model.magic.source import Source
from mapapp.model.names import listed
from mapapp.model.records import replace
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.cues import Hurt, Rolled
from mapapp.play.engine.questions import D20, Question, Roll, source
from mapapp.play.engine.referee import Referee
from mapapp.rules.combat.saving import Save, death_save
from mapapp.rules.creatures import harm, stocks, timers
from mapapp.rules.schema.modifiers import signed

_FALLS = {"dead": "dies", "dying": "is dying", "unconscious": "falls unconscious"}


def wound(
    context: Context,
    victim: int,
    points: int,
    *details: str,
    types: Collection[str] = (),
    temporary: float = 0.0,
    save: Roll | None = None,
    by: int | None = None,
    gradual: bool = False,
) -> None:
    """Deals damage, of which the share `temporary` passes after the fight.

    `save` is the roll against massive damage, which a `gradual` loss never calls for.
    """
    context.cues.append(Hurt(victim, points))
    if "fire" in types:
        context.scorched.append(victim)
    points, lessened = harm.after_traits(context.ruleset, context.encounter[victim], points, types)
    points -= 0 if gradual else _soak(context, victim, points, types)
    before, rules = context.encounter[victim], context.ruleset.book.harm
    lasting = points if not set(types).isdisjoint(rules.lasting_types) else 0
    after = replace(
        before,
        hp=before.hp - points,
        temporary_damage=round(before.temporary_damage + points * temporary, 6),
        # Fire or acid finishes a regenerating creature that is already down.
        lasting_damage=before.max_hp if lasting and before.hp <= 0 else before.lasting_damage + lasting,
    )
    if points and before.status != "dead":
        gentle = temporary > 0 and before.hp > 0
        after = replace(after, status=harm.status(context.ruleset, context.encounter.options, after, gentle))
    if gradual and (before.status, after.status) == ("unconscious", "dying") and not before.temporary_damage:
        after = replace(after, status="unconscious")  # an open wound does not undo the binding of another
    fell = after.status != before.status and after.status != "ok"
    outcome = f" and {_FALLS[after.status]}" if fell else f" ({after.hp} of {after.max_hp} left)"
    if after.sheet.unit > 1 and not fell:
        outcome = f" ({after.hp} of {after.max_hp} left: {harm.survivors(after)} of {after.sheet.unit} stand)"
    passing = f"{points * temporary:g} of it is temporary" if temporary and points else None
    context.say(
        f"{before.name} takes {points} damage{outcome}.", *details, *filter(None, [lessened, passing])
    )
    if points and "sleeping" in after.conditions and after.status == "ok":
        after = without(after, ["sleeping"])
        context.say(f"{after.name} wakes.")
    befall(context, after)
    _record(context, before, by)
    if points:
        break_rest(context, victim)
        if context.encounter[victim].conditions:
            lift(context, victim, "wound")
        disturb(context, victim)
        for hook in context.hooks:
            hook.wounded(context, before, points)
    if points >= rules.massive_damage > 0 and after.status != "dead" and not gradual:
        context.then(MassiveDamage(victim, save))


def _soak(context: Context, victim: int, points: int, types: Collection[str]) -> int:
    """Lets the victim's wards take what they can of some damage, and returns how much that was."""
    taken = 0
    while taken < points and (
        ward := timers.ward(context.ruleset, context.encounter[victim], "points", types)
    ):
        share, bearer = min(points - taken, ward.uses or 0), context.encounter[victim]
        context.change(timers.worn_down(bearer, ward, share))
        context.say(
            f"{bearer.name}'s {_ward_name(ward)} takes {share} damage ({(ward.uses or 0) - share} left)."
        )
        taken += share
    return taken


def wear_skin(context: Context, key: int, stopped: bool = False) -> bool:
    """Any attack, `stopped` or not, costs a ward against blows one use. False if there is no such ward."""
    bearer = context.encounter[key]
    if not bearer.timers or (skin := timers.ward(context.ruleset, bearer, "blows")) is None:
        return False
    context.change(timers.worn_down(bearer, skin, 1))
    deed = "stops the blow" if stopped else "wears"
    context.say(f"{bearer.name}'s {_ward_name(skin)} {deed} ({(skin.uses or 0) - 1} left).")
    return True


def _ward_name(ward: Timer) -> str:
    return ward.source.effect if ward.source else ward.name


def break_rest(context: Context, key: int) -> None:
    """Starts the count of a creature's days of rest again."""
    if (creature := context.encounter[key]).rested != UNRESTED:
        context.change(replace(creature, rested=UNRESTED))


def slay(context: Context, victim: int, how: str) -> None:
    creature = context.encounter[victim]
    context.say(f"{creature.name} {how}.")
    befall(context, replace(creature, hp=min(0, creature.hp), status="dead", temporary_damage=0))
    _record(context, creature, None)


def _record(context: Context, before: Creature, by: int | None) -> None:
    encounter, other = context.encounter, context.encounter.find(by)
    if (hp := encounter[before.id].hp) != before.hp:
        source = (other.name, other.side) if other else ("", "")
        change = Change(encounter.round, before.name, before.side, before.hp, hp, before.max_hp, *source)
        context.encounter = replace_here(encounter, ledger=encounter.here.ledger.adding(change))


def restore(
    context: Context, patient: int, points: int, *details: str, verb: str = "gets back", potency: int = 0
) -> None:
    """Gives hit points back. `potency` is the most that the magic behind the healing could give."""
    creature = context.encounter[patient]
    if creature.status == "dead":
        context.warn(f"{creature.name} is dead, and healing does nothing.")
    elif any(state.weakened for state in context.ruleset.states(creature)):
        context.warn(f"{creature.name} cannot heal until the poison has passed.")
    else:
        hp = max(creature.hp, min(harm.most_hp(context.ruleset, creature), creature.hp + points))
        wounds = creature.max_hp - hp
        healed = replace(
            creature,
            hp=hp,
            status="ok" if hp > 0 else "unconscious",
            temporary_damage=min(creature.temporary_damage, wounds),
            lasting_damage=min(creature.lasting_damage, wounds),
        )
        context.change(healed)
        _record(context, creature, None)
        context.cues.append(Hurt(patient, creature.hp - hp))
        rises = ", and is up again" if hp > 0 >= creature.hp else ""
        outcome = f"{hp - creature.hp} ({hp} of {creature.max_hp}){rises}"
        context.say(f"{creature.name} {verb} {outcome}.", *details)
        for hook in context.hooks:
            hook.healed(context, creature, points, potency)


def befall(context: Context, after: Creature) -> None:
    """Change a creature in a way that may put it out of the fight."""
    before, unable = context.encounter[after.id], context.ruleset.unable
    if unable(after) and not unable(before) and context.encounter.simultaneous(before):
        after = replace_in_round(after, last_gasp=True)
        context.say(f"{after.name} acts at the same moment, and still takes this turn.")
    if after.altitude and after.mount is None and after.status != "ok" == before.status:
        if after.status == "dead" and not context.encounter.riders(after):
            after = replace(after, altitude=0.0)
        else:
            danger = "and will fall unless something holds it there"
            context.warn(f"{after.name} is {after.altitude:g} ft up, {danger}.")
    context.change(after)
    if unable(replace_in_round(after, last_gasp=False)):
        release(context, after.id)
        if not (after.this_round.last_gasp and context.ruleset.book.round.fallen_finish):
            disturb(context, after.id)
        _end_turning(context, after)


def _end_turning(context: Context, priest: Creature) -> None:
    """The turned keep away only while the priest can keep it up."""
    turned = context.encounter.each(context.encounter.index.turned)
    if freed := [one for one in turned if one.turned_by == priest.id and not one.down]:
        context.change(*(without(one, ["turned"]) for one in freed))
        context.warn(f"{priest.name} cannot keep up the turning of {listed(one.name for one in freed)}.")


def impose(
    context: Context,
    victim: int,
    conditions: Collection[str],
    rounds: int | None,
    fragile: bool = False,
    made_by: Source | None = None,
    uses: int | None = None,
) -> None:
    """Gives conditions for so many whole rounds after the present one, or with None until they are lifted.

    Each instance keeps its own end, and a condition lasts while any does.
    """
    creature = context.encounter[victim]
    length = 0 if rounds is None else lasting(context.encounter, rounds)
    for name in conditions:
        own = timers.timers_of(creature, name)
        others = tuple(one for one in creature.timers if one not in own)
        by_hand = Timer("condition", name, 0, endless=True)  # what a condition with no timer amounts to
        new = Timer(
            "condition", name, length, fragile=fragile, source=made_by, uses=uses, endless=rounds is None
        )
        own = [*(own or ([by_hand] if name in creature.conditions else [])), new]
        own = own if context.ruleset.book.conditions[name].saps else _still_needed(own)
        creature = replace(creature, timers=others if own == [by_hand] else (*others, *own))
    befall(context, replace(creature, conditions=tuple(sorted({*creature.conditions, *conditions}))))


def _still_needed(own: list[Timer]) -> list[Timer]:
    """Of the timers that could end in the same ways, only the longest. A new ward replaces the old."""
    kept: dict[object, Timer] = {}
    for one in own:
        old = kept.get(key := (one.source, one.fragile) if one.uses is None else "ward", one)
        kept[key] = one if one.uses else max(old, one, key=lambda timer: (timer.endless, timer.rounds))
    return list(kept.values())


def rounds_left(creature: Creature, condition: str) -> int | None:
    """The rounds until a condition ends, or None if no time is set for it."""
    own = timers.timers_of(creature, condition)
    return None if any(one.endless for one in own) else max((one.rounds for one in own), default=None)


def stop_timers(context: Context, key: int, gone: Collection[Timer]) -> None:
    """Ends some of a creature's timers, and tells of each condition or spell that ends with them."""
    before = context.encounter[key]
    after = timers.without_timers(before, gone)
    context.change(after)
    for name in (name for name in before.conditions if name not in after.conditions):
        tell_ended(context, before, [name])
    for timer in (one for one in gone if one.kind == "spell"):
        context.say(f"The {timer.name} on {before.name} ends.")


def tell_ended(context: Context, creature: Creature, conditions: Collection[str]) -> None:
    """Logs the end of conditions, unless their bearer has fallen and is none the better for it."""
    if conditions and creature.status == "ok":
        context.say(f"{creature.name} is no longer {listed(conditions)}.")


def lasting(encounter: Encounter, rounds: int | None) -> int:
    """The count for a timer of so many whole rounds. What is left of the present round is extra."""
    return (rounds or 0) + (encounter.order is not None)


def without(creature: Creature, conditions: Iterable[str]) -> Creature:
    gone = set(conditions)
    return replace(
        creature,
        conditions=tuple(name for name in creature.conditions if name not in gone),
        timers=tuple(one for one in creature.timers if one.kind != "condition" or one.name not in gone),
        turned_by=None if "turned" in gone else creature.turned_by,
    )


def lift(context: Context, key: int, ending: Ending) -> None:
    """Take off the conditions that end this way."""
    creature = context.encounter[key]
    if ending == "attack" and (broken := [one for one in creature.timers if one.fragile]):
        stop_timers(context, key, broken)
        creature = context.encounter[key]
    if over := context.ruleset.ending_with(creature, ending):
        context.change(without(creature, over))
        tell_ended(context, creature, over)


def release(context: Context, holder: int, quietly: bool = False) -> None:
    creature = context.encounter[holder]
    if (hold := creature.this_fight.hold) is not None:
        context.change(replace_in_fight(creature, hold=None))
        if victim := context.encounter.find(hold.victim):
            held = {one.this_fight.hold.victim for one in context.encounter.creatures if one.this_fight.hold}
            if victim.id not in held:
                context.change(without(victim, ["grappled"]))
            for one in (context.encounter[key] for key in (holder, victim.id) if key not in held):
                context.change(without(one, context.ruleset.ending_with(one, "release")))
            if not quietly:
                context.say(f"{creature.name}'s {hold.name} on {victim.name} is broken.")


def disturb(context: Context, caster: int, only_kept: bool = False) -> None:
    """Puts at risk the spells that a caster keeps up or is casting, unless one is finished at this moment."""
    encounter, ruleset, creature = context.encounter, context.ruleset, context.encounter[caster]
    spell, able = ruleset.declared_spell(encounter, creature), not ruleset.unable(creature)
    order = encounter.order
    under_way = bool(order or creature.this_fight.casting) and not creature.this_round.spell_spent
    begun = under_way and ruleset.declared(creature).casts
    finishing = order and order.slot.admits("spell") and encounter.simultaneous(creature)
    casting = begun and not (only_kept or finishing or (able and spell and "close" in spell.tags))
    if not (able and any(hook.disturbed(context, caster, casting) for hook in context.hooks)):
        lose_spells(context, caster, casting)


def lose_spells(context: Context, caster: int, casting: bool) -> None:
    creature = context.encounter[caster]
    if casting:
        if declared := creature.this_fight.spell:
            creature = stocks.spent(context.ruleset, creature, declared, creature.this_fight.using)
        context.change(replace_in_round(replace_in_fight(creature, casting=0), spell_spent="lost"))
        spell = f"{creature.this_fight.spell} spell" if creature.this_fight.spell else "spell"
        context.warn(f"{creature.name} loses the {spell}.")
    if kept := context.ruleset.ending_with(creature, "disturbance"):
        context.change(without(context.encounter[caster], kept))
        context.warn(f"The spell that {creature.name} was keeping up ends.")


def save_question(creature: Creature, save: Save, against: str, willing: bool = False) -> Question:
    prompt = f"{creature.name} saves against {against or save.kind}: needs {save.needs}"
    choices = (("Does not resist", range(1)),) if willing else ()
    return Question(prompt, D20, plus=save.sheet_bonus, choices=choices, who=creature.id)


def tell_save(context: Context, creature: Creature, save: Save, roll: Roll) -> bool:
    """Log a saving throw. True if it was made. A roll of 0 is one that was not tried."""
    if not roll.shown:
        context.say(f"{creature.name} does not resist.")
        return False
    made = roll.shown >= save.needs
    context.cues.append(Rolled(creature.id, "save", roll.shown, made))
    context.say(
        f"{creature.name} {'saves' if made else 'fails to save'} against {save.kind}: "
        f"rolled {roll.shown}, needed {save.needs}.",
        f"the DM gives {save.number}, and the table {save.overrules}"
        if save.overrules
        else f"the table gives {save.number}",
        *(f"{signed(modifier.value)} {modifier.label}" for modifier in save.modifiers),
        source("d20", roll),
    )
    return made


class MassiveDamage(Step, tag="massive-damage"):
    victim: int
    given: Roll | None = None
    involves = ("victim",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question:
        return save_question(encounter[self.victim], self._save(referee, encounter), "massive damage")

    def resolve(self, context: Context, roll: Roll) -> None:
        save = self._save(context.referee, context.encounter)
        if not tell_save(context, context.encounter[self.victim], save, roll):
            slay(context, self.victim, "dies of massive damage")

    def _save(self, referee: Referee, encounter: Encounter) -> Save:
        return death_save(referee.ruleset, encounter.options, encounter[self.victim])
