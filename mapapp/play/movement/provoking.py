"""Who gets a chance to strike at one who moves, and where. play/movement/free_attacks.py plays the blows."""

from collections.abc import Iterator, Sequence

from mapapp.geometry.base import grid
from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record, replace
from mapapp.model.space import HAIR, Point
from mapapp.play.combat.attacking import Attack
from mapapp.play.engine.referee import Referee
from mapapp.rules.combat.attack import Manner
from mapapp.rules.creatures import movement
from mapapp.rules.ruleset.ruleset import Ruleset

RETREATS = ("withdraw", "flee")
IN_PASSING = ("opposed", "opportunity")  # the rules of leaving under which foes along the way strike too
BY_REACH = "opportunity"  # the rule of leaving under which they strike as far as their weapons reach


class Opening(Record):
    """A foe's chance to strike at one who moves."""

    foe: int
    runner: int
    at: Point  # where the runner is at that moment

    @property
    def blow(self) -> Attack:
        return Attack(self.foe, self.runner, manner=Manner(parting=self.at), free=True)


def openings(
    referee: Referee, encounter: Encounter, carrier: Creature, way: Sequence[Point]
) -> list[Opening]:
    """Between rounds nothing is provoked, except by one who has declared flight."""
    ruleset, runner = referee.ruleset, next(iter(encounter.riders(carrier)), carrier)
    action, rules = movement.piece_action(encounter, carrier), ruleset.book.movement
    if runner.down or (encounter.order is None and action != "flee"):
        return []
    if rules.leaving == "rear-routine":
        found = dict.fromkeys(_fled_from(referee, encounter, carrier, way), carrier.at)
    else:
        found = dict(_left_behind(referee, encounter, carrier, way))
    if rules.crossing != "blocked":
        survey = referee.survey(encounter)
        own = survey.figures[carrier.id]
        through = survey.route(own, way).through
        crossed = [key for key in through if not movement.blocks(ruleset, encounter[key])]
        found |= {key: at for key, at in survey.passed(own, way).items() if key in crossed} if crossed else {}
    # A foe who rides the runner goes along with it.
    foes = (encounter[key] for key in found if encounter[key].mount != carrier.id)
    willing = [Opening(foe.id, runner.id, found[foe.id]) for foe in foes if would_strike(ruleset, foe)]
    if rules.leaving == "rear-routine":
        return willing
    able = (one for one in willing if ruleset.allows_free_attack(encounter, encounter[one.foe]))
    return [one for one in able if one.blow.ruling(referee, encounter).possible]


def _fled_from(referee: Referee, encounter: Encounter, carrier: Creature, way: Sequence[Point]) -> list[int]:
    """The foes whom a mover flees from. To leave a melee faster than a withdrawal is to flee."""
    foes = [foe.id for foe in referee.pressing(encounter, carrier.id)]
    if movement.piece_action(encounter, carrier) == "flee":
        return [] if carrier.this_round.path else foes  # they had their chance at its first step
    covered = grid.path_length(encounter.scene, (*carrier.this_round.path, *way))
    if not foes or covered <= movement.allowance(referee.ruleset, carrier, "withdraw") + HAIR:
        return []
    still = _still_pressing(referee, encounter, carrier, way)
    return [foe for foe in foes if foe not in still]


def _left_behind(
    referee: Referee, encounter: Encounter, carrier: Creature, way: Sequence[Point]
) -> Iterator[tuple[int, Point]]:
    """The foes whom a mover leaves or passes, and where. With opposed rolls, a busy foe is left out."""
    ruleset, survey = referee.ruleset, referee.survey(encounter)
    leaving, own = ruleset.book.movement.leaving, survey.figures[carrier.id]
    found = {foe.id: carrier.at for foe in survey.pressing(own)} if leaving != "free" else {}
    if leaving in IN_PASSING:
        action, covered = movement.piece_action(encounter, carrier), (*carrier.this_round.path, *way)
        allowed = movement.allowance(ruleset, carrier, action)
        if action == "withdraw" and grid.path_length(encounter.scene, covered) <= allowed + HAIR:
            return
        found = survey.passed(own, way, leaving == BY_REACH) | found
    still = _still_pressing(referee, encounter, carrier, way) if found else set()
    for key, at in found.items():
        others = (other for other in survey.pressing(survey.figures[key]) if other.piece != carrier.id)
        busy = leaving == "opposed" and any(not ruleset.is_secret(encounter[one.id]) for one in others)
        if key not in still and not busy:
            yield key, at


def _still_pressing(
    referee: Referee, encounter: Encounter, carrier: Creature, way: Sequence[Point]
) -> set[int]:
    return {foe.id for foe in referee.pressing(encounter.having(replace(carrier, at=way[-1])), carrier.id)}


def would_strike(ruleset: Ruleset, foe: Creature) -> bool:
    willing = not foe.hidden and foe.this_fight.action not in RETREATS
    return willing and ruleset.arm(foe).weapon.melee and ruleset.is_aware(foe)
