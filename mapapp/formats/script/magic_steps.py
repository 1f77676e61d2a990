"""The steps of `mapapp play` that declare, cast and use, and that change a creature's kit."""

from collections.abc import Callable, Mapping

from mapapp.formats.creatures.kit_text import read_kit
from mapapp.formats.script.step_words import Words, number, point, whole
from mapapp.model.creatures.creature import Creature
from mapapp.model.errors import InputError
from mapapp.model.limits import check_length
from mapapp.model.names import folded, pick
from mapapp.model.records import replace
from mapapp.play.engine.context import Command
from mapapp.play.magic.casting import Cast
from mapapp.play.magic.using import declared_use, use_for, use_named
from mapapp.play.magic.zone_edits import EndZone, MoveZone, TimeZone, zone_named
from mapapp.play.roster.declaring import Declare, declaration_of
from mapapp.play.roster.outfitting import Give, Memorise, Take

_ZONE_CHANGES = {"end": "end", "rounds": "rounds N|none", "move": "move X,Y", "turn": "turn DEGREES"}


def declare(words: Words) -> Command:
    actions, typed = words.ruleset.actions, words.plain[1:]
    if typed[0].lower() == "nothing":
        return Declare(words.some(), None)
    first, *spell = " ".join(typed).split() or [""]
    if folded(first) == "use" and spell:
        return declaration_of(
            words.ruleset, words.one(), use_named(words.ruleset, words.one(), " ".join(spell))
        )
    user, *others = words.encounter.each(words.some())
    if spell and not others and (use := _device(words, user, first, " ".join(spell))):
        return declaration_of(words.ruleset, user, use)
    magical = ((key, *one.aliases) for key, one in actions.entries.items() if one.casts or one.aims)
    names = {folded(name) for own in magical for name in own}
    # "breath weapon" is an action's own name, and not a breath called "weapon".
    if spell and folded(first) in names | {"spell"} and folded(" ".join(typed)) not in names:
        name = words.ruleset.effect(words.encounter, " ".join(spell)).name
        return Declare(words.some(), actions.key(first), name)
    return Declare(words.some(), actions.key(" ".join(typed)))


def _device(words: Words, user: Creature, action: str, spell: str) -> Cast | None:
    """The item that words such as "wand fireball" mean, if the creature has one."""
    entries, effects = words.ruleset.actions.entries, words.ruleset.effects(words.encounter)
    keys = {folded(name): key for key, one in entries.items() for name in (*one.aliases, key)}
    name = next((one for one in effects if folded(one) == folded(spell)), spell.lower())
    return use_for(words.ruleset, user, keys.get(folded(action)), name)


def _cast(words: Words) -> Command:
    spell = words.ruleset.as_cast_by(words.one(), words.ruleset.effect(words.encounter, words.plain[1]))
    declared = declared_use(words.ruleset, words.encounter, words.one())
    from_device = declared if declared and declared.using and declared.spell.name == spell.name else None
    from_device = from_device or use_for(
        words.ruleset, words.one(), words.one().this_fight.action, spell.name
    )
    return _aimed(words, from_device or Cast(words.one().id, spell, words.one().at))


def _use(words: Words) -> Command:
    return _aimed(words, use_named(words.ruleset, words.one(), words.plain[1]))


def _aimed(words: Words, cast: Cast) -> Cast:
    spell = cast.spell
    harmful = spell.needs_target and (spell.damage or spell.save or spell.kills)
    if len(words.plain) < 3 and not (spell.personal or spell.door) and (spell.aims_at_ground or harmful):
        raise InputError(f"{spell.name} must be aimed; add a creature's name or X,Y")
    also = tuple(words.encounter.named(name).id for name in words.several("also"))
    to = point(words.keys["to"]) if "to" in words.keys else None
    at, target = words.aim(2)
    return replace(cast, at=at, target=target, also=also, to=to, roll=words.roll())


def _zone(words: Words) -> Command:
    name, typed, *rest = words.plain
    zone, change = zone_named(words.encounter, name).id, pick("change", typed, _ZONE_CHANGES)
    if len(rest) != (change != "end"):
        raise InputError(f'write it as "zone NAME {_ZONE_CHANGES[change]}"')
    if change == "rounds":
        return TimeZone(zone, None if rest[0].lower() == "none" else whole(rest[0], 1))
    if change == "turn":
        return MoveZone(zone, heading=number(rest[0]))
    return MoveZone(zone, point(rest[0])) if change == "move" else EndZone(zone)


def _memorise(words: Words) -> Command:
    lines = words.plain[1:]
    special: dict[str, list[str] | None] = {"nothing": [], "anything": None}
    spells = special.get(" ".join(lines).lower(), lines)
    return Memorise(words.one().id, read_kit(words.ruleset, spells, (), ()).spells)


def _give(words: Words) -> Command:
    check_length(line := words.plain[1].strip())
    if not line:
        raise InputError("name the item")
    return Give(words.one().id, read_kit(words.ruleset, None, [line], ()).items[0])


def _take(words: Words) -> Command:
    owner, known = words.one(), words.ruleset.bearing.item(words.plain[1])
    if not owner.kit.items:
        raise InputError(f"{owner.name} has no items")
    name = pick("item", known.name if known else words.plain[1], [one.name for one in owner.kit.items])
    return Take(owner.id, name, words.count("count", 0, 1) or None)


MAGIC_STEPS: Mapping[str, Callable[[Words], Command]] = {
    "cast NAME SPELL [TARGET|X,Y] [roll=N] [also=NAMES] [to=X,Y]": _cast,
    "use NAME THING [TARGET|X,Y] [roll=N] [also=NAMES] [to=X,Y]": _use,
    "zone NAME end|rounds|move|turn [VALUE ...]": _zone,
    "memorise NAME SPELL [SPELL ...]": _memorise,
    "give NAME ITEM": _give,
    "take NAME ITEM [count=N]": _take,
}
