"""The steps that wait in a saved game. Each kind is found by its tag, wherever in `play` it is defined."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from mapapp import play
from mapapp.formats.io import documents
from mapapp.formats.io.complaints import fault_at
from mapapp.play.engine.context import Step


@cache
def step_kinds() -> Mapping[str, type[Step]]:
    for module in pkgutil.walk_packages(play.__path__, f"{play.__name__}."):
        importlib.import_module(module.name)
    return {str(kind.__struct_config__.tag): kind for kind in descendants(Step) if not kind.__subclasses__()}


def descendants(kind: type[Step]) -> Iterator[type[Step]]:
    for child in kind.__subclasses__():
        yield child
        yield from descendants(child)


def read_agenda(items: Sequence[Any]) -> tuple[Step, ...]:
    steps = []
    for number, item in enumerate(items):
        trail = ("agenda", number)
        tag = item.get("step") if isinstance(item, dict) else None
        if not isinstance(tag, str) or tag not in step_kinds():
            raise fault_at(trail, 'its "step" is missing or unknown')
        steps.append(documents.loaded(step_kinds()[tag], item, within=trail))
    return tuple(steps)
