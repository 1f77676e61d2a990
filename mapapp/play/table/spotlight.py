"""Whose turn it is, told as if the creatures that the party cannot see were not there."""

from collections.abc import Mapping

from mapapp.model.creatures.creature import PARTY, Creature
from mapapp.model.encounter import Encounter, replace_here
from mapapp.model.order import Order, Slot
from mapapp.model.records import replace
from mapapp.model.view import Spotlight
from mapapp.play.creatures.allowances import acting
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import roll_call
from mapapp.rules.round import initiative

_LONGEST_CALL = 28
_PHASES = {
    "move": "movement",
    "attack": "missiles",
    "missile": "missiles",
    "melee": "melee",
    "spell": "spells",
}


def spotlight(referee: Referee, encounter: Encounter, known: Mapping[int, Creature]) -> Spotlight:
    """While only the unseen have yet to act, the table stays as it was: the round is not over."""
    order = encounter.order
    if order and (called := _call(referee, encounter, order, known) or order.called):
        return replace(called[1], acting=tuple(key for key in called[1].acting if key in known))
    past = encounter.round - 1 if order and not order.surprise else encounter.round
    return Spotlight(f"Round {past + 1}", "Declare your actions") if past > 0 else Spotlight()


def with_turn_called(referee: Referee, encounter: Encounter, known: Mapping[int, Creature]) -> Encounter:
    """The round remembers the last turn that the table has shown."""
    order = encounter.order
    if order and (called := _call(referee, encounter, order, known)) and called != order.called:
        return replace_here(encounter, order=replace(order, called=called))
    return encounter


def _call(
    referee: Referee, encounter: Encounter, order: Order, known: Mapping[int, Creature]
) -> tuple[int, Spotlight] | None:
    """Only the party's later turns are named: a monster's place in the order tells what it has declared."""

    def band_of(slot: Slot) -> list[Creature]:
        ready = {one.id for one in acting(referee, encounter, slot, known)}
        return [one for key, one in known.items() if key in ready]

    bands = ((number, band_of(order.slots[number])) for number in range(order.now, len(order.slots)))
    number, now = next(bands, (order.now, []))
    if not now:
        # One who has used up its turn still has it, unless the DM is there only for someone unseen.
        if (order.called and order.called[0] == number) or not acting(referee, encounter, order.slot):
            now = [one for key, one in known.items() if key in order.slot.creatures and not one.down]
        if not now:
            number, now = next((pair for pair in bands if pair[1]), (number, []))
    if not now:
        return None
    coming = next(filter(None, ([one for one in band if one.side == PARTY] for _, band in bands)), None)
    slot, sides = order.slots[number], {one.side for one in now}
    running = slot.at is not None and initiative.is_running(referee.ruleset, encounter)
    part = f" · segment {slot.at}" if running else _phase(slot)
    return number, Spotlight(
        "Surprise" if order.surprise else f"Round {encounter.round}{part}",
        _called(now),
        now[0].side if len(sides) == 1 else "",
        _called(coming) if coming else "",
        tuple(one.id for one in now),
        tuple(one.id for one in coming or ()),
    )


def _phase(slot: Slot) -> str:
    """Names a phase by what its slot allows, since the title may tell of haste or of fights elsewhere."""
    named = slot.rank and len(slot.allows) < len(Slot(()).allows)
    return f" · {' and '.join(_PHASES[deed] for deed in slot.allows)}" if named else ""


def _called(band: list[Creature]) -> str:
    """A side's own name may be a secret, so it is not used."""
    names, ours = roll_call(band), [one.side == PARTY for one in band]
    if len(band) == 1 or len(names) <= _LONGEST_CALL:
        return names
    return "The party" if all(ours) else "Both sides at once" if any(ours) else "The others"
