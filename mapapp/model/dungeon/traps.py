"""A trap: a piece of ground that does something to those of the party who tread on it."""

from typing import Literal

from mapapp.model.records import Record
from mapapp.model.space import Point

TrapState = Literal["hidden", "found", "sprung", "disarmed"]
TRAP_DIE = 6
HIGHEST_TRAP_LEVEL = 99


class Trap(Record):
    polygon: tuple[Point, ...]
    name: str = ""
    damage: str | None = None
    effect: str | None = None  # the name of an effect or a spell
    level: int = 1  # at which its effect works
    save: str | None = None  # avoids its damage, and replaces its effect's own save
    chance: int | None = None  # in 6, for each who enters; None for the ruleset's
    resets: bool = False  # it is armed again as soon as it has sprung
    note: str = ""  # for the DM alone
    state: TrapState = "hidden"
    times_sprung: int = 0
    baffled: tuple[tuple[str, int], ...] = ()  # the name of each who has failed to disarm it, and the skill

    @property
    def armed(self) -> bool:
        return self.state in ("hidden", "found")

    @property
    def known(self) -> bool:
        return self.state != "hidden"

    @property
    def noun(self) -> str:
        """Such as "the pit". The name is spelt as the DM wrote it."""
        return (
            self.name if self.name.lower().startswith(("the ", "a ", "an ")) else f"the {self.name or 'trap'}"
        )
