"""Who is up in this turn and in those to come, and when the round hands the selection on."""

from mapapp.model.creatures.creature import Creature
from mapapp.play.creatures.allowances import acting
from mapapp.play.session import Session


class Turns:
    def __init__(self) -> None:
        self.acting: tuple[int, ...] = ()
        self.called: tuple[int, ...] = ()  # who was acting when this turn began
        self.to_come: dict[int, list[Creature]] = {}  # who has something to do in each later slot
        self._turn: object = None
        self._settled: tuple[int, tuple[int, ...]] = (0, ())  # undo's depth and `acting`, with no roll due

    def forget(self) -> None:
        """Treat the next turn that `follow` meets as a new turn."""
        self._turn = None

    def follow(self, session: Session, selection: tuple[int, ...]) -> list[Creature]:
        """Called after each command. Returns the creatures that the selection should move to, if any."""
        referee, encounter, order = session.referee, session.encounter, session.encounter.order
        ready = acting(referee, encounter, order.slot) if order else []
        self.acting = tuple(creature.id for creature in ready)
        later = list(enumerate(order.slots))[order.now + 1 :] if order else []
        self.to_come = {n: who for n, slot in later if (who := acting(referee, encounter, slot))}
        before, self._turn = self._turn, order and (encounter.round, order.now)
        due: list[Creature] = []
        if self._turn != before:
            self.called, due = self.acting, ready
        elif order and order.slot.rank and not order.slot.admits("move") and not session.state.agenda:
            due = self._handed_on(session, selection, ready)
        if not session.state.agenda:
            self._settled = session.depth, self.acting
        return due

    def _handed_on(
        self, session: Session, selection: tuple[int, ...], ready: list[Creature]
    ) -> list[Creature]:
        """In a phase of blows or spells, whom to select once the selection has acted, or after an undo."""
        depth, were = self._settled
        if session.depth < depth:
            return [one for one in ready if one.id not in were]
        done = filter(None, (session.encounter.find(key) for key in selection if key in were))
        has_acted = any(
            one.this_round.strikes or one.this_round.spell_spent or one.this_fight.has_turned for one in done
        )
        return ready if has_acted and set(selection).isdisjoint(self.acting) else []
