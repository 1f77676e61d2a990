"""A name for each row of the Modifiers page. Several modifiers may share one label on the card."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from mapapp.rules.schema.modifier_rules import ModifierRule
from mapapp.rules.schema.modifiers import ON_DAMAGE

_ASPECTS = {
    "attack": "to hit",
    "ac": "AC",
    "absorbed": "armour",
    "knockdown": "knockdown",
    "real": "real damage",
}


def titles(rules: Mapping[str, ModifierRule]) -> dict[str, str]:
    """Modifiers that share a label also say what they count on and when. A number is the last resort."""
    aspects = defaultdict(set)
    for rule in rules.values():
        aspects[_label(rule)].add(_aspect(rule))
    found, used = {}, Counter[str]()
    for key, rule in rules.items():
        notes = [_aspect(rule) if len(aspects[_label(rule)]) > 1 else "", rule.case]
        title = f"{_label(rule)} ({', '.join(filter(None, notes))})" if any(notes) else _label(rule)
        used[title] += 1
        found[key] = title if used[title] == 1 else f"{title} #{used[title]}"
    return found


def _label(rule: ModifierRule) -> str:
    return rule.label.partition(" {")[0]


def _aspect(rule: ModifierRule) -> str:
    return _ASPECTS.get(rule.applies_to, "damage" if rule.applies_to in ON_DAMAGE else "")
