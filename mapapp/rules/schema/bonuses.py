"""Turns the bonuses of a condition, an item or a trait into the modifier rules that rolls are ruled by."""

from collections.abc import Iterator, Mapping
from typing import Literal

from mapapp.model.magic.amounts import number_at
from mapapp.model.magic.lasting import PLUS, Bonus, BonusTo, Lasting
from mapapp.model.names import capitalized
from mapapp.model.records import Record, replace
from mapapp.rules.schema.modifier_rules import ModifierRule, Value
from mapapp.rules.schema.modifiers import AppliesTo

# The bearer's part in the roll that a bonus bears on.
Role = Literal["attacker", "target", "save", "initiative", "morale"]
Section = Literal["conditions", "items", "traits"]
_MEANINGS: Mapping[BonusTo, tuple[Role, AppliesTo]] = {
    "attack": ("attacker", "attack"),
    "damage": ("attacker", "damage"),
    "cannot-attack": ("attacker", "bar"),
    "ac": ("target", "ac"),
    "armor": ("target", "ac"),
    "foes": ("target", "attack"),
    "harm": ("target", "damage"),
    "cannot-be-attacked": ("target", "bar"),
    "half-harm": ("target", "half"),
    "save": ("save", "attack"),
    "initiative": ("initiative", "attack"),
    "morale": ("morale", "attack"),
}


class Borne(Record):
    """Names one thing that a creature bears, and its strength."""

    section: Section
    key: str
    level: int = 1
    plus: int = 0
    cause: str = ""  # the effect that brought it on

    @property
    def name(self) -> str:
        return f"{self.key} {self.plus:+}" if self.plus else self.key


def rules_of(borne: Borne, lasting: Lasting, role: Role) -> Iterator[tuple[int, ModifierRule]]:
    """Yields the rules for one role, each with the number of its bonus."""
    for number, bonus in enumerate(lasting.bonuses, 1):
        own_role, applies_to = _MEANINGS[bonus.to]
        if own_role == role:
            whose = "on the target" if role == "target" else "while it lasts"
            cause = f"from {borne.cause}" if borne.cause not in ("", borne.key) else whose
            rule = ModifierRule(
                label=_as_text(capitalized(borne.name)),
                why=bonus.why or _as_text("it is worn" if borne.section == "items" else cause),
                value=_value(bonus, borne),
                applies_to=applies_to,
                when=bonus.when,
                requires=bonus.requires,
                otherwise=bonus.otherwise,
                group="armor" if bonus.to == "armor" else bonus.group,
                on_sheet=borne.section == "items" and role != "target" and not bonus.when,
            )
            yield number, _as_armor(rule, bonus) if (bonus.to, borne.section) == ("armor", "items") else rule


def _as_armor(rule: ModifierRule, bonus: Bonus) -> ModifierRule:
    """Bracers that are no better than their wearer's armour stay on the card, switched off."""
    if isinstance(bonus.value, str) or bonus.requires:
        return rule
    worse = {"target.armor_class": {"above": bonus.value}}
    return replace(rule, requires=worse, otherwise="it does not add to armour", mention_zero=True)


def _value(bonus: Bonus, borne: Borne) -> int | Value:
    value = bonus.value
    if isinstance(value, str):
        value = (borne.plus or 1) if value == PLUS else number_at(value, borne.level)
    if bonus.to == "armor":
        return Value(fact="target.armor_class", plus=-value, times=-1, most=0)
    return -value if bonus.to == "ac" else value


def _as_text(name: str) -> str:
    """A rule's words quote facts in braces, which a name must not seem to do."""
    return name.replace("{", "(").replace("}", ")")
