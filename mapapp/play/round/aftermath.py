"""The ledger of a fight, added up for each who took part."""

from mapapp.model.creatures.creature import PARTY
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record


class Account(Record):
    name: str
    side: str
    hp: tuple[int, ...]  # at the start, and after each round
    dealt: int
    taken: int


def accounts(encounter: Encounter) -> list[Account]:
    """An account for each creature, the party first. Damage counts even past the last hit point."""
    ledger = encounter.here.ledger
    rounds = max(1, encounter.round if ledger.rounds is None else ledger.rounds)
    present = {one.name: one for one in encounter.creatures}
    sides = {one.name: PARTY for one in encounter.creatures if one.side == PARTY and ledger.changes}
    for change in ledger.changes:
        sides |= {change.name: change.side} | ({change.by: change.by_side} if change.by else {})
    found = []
    for name, side in sides.items():
        own = [change for change in ledger.changes if change.name == name]
        start = own[0].before if own else present[name].hp if name in present else None
        # What happened by surprise, before the first round, is counted in it.
        later = ([one.after for one in own if one.round <= number] for number in range(1, rounds + 1))
        hp = () if start is None else (start, *(so_far[-1] if so_far else start for so_far in later))
        dealt = sum(max(0, change.before - change.after) for change in ledger.changes if change.by == name)
        found.append(Account(name, side, hp, dealt, sum(max(0, one.before - one.after) for one in own)))
    return sorted(found, key=lambda account: account.side != PARTY)
