"""Wording that several procedures share: an attack roll, and a list of creatures."""

from collections.abc import Iterable, Iterator

from mapapp.model.creatures.creature import Creature
from mapapp.model.names import listed
from mapapp.model.space import feet
from mapapp.play.engine.context import Context
from mapapp.play.engine.cues import Struck
from mapapp.play.engine.looks import stroke_of
from mapapp.play.engine.questions import D20, Question, Roll, source
from mapapp.rules.combat.derived import figures
from mapapp.rules.ruling import Ruling
from mapapp.rules.schema.modifiers import ON_THE_ROLL, Modifier


def to_hit(ruling: Ruling) -> Question:
    prompt = f"{ruling.attacker.name}'s {ruling.arm.name} against {ruling.target.name}: {ruling.verdict}"
    if ruling.dice_rolled > 1:
        prompt += " on the higher of two dice"
    bonus, who = ruling.sheet_bonus("attack"), ruling.attacker.id
    return Question(prompt, D20, plus=bonus, who=who, best_of=ruling.dice_rolled)


def _overruled(context: Context, ruling: Ruling) -> Iterator[str]:
    attacker, target = ruling.attacker, ruling.target
    for creature, key in ((attacker, "thac0"), (attacker, "attack_rate"), (target, "ac")):
        figure = figures(context.ruleset, context.ruleset.sheet(creature))[key]
        if figure.overruled and (key != "attack_rate" or ruling.kind == "melee"):
            given = f"{creature.name} {figure.label} {figure.value}"
            yield f"the DM gives {given}, and the rules {figure.by_rules}"


def tell_roll(context: Context, ruling: Ruling, roll: Roll) -> bool:
    """Writes an attack roll in the log. True if it hits."""
    hit = ruling.hits(roll.shown)
    shown = None if ruling.automatic else roll.shown
    context.cues.append(Struck(ruling.attacker.id, ruling.target.id, shown, hit, stroke_of(ruling)))
    if not context.logged:
        return hit
    natural = "a natural " if hit != (roll.shown >= ruling.needs) else ""
    dice = "automatic" if ruling.automatic else f"rolled {natural}{roll.shown}, needed {ruling.needs}"
    how = ruling.way.how.replace("{arm}", ruling.arm.name)
    die = source("d20" if ruling.dice_rolled == 1 else "the higher of two d20", roll)
    context.say(
        f"{ruling.attacker.name} {'hits' if hit else 'misses'} {ruling.target.name} {how}: "
        f"{dice}{f' ({ruling.briefs})' if ruling.briefs else ''}.",
        f"{ruling.manner} at {feet(ruling.distance_ft)}, {' against '.join(ruling.numbers)}",
        *_overruled(context, ruling),
        *(explained(m) for m in ruling.modifiers if m.value and m.applies_to in ON_THE_ROLL),
        *ruling.notes,
        *([] if ruling.automatic else [die]),
    )
    if overruled := [explained(modifier) for modifier in ruling.modifiers if modifier.by_dm]:
        context.warn(f"The DM rules: {'; '.join(overruled)}.")
    return hit


def explained(modifier: Modifier) -> str:
    line = f"{modifier.shown} {modifier.label}"
    if modifier.on:
        return f"{line} ({modifier.why})"
    return f"{line} is switched off" if modifier.by_dm else f"{line} does not count ({modifier.why})"


def roll_call(creatures: Iterable[Creature]) -> str:
    """Such as "Rath, Orc ×6 and Troll"."""
    kinds: dict[str, list[str]] = {}
    for creature in creatures:
        kind = creature.name.rstrip("0123456789").rstrip() or creature.name
        kinds.setdefault(kind, []).append(creature.name)
    calls = (names if len(names) < 3 else [f"{kind} ×{len(names)}"] for kind, names in kinds.items())
    return listed(name for call in calls for name in call)
