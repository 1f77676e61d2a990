"""A creature's sheet. Its fields are the keys of encounter text, and are read by the same reader."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from mapapp.formats.creature_text import as_table, make_creature, read_creature
from mapapp.model.creature import Creature
from mapapp.model.errors import InputError
from mapapp.model.space import SIZES
from mapapp.rules.book import Book
from mapapp.rules.ruleset import Ruleset
from mapapp.ui.dm.form import Field, Form, Values
from mapapp.ui.dm.widgets import restyle

_LISTS = (
    "weapons",
    "attacks",
    "proficient",
    "specialized",
    "ammo",
    "resists",
    "immune",
    "on_hit",
    "on_touch",
)
_WRITTEN = ("name", "side", "sheet", "hp", "max_hp", "altitude", "light", "ammo")


def _pages(book: Book) -> dict[str, list[Field]]:
    harms = [name for name, effect in book.effects.items() if not effect.spell]
    return {
        "Sheet": [
            Field("name", "Name", 3),
            Field("side", "Side", 2, "party, monsters…"),
            Field("size", "Size", choices=list(SIZES.values())),
            Field("class", "Class", 2, "none: a monster", suggestions=list(book.classes)),
            Field("level", "Level", 1, "1"),
            Field("hd", "Hit Dice", 1, "as 4+1"),
            Field("hp", "Hit points", 1, "average"),
            Field("max_hp", "Out of", 1, "the same"),
            *(Field(key, key.upper(), 1, "10") for key in ("str", "dex", "con", "int", "wis", "cha")),
            Field("armor", "Armour", 2, "none", suggestions=list(book.armor)),
            Field("shield", "Shield", 1, "yes or +1"),
            Field("ac", "AC before DEX", 1, "by armour"),
            Field("thac0", "THAC0", 1, "by level"),
            Field("move", "Move", 1, "12"),
            Field("weapons", "Weapons", 4, "long sword +1, long bow", suggestions=list(book.weapons)),
            Field("attacks", "Natural attacks", 2, "claw 1d4, bite 2d4"),
            Field("proficient", "Proficient with", 4, "everything"),
            Field("specialized", "Specialist with", 2, "nothing"),
            Field("altitude", "Altitude, ft", 1, "0"),
            Field("height", "Height, ft", 1, "by size"),
            Field("reach", "Reach, ft", 1, "5"),
            Field("light", "Light, ft", 1, "0"),
            Field("infravision", "Infravision, ft", 1, "0"),
            Field("morale", "Morale", 1, "none"),
        ],
        "Traits": [
            Field("off_hand", "Off-hand weapon", 3, "none", suggestions=list(book.weapons)),
            Field("ammo", "Ammunition", 3, "long bow 20, dart 6"),
            Field("on_hit", "On a hit", 3, "energy drain, or sting: deadly poison", suggestions=harms),
            Field("on_touch", "To one who touches it", 3, "burns", suggestions=harms),
            Field("resists", "Takes half from", 2, "slash, pierce, fire"),
            Field("immune", "Immune to", 2, "cold, sleeping"),
            Field("hit_only_by", "Hurt only by", 2, "silver, or +1"),
            Field("regeneration", "Regenerates", 1, "0"),
            Field("magic_resistance", "Magic resist, %", 1, "0"),
            Field("save_bonus", "Saves, bonus", 1, "0"),
            Field("undead", "Undead, as a", 1, "living", suggestions=list(book.tables["turning"].rows)),
            Field("legs", "Legs", 1, "2"),
            Field("xp", "Experience", 1, "by Hit Dice"),
            Field("special", "Anything else, shown on the card", 6),
            Field("all_round", "Has no flank or rear", 2, tick=True),
            Field("evil", "Evil: commands undead", 2, tick=True),
        ],
    }


class SheetDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        ruleset: Ruleset,
        creature: Creature,
        take: Callable[[Creature], None],
        blank: tuple[str, ...] = (),
    ) -> None:
        self._ruleset, self._creature, self._before = ruleset, creature, as_table(creature)
        self._shown = {key: _typed(key, value) for key, value in self._before.items()}
        values = self._shown | dict.fromkeys(blank, "")
        super().__init__(
            parent, "Creature sheet", _pages(ruleset.book), lambda typed: take(self._read(typed)), values, 6
        )
        self.edited.connect(self._preview)
        self._preview()

    def _read(self, typed: Values) -> Creature:
        table, old = dict(self._before), self._creature
        for key, text in typed.items():
            if text != self._shown.get(key, ""):
                table.pop(key, None)
                if text:
                    table[key] = (
                        [part for part in re.split(r"\s*[,;]\s*", text) if part] if key in _LISTS else text
                    )
        made = make_creature(self._ruleset, read_creature(table, []), old.id)
        same_arms = (made.sheet.weapons, made.sheet.attacks) == (old.sheet.weapons, old.sheet.attacks)
        return replace(old, in_hand=old.in_hand * same_arms, **{key: getattr(made, key) for key in _WRITTEN})

    def _preview(self) -> None:
        """Half-typed words are no error yet; the last good figures stay."""
        try:
            creature = self._read(self.values())
        except InputError:
            return
        profile = self._ruleset.profile(creature.sheet)
        arms = ", ".join(arm.name for arm in profile.arms)
        self.verdict.setText(
            f"AC {profile.ac} · THAC0 {profile.thac0} · {creature.hp} of {creature.max_hp} hp · {arms}"
        )
        restyle(self.verdict, "role", "muted")


def _typed(key: str, value: Any) -> str:
    if key in _LISTS:
        return ", ".join(value)
    if isinstance(value, bool) or (key, value) == ("shield", "shield"):
        return "yes" * bool(value)
    return SIZES[value] if key == "size" else f"{value:g}" if isinstance(value, float) else str(value)
