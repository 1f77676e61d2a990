"""What the DM is shown about the selection, as it stands or as a drag would leave it."""

from collections.abc import Mapping, Sequence

from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record, replace
from mapapp.play.combat.group_attacks import is_sensible, next_wave, preferred, rather_shoot
from mapapp.play.creatures.allowances import Progress, progress
from mapapp.play.engine.referee import Referee
from mapapp.rules.combat.attack import STRIKE, Manner
from mapapp.rules.ruling import Ruling
from mapapp.rules.schema.modifiers import Overrides


class Outlook(Record):
    actor: Creature
    progress: Progress
    rulings: Mapping[int, Ruling]  # against each foe in sight
    ruling: Ruling | None  # the one on the attack card


def outlook(
    referee: Referee,
    encounter: Encounter,
    actor: int,
    target: int | None,
    overrides: Mapping[int, Overrides],
    insist: bool = True,
    manner: Manner = STRIKE,
) -> Outlook:
    """The card shows the target, or the nearest foe if there is none or (unless `insist`) it is barred."""
    rulings = referee.rulings_in_sight(encounter, actor, manner)
    for foe in {target, *overrides}:
        present = foe != actor and encounter.find(foe)
        if foe is not None and present and (foe not in rulings or foe in overrides):
            rulings[foe] = referee.ruling(encounter, actor, foe, overrides.get(foe), manner=manner)
    wanted = None if target is None else rulings.get(target)
    if wanted is None or not (insist or wanted.possible):
        # One who has declared something else is offered no attack unasked.
        fighting = target is not None or referee.ruleset.declared(encounter[actor]).attacks
        wanted = (preferred(referee.ruleset, list(rulings.values())) or wanted) if fighting else None
        if wanted and target is None and manner == STRIKE and wanted.target.id not in overrides:
            wanted = rather_shoot(referee, encounter, wanted)
    return Outlook(encounter[actor], progress(referee, encounter, encounter[actor]), rulings, wanted)


def group_rulings(
    referee: Referee, encounter: Encounter, group: Sequence[int], target: int | None
) -> list[Ruling]:
    """The first attack of each member of the group that has an attack to make."""
    found = []
    for member in encounter.each(group):
        if wave := next_wave(referee, encounter, member):
            # The claw that is in hand may be the one that it has used already.
            spent = member.this_round.strikes and member.in_hand not in wave
            ready = encounter.having(replace(member, in_hand=wave[0])) if spent else encounter
            rulings = list(referee.rulings_in_sight(ready, member.id).values())
            found.append(preferred(referee.ruleset, rulings, target))
    chosen = (rather_shoot(referee, encounter, ruling) for ruling in found if ruling)
    return [ruling for ruling in chosen if is_sensible(referee.ruleset, ruling, target)]


def offers_charge(ruling: Ruling) -> bool:
    """Whether the attacker's run could be declared a charge at this target."""
    return ruling.could_charge and not ruling.charge
