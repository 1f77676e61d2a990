"""Armor Class and THAC0 as the table writes them. Inside the app, Armor Class always descends."""

from dataclasses import dataclass

from mapapp.rules.modifiers import signed


@dataclass(frozen=True, slots=True)
class Notation:
    ascending: bool = False
    total: int = 20  # of a descending Armor Class and its ascending twin

    @property
    def attack_label(self) -> str:
        return "To hit" if self.ascending else "THAC0"

    def turned(self, figure: int) -> int:
        """An Armor Class or a THAC0 as it is written, or the written figure as the app holds it."""
        return self.total - figure if self.ascending else figure

    def ac(self, ac: int) -> str:
        return str(self.turned(ac)).replace("-", "−")

    def thac0(self, thac0: int) -> str:
        return signed(self.turned(thac0)) if self.ascending else str(thac0).replace("-", "−")

    def attack(self, thac0: int) -> str:
        """Such as "THAC0 17", or "base +2"."""
        return f"{'base' if self.ascending else 'THAC0'} {self.thac0(thac0)}"
