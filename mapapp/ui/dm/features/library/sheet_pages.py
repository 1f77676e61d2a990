"""The fields of a creature's sheet, page by page."""

from collections.abc import Mapping
from typing import get_args

from mapapp.model.creatures.ailments import AGES
from mapapp.model.creatures.injury import BODIES
from mapapp.model.creatures.sheet import CreatureKind, Sheet
from mapapp.model.space import SIZES
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.schema.book import Book, CharClass
from mapapp.rules.schema.equipment import Armor, Weapon
from mapapp.ui.dm.widgets.form import Field


def sheet_pages(ruleset: Ruleset, sheet: Sheet, character: bool = False) -> dict[str, list[Field]]:
    """The pages, less the fields that these rules do not use. A unit can be broken up under any rules."""
    pages = {
        title: [one for one in fields if ruleset.uses(one.key) or (one.key == "unit" and sheet.unit > 1)]
        for title, fields in _all_pages(ruleset.book, character).items()
    }
    return {title: fields for title, fields in pages.items() if fields}


def _all_pages(book: Book, character: bool) -> dict[str, list[Field]]:
    weapons = _names(book.weapons)
    harms = [name for name, effect in book.effects.items() if not effect.spell]
    spells = sorted(name for name, effect in book.effects.items() if effect.spell and effect.offered)
    undead = list(book.tables["turning"].rows) if "turning" in book.tables else []
    races = list(book.tables["kin"].rows) if "kin" in book.tables else []
    styles = list(book.tables["fighting_styles"].rows) if "fighting_styles" in book.tables else []
    return {
        "Sheet": [
            Field("name", "Name", 2),
            Field("side", "Side", 1, "party…"),
            Field("seen_as", "Seen as, on the table", 2, "its name"),
            Field("size", "Size", choices=list(SIZES.values())),
            Field("class", "Class", 2, "fighter/mage, or none", suggestions=_names(book.classes)),
            Field("level", "Level", 1, "1, or 5/4"),
            Field("hd", "Hit Dice", 1, "as 4+1"),
            Field("hp", "Hit points", 1, "average"),
            Field("max_hp", "Out of", 1, "the same"),
            *(Field(key, key.upper(), 1, "10") for key in ("str", "dex", "con", "int", "wis", "cha")),
            Field("armor", "Armour", 2, "none", suggestions=_names(book.armor)),
            Field("shield", "Shield", 1, "yes or +1"),
            Field("race", "Race", 2, "any", suggestions=races),
            Field("move", "Move", 1, "12"),
            Field("weapons", "Weapons", 4, "long sword +1, long bow", suggestions=weapons),
            Field("attacks", "Natural attacks", 2, "claw 1d4, bite 2d4"),
            Field("proficient", "Proficient with", 4, "everything", suggestions=weapons),
            Field("specialized", "Specialist with", 2, "nothing", suggestions=weapons),
            Field("altitude", "Altitude, ft", 1, "0"),
            Field("height", "Height, ft", 1, "by size"),
            Field("reach", "Reach, ft", 1, "5"),
            Field("light", "Light, ft", 1, "0"),
            Field("infravision", "Infravision, ft", 1, "0"),
            Field("morale", "Morale", 1, "none"),
        ],
        "Traits": [
            Field("off_hand", "Off-hand weapon", 3, "none", suggestions=weapons),
            Field("ammo", "Ammunition", 3, "long bow 20, dart 6"),
            Field("on_hit", "On a hit", 3, "energy drain, or sting: deadly poison", suggestions=harms),
            Field("on_touch", "To one who touches it", 3, "burns", suggestions=harms),
            Field("resists", "Takes half from", 2, "slash, pierce, fire"),
            Field("immune", "Immune to", 2, "cold, sleeping"),
            Field("hit_only_by", "Hurt only by", 2, "silver, or +1"),
            Field("regeneration", "Regenerates", 1, "0"),
            Field("magic_resistance", "Magic resist, %", 1, "0"),
            Field("save_bonus", "Saves, bonus", 1, "0"),
            Field("undead", "Undead, as a", 1, "living", suggestions=undead),
            Field("legs", "Legs", 1, "2"),
            Field("xp", "Experience", 1, "0" if character else "by Hit Dice"),
            Field("surprises", "Surprises on 1 to", 1, str(book.round.surprised_on)),
            Field("surprised_on", "Surprised on 1 to", 1, str(book.round.surprised_on)),
            Field("special_hit", "Special attack", 2, "hug, or swallow", suggestions=harms),
            Field("special_on", "On a natural", 1, "20"),
            Field("unit", "Unit of", 1, "1"),
            Field("interval", "Interval, segments", 1, "by the rules"),
            Field("special", "Anything else, shown on the card", 4),
            Field("kind", "Kind", 2, "by its shape", suggestions=get_args(CreatureKind)),
            Field("all_round", "Has no flank or rear", 2, tick=True),
            Field("evil", "Evil: commands undead", 2, tick=True),
            Field("load", "Load carried, lb", 2, "0"),
            Field("open_locks", "Open locks, %", 2, "by the rules"),
            Field("hear_noise", "Hear noise, %", 2, "by the rules"),
        ],
        "Magic": [
            Field(
                "spells", "Spells memorised, one a line", 2, "any, uncounted", suggestions=spells, lines=21
            ),
            Field("items", "Items", 2, "potion of healing x2", suggestions=sorted(book.items), lines=21),
            Field(
                "powers", "Powers", 2, "breath 3/day", suggestions=sorted([*book.traits, *harms]), lines=21
            ),
        ],
        "House rules": [
            Field("mastery", "Master of", 3, "nothing", suggestions=weapons),
            Field("styles", "Fighting styles", 3, "none", suggestions=styles),
            Field("endurance", "Endurance: extra fatigue points", 2, "0"),
            Field("half_suit", "Half a suit of armour", 2, tick=True),
            Field("body", "Body, for criticals", 2, "by its shape", suggestions=BODIES),
            Field("fly", "Flies at", 2, "does not"),
            Field("maneuver", "Manoeuvre class", 2, "A to E"),
            Field("age", "Age", 2, choices=AGES),
            Field("spells_a_day", "Spells a day", 2, "not counted"),
            Field("keen_senses", "Keen hearing or smell", 2, tick=True),
            Field("healer", "Healing proficiency", 2, tick=True),
        ],
    }


def _names(entries: Mapping[str, Armor | CharClass | Weapon]) -> list[str]:
    """A whole name comes before the longer ones that start with it, or "staff" would become a staff sling."""
    names = [*entries, *(alias for entry in entries.values() for alias in entry.aliases)]
    return sorted(names, key=lambda name: not any(other.startswith(f"{name} ") for other in names))
