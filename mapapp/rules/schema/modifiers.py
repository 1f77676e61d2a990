"""The labelled modifiers that a ruling carries, and the DM's changes to them."""

from typing import Literal

from mapapp.model.records import Record, replace

# A positive value always helps the attacker: on "ac" it worsens the target's Armor Class.
AppliesTo = Literal[
    "attack", "ac", "automatic", "advantage", "bar",
    "damage", "multiplier", "half", "absorbed", "real", "maximum", "through", "knockdown", "tie",
]  # fmt: skip
ON_THE_ROLL = ("attack", "ac", "automatic", "advantage")
ON_DAMAGE = ("damage", "multiplier", "half", "absorbed", "real", "maximum", "through", "knockdown")
_WORDS = {"automatic": "hits", "advantage": "2 dice", "bar": "no", "half": "½ dmg", "maximum": "max dmg"}
_UNITS = {"ac": " AC", "damage": " dmg", "absorbed": " dmg", "real": " real", "knockdown": " step"}
Cause = Literal[
    "", "arc", "cover", "concealment", "range", "height", "path", "target_path", "crowd", "target"
]


class Modifier(Record):
    id: str
    label: str
    applies_to: AppliesTo
    value: int
    why: str
    brief: str = ""
    cause: Cause = ""  # what to light up on the map
    on_sheet: bool = False  # the player adds it to a called total
    on: bool = True
    by_dm: bool = False
    ascending: bool = False  # on Armor Class, it is shown the other way round
    leaves: str | None = None

    @property
    def helps(self) -> bool:
        return self.value > 0 and self.applies_to not in ("bar", "half")

    @property
    def shown(self) -> str:
        """Gives the value as a DM writes it."""
        if self.applies_to in _WORDS:
            return _WORDS[self.applies_to]
        if self.applies_to in ("multiplier", "through"):
            return f"×{self.value}"
        if self.applies_to == "absorbed" and self.value > 0:
            return f"AR {self.value}"  # it only lowers what armour takes off
        unit = _UNITS.get(self.applies_to, "")
        return signed(-self.value if self.ascending and self.applies_to == "ac" else self.value) + unit


class Added(Record):
    label: str
    value: int
    applies_to: Literal["attack", "damage"] = "attack"


class Overrides(Record):
    """The DM's last word on one attack."""

    off: tuple[str, ...] = ()
    on: tuple[str, ...] = ()
    added: tuple[Added, ...] = ()

    def switched(self, modifier_id: str, on: bool) -> "Overrides":
        """Switching a line back withdraws the override."""
        if modifier_id in (self.off if on else self.on):
            off, forced = (tuple(i for i in ids if i != modifier_id) for ids in (self.off, self.on))
            return replace(self, off=off, on=forced)
        if on:
            return replace(self, on=(*self.on, modifier_id))
        return replace(self, off=(*self.off, modifier_id))


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
