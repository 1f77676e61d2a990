"""What must change in one record to make another. A save's undo history is a list of these."""

from typing import Any

from msgspec.structs import asdict

from mapapp.model.records import Record, field


class Difference(Record, omit_defaults=True):
    """The changes to a record's fields or to a tuple's items. In a tuple, the keys are indexes."""

    # A tuple that gains, loses or reorders items is first made of these runs of the old one's, each a start
    # and a stop. None holds the place of an item that is then set.
    runs: tuple[tuple[int, int] | None, ...] | None = None
    set: dict[str, Any] = field(default_factory=dict)
    inside: dict[str, "Difference"] = field(default_factory=dict)


def difference(old: Any, new: Any) -> Difference | None:
    """Compares two records of one class, or two tuples. A part that is the same object is not looked into."""
    if old is new:
        return None
    runs = None
    if isinstance(new, Record):
        pairs = [(name, getattr(old, name), getattr(new, name)) for name in new.__struct_fields__]
    elif len(old) == len(new):
        pairs = [
            (str(n), was, now) for n, (was, now) in enumerate(zip(old, new, strict=True)) if was is not now
        ]
    else:
        runs, pairs = _runs(old, new)
    found = Difference(runs)
    for key, was, now in pairs:
        if was is now:
            continue
        if type(was) is type(now) and _has_parts(now):
            if inner := difference(was, now):
                found.inside[key] = inner
        elif was != now:
            found.set[key] = now
    return found if runs is not None or found.set or found.inside else None


def patched(old: Any, change: Difference) -> Any:
    """Applies the change, giving a dict or a list to be converted. Unchanged parts are the old objects."""
    if isinstance(old, Record):
        inside = {key: patched(getattr(old, key), inner) for key, inner in change.inside.items()}
        return asdict(old) | change.set | inside
    runs = [(0, len(old))] if change.runs is None else change.runs
    items = [item for run in runs for item in (old[run[0] : run[1]] if run else [None])]
    for index, item in change.set.items():
        items[int(index)] = item
    for index, inner in change.inside.items():
        items[int(index)] = patched(items[int(index)], inner)
    return items


def _has_parts(value: object) -> bool:
    """A point, or any other pair of plain values, is shorter written whole."""
    if isinstance(value, tuple):
        return len(value) > 2 or any(isinstance(item, Record) for item in value)
    return isinstance(value, Record)


def _runs(old: tuple[Any, ...], new: tuple[Any, ...]) -> tuple[Any, list[tuple[str, Any, Any]]]:
    """Gives the runs of the old tuple that the new one keeps, and the items that it adds."""
    try:
        indexes = list(map({item: n for n, item in enumerate(old)}.get, new))
    except TypeError:  # a place cannot be hashed
        indexes = list(map({id(item): n for n, item in enumerate(old)}.get, map(id, new)))
    runs: list[tuple[int, int] | None] = []
    for index in indexes:
        if index is not None and runs and runs[-1] and runs[-1][1] == index:
            runs[-1] = runs[-1][0], index + 1
        else:
            runs.append(None if index is None else (index, index + 1))
    return tuple(runs), [(str(n), None, new[n]) for n, index in enumerate(indexes) if index is None]
