"""Why a move may not be made. Going too far, or out of turn, is not among the reasons."""

import math
from collections.abc import Sequence

from mapapp.geometry.base.treading import treads
from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.names import listed
from mapapp.model.records import replace
from mapapp.model.space import HAIR, Point, feet
from mapapp.play.creatures.allowances import waves_left
from mapapp.play.creatures.runs import is_under_way, run_of
from mapapp.play.engine.referee import Referee
from mapapp.play.magic.turning_undead import within_ring
from mapapp.play.movement.provoking import RETREATS
from mapapp.rules.creatures import movement, readiness
from mapapp.rules.ruleset.ruleset import Ruleset

_Covered = list[tuple[Creature, Creature]]


def hindrance(ruleset: Ruleset, encounter: Encounter, carrier: Creature) -> str | None:
    """Why a creature or its rider cannot move at all. A mount can carry off a helpless rider."""
    steering = (one for one in encounter.riders(carrier) if not (one.down or ruleset.rooted(one)))
    reasons = (readiness.hindrance(ruleset, encounter, one, "move") for one in (carrier, *steering))
    halted = carrier.this_round.run.stopped and is_under_way(encounter, carrier)
    sprung = (one.polygon for one in encounter.here.traps if halted and one.times_sprung)
    cause = (
        "a trap" if any(treads(one, carrier.sheet.size, carrier.at) for one in sprung) else "a free attack"
    )
    return next(filter(None, reasons), f"{cause} has ended this move" if halted else None)


def obstacle(referee: Referee, encounter: Encounter, carrier: Creature, way: Sequence[Point]) -> str | None:
    """Why a creature cannot go this way. A secret foe forbids nothing, since that would give it away."""
    ruleset, forbidden = referee.ruleset, referee.ruleset.book.movement.forbidden
    if "crossing" in forbidden:
        survey = referee.survey(encounter)
        through = encounter.each(survey.route(survey.figures[carrier.id], way).through)
        able = (foe for foe in through if not (ruleset.unable(foe) or ruleset.is_secret(foe)))
        if names := [foe.name for foe in able if movement.blocks(ruleset, foe)]:
            return f"the way is blocked by {listed(names)}"
    return Ends(referee, encounter, carrier).refusal(way[-1])


class Ends:
    """Where a move may not end, whichever way it takes. Make one to ask about many places."""

    def __init__(self, referee: Referee, encounter: Encounter, carrier: Creature) -> None:
        self._referee, self._encounter, self._carrier = referee, encounter, carrier
        blocking = "pursuit" in referee.ruleset.book.movement.forbidden
        self._covered = _covered(referee, encounter, carrier) if blocking else []
        self._priest = encounter.find(carrier.turned_by)
        self._at_bay = any(one.this_fight.footwork.at_bay for one in (carrier, *encounter.riders(carrier)))

    def refusal(self, end: Point) -> str | None:
        referee, encounter, carrier = self._referee, self._encounter, self._carrier
        if self._covered and (blocker := _blocker(referee, encounter, carrier, end, self._covered)):
            return f"{blocker.name} blocks the pursuit"
        if priest := self._priest:
            nearer = math.dist(end, priest.at) < math.dist(carrier.at, priest.at) - HAIR
            if nearer and within_ring(referee, priest, replace(carrier, at=end)):
                return f"the turned keep {feet(referee.ruleset.book.turning.ring_ft)} from {priest.name}"
        for closer, foe in points_passed(referee, encounter, carrier, end) if self._at_bay else ():
            if not any(waves_left(referee, encounter, closer, False)):
                return f"{closer.name} is held at bay by {foe.name}, with no attack left to get past"
        return None


def pursuit_blocker(referee: Referee, encounter: Encounter, carrier: Creature, end: Point) -> Creature | None:
    """The foe who stayed behind, if a move goes after its companion who has left their melee."""
    return _blocker(referee, encounter, carrier, end, _covered(referee, encounter, carrier))


def _blocker(
    referee: Referee, encounter: Encounter, carrier: Creature, end: Point, covered: _Covered
) -> Creature | None:
    survey = referee.survey(encounter)
    there = replace(survey.figures[carrier.id], at=end)
    return next(
        (foe for one, foe in covered if survey.reaches(there, survey.figures[one.id], there.reach)), None
    )


def _covered(referee: Referee, encounter: Encounter, carrier: Creature) -> _Covered:
    """The foes who have left a melee with the creature, each with a companion who has stayed in it."""
    if encounter.order is None or movement.piece_action(encounter, carrier) in RETREATS:
        return []

    def has_left(foe: Creature) -> bool:
        run = foe.this_round.run
        left = {*run.answered, *(one.foe for one in run.partings if not one.passed)}
        return any(encounter.carrier(one).id == carrier.id for one in map(encounter.find, left) if one)

    gone = [one for one in encounter.creatures if one.this_round.path and not one.down and has_left(one)]
    if not gone:
        return []
    survey, ruleset = referee.survey(encounter), referee.ruleset
    own = survey.figures[carrier.id]
    known = (one for one in gone if not ruleset.is_secret(one))
    quarry = [one for one in known if not survey.reaches(own, survey.figures[one.id], own.reach)]
    run = run_of(referee, encounter, carrier)
    engaged = map(encounter.find, (*(one.foe for one in run.partings if not one.passed), *run.answered))
    staying = (foe for foe in engaged if foe and foe not in gone and foe.this_fight.action not in RETREATS)
    able = (foe for foe in staying if not (ruleset.unable(foe) or ruleset.is_secret(foe)))
    return [(one, foe) for foe in able for one in quarry if one.side == foe.side]


def points_passed(
    referee: Referee, encounter: Encounter, carrier: Creature, end: Point
) -> list[tuple[Creature, Creature]]:
    """Those whom a move brings nearer to a foe who holds them at bay, each with that foe."""
    pairs = (
        (one, foe)
        for one in (carrier, *encounter.riders(carrier))
        for foe in map(encounter.find, one.this_fight.footwork.at_bay)
        if foe and not referee.ruleset.unable(foe)
    )
    return [(one, foe) for one, foe in pairs if math.dist(end, foe.at) < math.dist(one.at, foe.at) - HAIR]
