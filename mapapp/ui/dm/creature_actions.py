"""The actions that work on the selection."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from mapapp.model.creature import Creature
from mapapp.model.space import size_rank
from mapapp.play.bystanders import SetAside
from mapapp.play.clock import Kindle
from mapapp.play.duplicating import Duplicate
from mapapp.play.facing import Face
from mapapp.play.riding import Dismount, Fly, Mount, can_walk_to
from mapapp.play.roster import Hide, Remove, SetCondition, Wield
from mapapp.play.units import FormUnit
from mapapp.play.walking import Drag
from mapapp.ui.dm.desk import Desk
from mapapp.ui.dm.key_sets import COMPASS
from mapapp.ui.dm.menus import Act
from mapapp.ui.dm.select_tool import stepped

_DECLARATION_KEYS = {"charge": "C", "set": "S", "parry": "P", "withdraw": "B"}
_MOUNTING_FT = 20.0


def creature_acts(desk: Desk, edit: Callable[[], None]) -> Iterator[Act]:
    book = desk.session.ruleset.book

    def some() -> bool:
        return bool(desk.selection)

    def one() -> bool:
        return desk.actor is not None

    def hidden() -> bool:
        return some() and all(creature.hidden for creature in desk.selected)

    def aside() -> bool:
        return some() and all(creature.aside for creature in desk.selected)

    def leave_out() -> None:
        desk.do(SetAside(desk.selection, not aside()), tell=True)

    def has(condition: str) -> bool:
        return some() and all(condition in creature.conditions for creature in desk.selected)

    def flip(condition: str) -> None:
        desk.do(SetCondition(desk.selection, condition, not has(condition)))

    def mounting() -> str:
        mount = _nearest_mount(desk)
        return (
            "Dismount"
            if desk.actor and desk.actor.mount is not None
            else f"Mount {mount.name}"
            if mount
            else "Mount"
        )

    def can_mount() -> bool:
        return desk.actor is not None and (desk.actor.mount is not None or _nearest_mount(desk) is not None)

    menu = "Creature"
    yield Act("sheet", menu, "Edit the sheet…", edit, ("F2",), one)
    yield Act("weapon", menu, "Next weapon", partial(_next_weapon, desk), ("W",), one)
    for key, action in desk.session.ruleset.offered_actions(desk.encounter).items():
        keys = (_DECLARATION_KEYS[key],) if key in _DECLARATION_KEYS else ()
        declare, declared = partial(desk.declare, key), partial(desk.has_declared, key)
        yield Act(f"declare-{key}", f"{menu}/Declare", action.label, declare, keys, some, declared)
    for key in sorted(book.conditions):
        yield Act(
            f"condition-{key}",
            f"{menu}/Condition",
            key.capitalize(),
            partial(flip, key),
            (),
            some,
            partial(has, key),
        )
    yield Act("turn-left", f"{menu}/Move", "Turn left", partial(turn, desk, -1), ("Q",), some)
    yield Act("turn-right", f"{menu}/Move", "Turn right", partial(turn, desk, 1), ("E",), some)
    for name, key, heading in COMPASS:
        yield Act(f"step-{name}", f"{menu}/Move", f"Step {name}", partial(_step, desk, heading), (key,), some)
    yield Act(
        "climb", f"{menu}/Move", "Fly up 5 ft", lambda: desk.do(Fly(desk.selection, 5)), ("PgUp",), some
    )
    yield Act(
        "descend",
        f"{menu}/Move",
        "Fly down 5 ft",
        lambda: desk.do(Fly(desk.selection, -5)),
        ("PgDown",),
        some,
    )
    for lamp in [*book.lights, None]:
        kindle = partial(lambda lamp: desk.do(Kindle(desk.selection, lamp)), lamp)
        yield Act(
            f"lamp-{lamp}", f"{menu}/Light", f"Light a {lamp}" if lamp else "Put it out", kindle, (), some
        )
    yield Act("mount", menu, mounting, partial(_mount, desk), ("M",), can_mount)
    yield Act(
        "hide",
        menu,
        "Hidden from the players",
        lambda: desk.do(Hide(desk.selection, not hidden())),
        ("H",),
        some,
        hidden,
    )
    yield Act("aside", menu, "Left out of the fight", leave_out, (), some, aside)
    if desk.session.ruleset.uses("unit"):
        yield Act(
            "unit",
            menu,
            "Form a unit",
            lambda: desk.do(FormUnit(desk.selection), tell=True),
            (),
            lambda: len(desk.selection) > 1,
        )
    yield Act("copy", menu, "Duplicate", partial(_duplicate, desk), ("Ctrl+D",), one, starts_group=True)
    yield Act("remove", menu, "Remove", lambda: desk.do(Remove(desk.selection)), ("Del", "Backspace"), some)


def turn(desk: Desk, steps: int) -> None:
    cells = desk.encounter.scene.grid
    desk.do(Face(tuple((creature.id, stepped(cells, creature.facing, steps)) for creature in desk.selected)))


def next_creature(desk: Desk, step: int) -> Creature | None:
    standing = [creature for creature in desk.roster if creature.id in desk.acting] or desk.roster
    place = next((n for n, c in enumerate(standing) if (c.id,) == desk.selection), -1 if step > 0 else 0)
    return standing[(place + step) % len(standing)] if standing else None


def next_target(desk: Desk) -> None:
    rulings = desk.outlook.rulings.values() if desk.outlook else ()
    foes = [
        one.target.id for one in sorted(rulings, key=lambda one: (not one.possible, one.situation.missile_ft))
    ]
    if foes:
        desk.aim(foes[(foes.index(desk.ruling.target.id) + 1) % len(foes)] if desk.ruling else foes[0])


def _next_weapon(desk: Desk) -> None:
    if actor := desk.actor:
        desk.do(Wield(actor.id, (actor.in_hand + 1) % len(desk.session.ruleset.of(actor).arms)))


def _step(desk: Desk, heading: float) -> None:
    move = Drag(desk.session.referee, desk.encounter, desk.selection).step(heading)
    if move.points:
        desk.do(move)
    elif move.stopped_by:
        desk.told.emit(f"A {move.stopped_by} is in the way.", False)


def _nearest_mount(desk: Desk) -> Creature | None:
    rider = desk.actor
    if rider is None or desk.encounter.riders(rider):
        return None
    mounts = [
        other
        for other in desk.encounter.creatures
        if not other.is_foe_of(rider) and not other.down and other.mount is None
        if size_rank(other.sheet.size) > size_rank(rider.sheet.size)
        and math.dist(other.at, rider.at) <= _MOUNTING_FT
        and can_walk_to(desk.session.referee, desk.encounter, rider, other)
    ]
    return min(mounts, key=lambda mount: math.dist(mount.at, rider.at), default=None)


def _mount(desk: Desk) -> None:
    if desk.actor and desk.actor.mount is not None:
        desk.do(Dismount(desk.actor.id))
    elif desk.actor and (mount := _nearest_mount(desk)):
        desk.do(Mount(desk.actor.id, mount.id))


def _duplicate(desk: Desk) -> None:
    if desk.actor and desk.do(Duplicate(desk.actor.id)):
        desk.select([desk.encounter.creatures[-1].id])
