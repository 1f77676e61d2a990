"""Who lost and regained hit points in a fight, and at whose hands."""

from mapapp.model.records import Record


class Change(Record):
    """Creatures are named, since they may have left the map by the time that this is read."""

    round: int
    name: str
    side: str
    before: int
    after: int
    max_hp: int
    by: str = ""
    by_side: str = ""


class Ledger(Record):
    changes: tuple[Change, ...] = ()
    rounds: int | None = None  # that the fight took, once it is over; the next fight starts a new ledger

    def adding(self, change: Change) -> "Ledger":
        """Healing after the fight is no part of it."""
        if self.rounds is None:
            return Ledger((*self.changes, change))
        return Ledger((change,)) if change.after < change.before and change.by else self
