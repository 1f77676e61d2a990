"""The actions that cast, throw and turn."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from mapapp.model.creatures.creature import Creature
from mapapp.play.creatures.allowances import has_magic
from mapapp.play.magic.casting import Cast
from mapapp.play.magic.contests import Contest
from mapapp.play.magic.turning_undead import TurnUndead
from mapapp.play.magic.using import declared_use
from mapapp.ui.dm.actions.magic.kit_actions import KitActions
from mapapp.ui.dm.actions.magic.wielding import Wielder
from mapapp.ui.dm.core.menus import Act, Listing
from mapapp.ui.dm.core.workspace import Workspace


def declared_magic(workspace: Workspace) -> Cast | None:
    actor = workspace.actor
    return declared_use(workspace.session.ruleset, workspace.encounter, actor) if actor else None


def due_caster(workspace: Workspace) -> Creature | None:
    """One who is up with the selection and whose declared magic is due, since a side's turn would hide it."""
    encounter, chosen, acting = workspace.encounter, workspace.selection, workspace.acting
    if encounter.order is None or not any(key in acting for key in chosen):
        return None
    up = sorted(encounter.each(acting), key=lambda one: one.id not in chosen)
    referee, slot = workspace.session.referee, encounter.order.slot
    return next((one for one in up if one.this_fight.spell and has_magic(referee, one, slot)), None)


def can_turn(workspace: Workspace) -> bool:
    char_class = workspace.session.ruleset.char_class(workspace.actor) if workspace.actor else None
    return char_class is not None and char_class.turns is not None


def magic_acts(
    parent: QWidget, workspace: Workspace, aim: Callable[[Cast | str], None]
) -> Iterator[Act | Listing]:
    ruleset, wielder = workspace.session.ruleset, Wielder(workspace, aim)

    def one() -> object:
        return workspace.actor

    def cast_declared() -> None:
        own = declared_magic(workspace) and not workspace.selected[0].this_round.spell_spent
        if not own and (caster := due_caster(workspace)):
            workspace.select([caster.id])
        if use := declared_magic(workspace):
            wielder.set_off(use)

    def rivals() -> tuple[int, ...]:
        other = workspace.actor and (workspace.actor.this_fight.rival or workspace.target)
        return (*workspace.selection, other) if other else workspace.selection

    def contest() -> str:
        return (
            "End the contest"
            if workspace.actor and workspace.actor.this_fight.rival
            else "Strive with the target for control"
        )

    def turn() -> None:
        workspace.do(TurnUndead(workspace.selection[0]), tell=True)

    yield Act(
        "cast",
        "Magic",
        "Aim the declared spell",
        cast_declared,
        ("X",),
        lambda: declared_magic(workspace) or due_caster(workspace),
    )
    yield from KitActions(parent, workspace, wielder).acts()
    for name, weapon in ruleset.book.weapons.items():
        if weapon.direct:
            yield Act(f"throw-{name}", "Magic/Throw", name.capitalize(), partial(aim, name), (), one)
    yield Act("undead", "Magic", "Turn undead", turn, ("U",), partial(can_turn, workspace))
    if ruleset.book.magic.contest:
        yield Act(
            "contest",
            "Magic",
            contest,
            lambda: workspace.do(Contest(rivals()[0], rivals()[1]), tell=True),
            (),
            lambda: len(rivals()) == 2,
        )
