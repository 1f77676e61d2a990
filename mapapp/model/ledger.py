"""Who lost and regained hit points in a fight, and at whose hands."""

from mapapp.model.records import Record


class Change(Record):
    """One change of hit points. It holds names and not ids, since the creatures may leave the map."""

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
    rounds: int | None = None  # how long the fight took, once it is over; the next starts a new ledger

    def adding(self, change: Change) -> "Ledger":
        """The ledger with this change. After a fight only an attack counts, and starts a new ledger."""
        if self.rounds is None:
            return Ledger((*self.changes, change))
        return Ledger((change,)) if change.after < change.before and change.by else self
