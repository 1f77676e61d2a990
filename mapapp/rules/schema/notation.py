"""Armor Class and THAC0 as a ruleset writes them. Inside the app, Armor Class always descends."""

import re

from mapapp.model.dice import DASHES
from mapapp.model.records import Record
from mapapp.rules.schema.modifiers import signed

PRINTED_TOTAL = 19  # unarmoured is 9 [10] in the games that print both


class Notation(Record):
    ascending: bool = False
    total: int = 20  # a descending Armor Class and its ascending twin add up to this

    @property
    def attack_label(self) -> str:
        return "To hit" if self.ascending else "THAC0"

    @property
    def attack_name(self) -> str:
        """Names the attack figure for use within a sentence."""
        return "base to-hit" if self.ascending else "THAC0"

    def converted(self, figure: int) -> int:
        """Converts an Armor Class or a THAC0 from the app's form to the written one, or back."""
        return self.total - figure if self.ascending else figure

    def twin(self, ac: int) -> int:
        """Converts a descending Armor Class to an ascending one, or back, even if the rules use only one."""
        return (self.total if self.ascending else PRINTED_TOTAL) - ac

    def read(self, typed: str) -> str:
        """Converts a typed Armor Class or attack figure to the app's form. Other text stays as it is."""
        bare = "".join(typed.translate(DASHES).split())
        return str(self.converted(int(bare))) if re.fullmatch(r"[+-]?[0-9]{1,4}", bare) else typed

    def ac(self, ac: int) -> str:
        return str(self.converted(ac)).replace("-", "−")

    def thac0(self, thac0: int) -> str:
        return signed(self.converted(thac0)) if self.ascending else str(thac0).replace("-", "−")

    def attack(self, thac0: int) -> str:
        """Words the attack figure, such as "THAC0 17" or "base +2"."""
        return f"{'base' if self.ascending else 'THAC0'} {self.thac0(thac0)}"
