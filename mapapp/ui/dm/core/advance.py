"""What Space does: it rolls initiative, calls whoever is next, or ends the fight."""

from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.play.creatures.allowances import has_magic
from mapapp.play.effects.recovery import EndFight
from mapapp.play.engine.context import Entry
from mapapp.play.round.rounds import Next
from mapapp.ui.dm.core.workspace import Workspace


def is_won(encounter: Encounter) -> bool:
    """Whether only one side is left in the fight under way, and nobody is bleeding to death."""
    present = [one for one in encounter.creatures if not one.absent]
    standing = {one.side for one in present if not one.down}
    over = len(standing) < 2 <= len({one.side for one in present if not one.beaten_earlier})
    return over and encounter.round > 0 and all(one.status != "dying" for one in present)


def next_step(workspace: Workspace) -> str:
    """The caption for what `go_on` would do."""
    if workspace.encounter.order:
        return "Next to act" if workspace.turns.to_come else "End the round"
    return "End the fight" if is_won(workspace.encounter) else "Roll initiative"


def go_on(workspace: Workspace, typed: bool = False) -> None:
    if workspace.session.question:
        workspace.told.emit("A roll is waiting at the right. Make it, or drop it, to go on.", False)
    elif is_won(workspace.encounter) and not (workspace.encounter.order or typed):
        workspace.do(EndFight(), tell=True)
    else:
        missed = [
            Entry(f"{one.name} has not cast {one.this_fight.spell}.")
            for one in _last_chance_to_cast(workspace)
        ]
        workspace.do(Next(), False if typed else None)
        news = [
            entry for entry in workspace.session.news if entry.warning or workspace.encounter.order is None
        ]
        workspace.tell([*missed, *news])


def _last_chance_to_cast(workspace: Workspace) -> list[Creature]:
    referee, encounter = workspace.session.referee, workspace.encounter
    later = {one.id for who in workspace.turns.to_come.values() for one in who}
    return [
        one
        for one in (encounter[key] for key in workspace.acting if key not in later)
        if encounter.order and has_magic(referee, one, encounter.order.slot)
        if (spell := referee.ruleset.declared_spell(encounter, one)) and not spell.time_rounds
    ]
