"""What a token says of its creature: the words that find its figure, and the badges of its conditions."""

import zlib

from mapapp.model.creatures.creature import PARTY, Creature
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.encounter import Encounter
from mapapp.model.records import replace
from mapapp.model.space import CELL_FT, SPACE_FT
from mapapp.model.view import Icon, Likeness, Token
from mapapp.play.sight.naming import has_been_met, kind_of, unnumbered
from mapapp.rules.ruleset.ruleset import Ruleset

# For a condition of the DM's own that was given no icon.
_SHAPES = (
    "star",
    "triangle",
    "rhombus",
    "square",
    "hexagram",
    "cards-club",
    "cards-spade",
    "moon-waning-crescent",
)


def likeness(creature: Creature) -> Likeness:
    """A character goes by its class, since "Hawk" may be a thief, and any other creature by its name."""
    sheet, name = creature.sheet, unnumbered(creature.name)
    calling = sheet.char_class or ""
    # The race keeps a party's fighters from all looking alike.
    if sheet.race and calling.casefold() in ("", "fighter"):
        calling = f"{sheet.race} {calling}"
    clues = (calling, name) if creature.is_character else (name, calling)
    return Likeness(name, tuple(filter(None, clues)), _kind(sheet), sheet.figure or "")


def outward_likeness(creature: Creature) -> Likeness:
    """Gives what the party can tell by looking: not a stranger's class, nor that a man is undead."""
    if creature.side == PARTY:
        return likeness(creature)
    sheet = replace(creature.sheet, char_class=None)
    if sheet.legs == 2 and sheet.size == "M":
        sheet = replace(sheet, kind=None, undead=None)
    return likeness(replace(creature, sheet=sheet))


def disguised(token: Token, creature: Creature, encounter: Encounter) -> Token:
    """Gives a creature that has `seen_as` the look of what it is seen as, and nothing from its own sheet.

    If the party knows someone who really has that name, it looks just the same, or it would stand out.
    """
    name, met = kind_of(creature), has_been_met(encounter)
    for one in encounter.creatures:
        known = one.side == PARTY or one.id in met
        if known and not one.seen_as and kind_of(one).casefold() == name.casefold():
            return replace(token, likeness=outward_likeness(one), portrait=token.portrait or one.portrait)
    return replace(token, likeness=Likeness(name, (name,), _kind(Sheet(size=token.size))))


def badges(ruleset: Ruleset, creature: Creature, for_dm: bool) -> tuple[str | Icon, ...]:
    shown = (name for name in creature.conditions if for_dm or shows_on_table(ruleset, creature, name))
    return tuple(badge(ruleset, name) for name in shown)


def shows_on_table(ruleset: Ruleset, creature: Creature, condition: str) -> bool:
    """A secret condition, such as a curse or a disease, shows only if the party put it on its own member."""
    if not ruleset.book.conditions[condition].secret:
        return True
    own = (one for one in creature.timers if one.kind == "condition" and one.name == condition)
    return creature.side == PARTY and any(one.source and one.source.side == PARTY for one in own)


def badge(ruleset: Ruleset, condition: str) -> str | Icon:
    """Gives a condition's icon. It has letters only if the DM's own rules ask for them."""
    state = ruleset.book.conditions[condition]
    shape = _SHAPES[zlib.crc32(condition.encode(errors="replace")) % len(_SHAPES)]
    icon = Icon(state.icon or f"mdi6.{shape}", state.badge or _letters(condition))
    return state.badge if state.badge and not state.icon else icon


def _kind(sheet: Sheet) -> str:
    if sheet.kind or sheet.undead:
        return sheet.kind or "undead"
    if sheet.legs > 2:
        return "animal" if sheet.legs == 4 else "insect"
    return "humanoid" if sheet.weapons or SPACE_FT[sheet.size] <= CELL_FT else "monster"


def _letters(name: str) -> str:
    """Gives "Bl" for "blessed", and "PE" for "protected from evil"."""
    first, *others = name.split() or ["?"]
    return (first[0] + others[-1][0]).upper() if others else first[:2].capitalize()
