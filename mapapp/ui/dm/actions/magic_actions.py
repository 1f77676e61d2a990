"""The actions that cast, throw and turn."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QWidget

from mapapp.formats.creatures.spell_text import read_spell
from mapapp.model.area import Shape
from mapapp.play.magic.casting import Cast, Invent
from mapapp.play.magic.contests import Contest
from mapapp.play.magic.turning_undead import TurnUndead
from mapapp.play.magic.using import declared_use
from mapapp.ui.dm.actions.harm_actions import THREATS
from mapapp.ui.dm.actions.magic.kit_actions import KitActions
from mapapp.ui.dm.actions.magic.wielding import Wielder
from mapapp.ui.dm.core.menus import Act, Listing
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.widgets.form import Field, Form, Values

_NONE = "none"
_ONE_TARGET = "one target"


def declared_magic(workspace: Workspace) -> Cast | None:
    actor = workspace.actor
    return declared_use(workspace.session.ruleset, workspace.encounter, actor) if actor else None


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
        "cast", "Magic", "Aim the declared spell", cast_declared, ("X",), lambda: declared_magic(workspace)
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
    yield Act(
        "invent",
        "Magic",
        "Write a spell or a breath…",
        partial(_write_spell, parent, workspace),
        starts_group=True,
    )


def _write_spell(parent: QWidget, workspace: Workspace) -> None:
    book = workspace.session.ruleset.book
    kinds = {kind.label: key for key, kind in book.save_kinds.items()}
    fields = [
        Field("name", "Name"),
        Field("level", "Spell level", empty="0"),
        Field("time", "Casting time", empty="0"),
        Field("time_rounds", "or in rounds", empty="0"),
        Field("shape", "Area", choices=[_ONE_TARGET, *get_args(Shape)]),
        Field("size", "Radius or length, ft"),
        Field("width", "Width, ft", empty="5"),
        Field("range", "Range, ft", empty="any"),
        Field("damage", "Damage", empty="6d6"),
        Field("type", "Type", empty="fire"),
        Field("heal", "Healing", empty="none"),
        Field("touch", "By touch", tick=True),
        Field("save", "Save against", 2, choices=[_NONE, *kinds]),
        Field("threat", "It is", 2, choices=list(THREATS)),
        Field("conditions", "Condition", choices=[_NONE, *book.conditions]),
        Field("rounds", "For rounds", empty="1d4+1"),
        Field("half", "A save halves", tick=True),
        Field("spell", "It is magic", tick=True),
        Field("remote", "A line or cone starts where it is aimed", 2, tick=True),
        Field("shared", "Each die may have its own target", 2, tick=True),
    ]

    def take(typed: Values) -> None:
        table: dict[str, object] = {
            key: text for key, text in typed.items() if text not in ("", _NONE, _ONE_TARGET)
        }
        table |= {
            "spell": bool(typed["spell"]),
            "tags": [*THREATS[typed["threat"]], *(["magic"] if typed["spell"] else [])],
        }
        table |= {"save": kinds[typed["save"]]} if "save" in table else {}
        table |= {"delivery": "touch"} if table.pop("touch", None) else {}
        del table["threat"]
        workspace.do(Invent(read_spell(workspace.session.ruleset, table)))

    Form(parent, "A spell of your own", {"": fields}, take, {"spell": "yes", "half": "yes"}, 4).ask()
