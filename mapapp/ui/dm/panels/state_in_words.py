"""A creature's state in a few words, for the line under its name."""

from collections.abc import Iterator

from mapapp.model.creatures.creature import Creature, Timer
from mapapp.model.encounter import Encounter
from mapapp.model.limits import LONGEST_TEXT
from mapapp.model.names import counted, elided, listed
from mapapp.model.space import feet
from mapapp.play.creatures.allowances import progress, waves, waves_left
from mapapp.play.effects.onset import doses
from mapapp.play.engine.durations import duration, time_left
from mapapp.play.magic.using import uses_of
from mapapp.play.subsystems import hooks_of
from mapapp.rules.combat.derived import special_attack
from mapapp.rules.combat.worn import worn_save_bonus
from mapapp.rules.creatures import hands, harm
from mapapp.rules.schema.modifiers import signed
from mapapp.rules.sequences import ten_segments
from mapapp.rules.subsystems import encumbrance
from mapapp.ui.dm.core.workspace import Workspace


def declared_in_words(creature: Creature) -> str | None:
    fight = creature.this_fight
    return (fight.using or fight.spell) if fight.spell else fight.action


def afflictions(workspace: Workspace, creature: Creature) -> Iterator[str]:
    for hooks in hooks_of(workspace.session.ruleset):
        yield from hooks.afflictions(workspace.session.referee, workspace.shown, creature)


def standing(workspace: Workspace, creature: Creature) -> Iterator[str]:
    encounter, referee, sheet = workspace.shown, workspace.session.referee, creature.sheet
    longest = sorted(creature.timers, key=lambda timer: (timer.endless, timer.rounds))
    left = {timer.name: _left_of(encounter, timer) for timer in longest}
    if creature.status != "ok":
        yield f"{creature.status} after this turn" if creature.this_round.last_gasp else creature.status
    if creature.hidden:
        yield "hidden"
    if creature.this_fight.aside:
        yield "left out of the fight"
    yield from (name + left.get(name, "") for name in creature.conditions)
    running = (timer.name for timer in creature.timers if timer.kind in ("light", "effect", "spell"))
    yield from (name + left[name] for name in dict.fromkeys(running))
    yield from (f"{dose.name} in {duration(dose.rounds)}" for dose in doses(creature))
    if creature.mount is not None:
        mount = encounter[creature.mount]
        yield f"on the fallen {mount.name}" if mount.down else f"riding {mount.name}"
    if creature.altitude:
        yield f"flying at {feet(creature.altitude)}"
    if creature.this_fight.hold and (victim := encounter.find(creature.this_fight.hold.victim)):
        yield f"{creature.this_fight.hold.name} on {victim.name}"
    if rival := encounter.find(creature.this_fight.rival):
        yield f"striving with {rival.name}"
    if sheet.unit > 1:
        yield f"{harm.survivors(creature)} of {sheet.unit} stand"
    if creature.this_fight.quickness:
        yield f"Dexterity {creature.this_fight.quickness}"
    if creature.this_round.spell_spent:
        spent = creature.this_round.spell_spent
        yield "has used magic" if spent == "cast" else f"spell {spent}"
    elif until := ten_segments.casting_until(encounter.order, creature):
        yield f"casting until {until}"
    if creature.temporary_damage:
        yield f"{creature.temporary_damage:g} of its damage is temporary"
    if slung := hands.slung_shield(referee.ruleset, creature):
        yield f"no shield: {slung}"
    if unpaired := referee.ruleset.arm(creature).unpaired:
        yield f"no second weapon: {unpaired}"
    yield from filter(None, [encumbrance.in_words(referee.ruleset, creature)])
    for hooks in hooks_of(referee.ruleset):
        yield from hooks.standing(referee, encounter, creature)
    if not (creature.down or workspace.marching):
        yield from _left_in_this_round(workspace, creature)
    yield from (f"{weapon} ×{count}" for weapon, count in creature.ammo)
    for stock in (*creature.kit.items, *creature.kit.powers):
        if not (stock.spent or uses_of(referee.ruleset, creature, stock)):
            yield stock.name if (stock.left or 1) == 1 else f"{stock.name} ×{stock.left}"
    if creature.thrown:
        yield f"has thrown the {listed(dict.fromkeys(creature.thrown))}"
    if bonus := worn_save_bonus(referee.ruleset, encounter.options, creature):
        yield f"saves {signed(bonus)}"
    if resistance := referee.ruleset.sheet(creature).magic_resistance:
        yield f"magic resistance {resistance}%"
    if sheet.regeneration:
        yield f"regenerates {sheet.regeneration}"
    special = elided(sheet.special or "", LONGEST_TEXT)  # the sheet has the whole text
    yield from filter(None, [*sheet.on_hit, *special_attack(referee.ruleset, sheet), special])


def _left_of(encounter: Encounter, timer: Timer) -> str:
    parts = [
        f"{timer.uses} left" if timer.uses else "",
        "" if timer.endless else time_left(encounter, timer.rounds),
    ]
    return f" ({', '.join(filter(None, parts))})" if any(parts) else ""


def _left_in_this_round(workspace: Workspace, creature: Creature) -> Iterator[str]:
    encounter, referee = workspace.shown, workspace.session.referee
    so_far = workspace.outlook.progress if workspace.outlook else progress(referee, encounter, creature)
    if so_far.used_ft or so_far.allowed_ft:
        yield f"moved {so_far.used_ft:.0f} of {feet(so_far.allowed_ft)}"
    if encounter.order and referee.ruleset.declared(creature).attacks and not creature.this_round.spent_on:
        remaining, whole = (
            sum(map(len, count(referee, encounter, creature))) for count in (waves_left, waves)
        )
        yield f"{remaining} of {counted(whole, 'attack')} left"
