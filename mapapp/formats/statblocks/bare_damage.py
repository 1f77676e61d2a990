"""One-page adventures save room by printing damage with no label, as in "HD 1 AC 6 1d6"."""

import re


def with_damage_labelled(text: str) -> str:
    return re.sub(r"\b(HD ?[\d½/+*-]+,? AC ?-?\d+) (?=\d+d\d)", r"\1, Dmg ", text)
