"""Conditions over facts: the `when` of a modifier."""

import operator
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from mapapp.model.errors import InputError, located
from mapapp.model.names import pick, quoted

Facts = Mapping[str, Any]
Test = Callable[[Facts], bool]
# What a fact holds: bool, float (any number), str (any text), or the words that it can be or contain.
Kind = type | Collection[str]

_Answer = TypeVar("_Answer")
_COMPARISONS = {"at_least": operator.ge, "at_most": operator.le, "above": operator.gt, "below": operator.lt}


def compile_when(spec: object, kinds: Mapping[str, Kind]) -> Test:
    """Every key must hold. A key is a fact, or `all`, `any` or `not` over more conditions."""
    if not isinstance(spec, dict):
        raise InputError('a condition is a table, such as { arc = "rear" }')
    return _every([_clause(key, wanted, kinds) for key, wanted in spec.items()])


def facts_tested(spec: Mapping[str, Any], kinds: Mapping[str, Kind]) -> Iterator[str]:
    """Yields the facts that a condition tests. The condition must already have compiled."""
    for key, wanted in spec.items():
        if key in ("not", "all", "any"):
            for part in [wanted] if key == "not" else wanted:
                yield from facts_tested(part, kinds)
        elif _is_nested(key, wanted, kinds):
            yield from facts_tested({f"{key}.{inner}": value for inner, value in wanted.items()}, kinds)
        else:
            yield pick("fact", key, kinds)


def by_facts(
    names: Iterable[str], work_out: Callable[[Facts], _Answer], most: int = 2000
) -> Callable[[Facts], _Answer]:
    """Remembers the answer for each set of values of the named facts. `work_out` is shown no other fact."""
    keys = tuple(names)
    values_in = operator.itemgetter(*keys) if keys else lambda facts: ()

    @lru_cache(most)
    def answer(values: Any) -> _Answer:
        return work_out({keys[0]: values} if len(keys) == 1 else dict(zip(keys, values, strict=True)))

    return lambda facts: answer(values_in(facts))


def _is_nested(key: str, wanted: object, kinds: Mapping[str, Kind]) -> bool:
    """TOML reads an unquoted target.size as a table within a table."""
    return isinstance(wanted, dict) and key not in kinds and any(fact.startswith(f"{key}.") for fact in kinds)


def _every(tests: list[Test]) -> Test:
    if not tests:
        return lambda facts: True
    if len(tests) == 1:
        return tests[0]
    first, rest = tests[0], _every(tests[1:])
    return lambda facts: first(facts) and rest(facts)


def _either(tests: list[Test]) -> Test:
    if len(tests) <= 1:
        return tests[0] if tests else lambda facts: False
    first, rest = tests[0], _either(tests[1:])
    return lambda facts: first(facts) or rest(facts)


def _clause(key: str, wanted: object, kinds: Mapping[str, Kind]) -> Test:
    if key == "not":
        inner = compile_when(wanted, kinds)
        return lambda facts: not inner(facts)
    if key in ("all", "any"):
        if not isinstance(wanted, list):
            raise InputError(f"{key} takes a list of conditions")
        parts = [compile_when(part, kinds) for part in wanted]
        return _every(parts) if key == "all" else _either(parts)
    if isinstance(wanted, dict) and _is_nested(key, wanted, kinds):
        return _every([_clause(f"{key}.{inner}", value, kinds) for inner, value in wanted.items()])
    fact = pick("fact", key, kinds)
    with located(fact):
        return _fact_test(fact, wanted, kinds[fact])


def _fact_test(fact: str, wanted: object, kind: Kind) -> Test:
    if isinstance(wanted, dict):
        if kind is not float:
            raise InputError("only a number can be compared")
        return _every([_comparison(fact, name, limit) for name, limit in wanted.items()])
    values = frozenset(_checked(one, kind) for one in (wanted if isinstance(wanted, list) else [wanted]))
    if kind is str:
        # Free text cannot be checked against a list, so its case must not matter.
        words = {value.casefold() for value in values}
        return lambda facts: (facts[fact] or "").casefold() in words

    def holds(facts: Facts) -> bool:
        value = facts[fact]
        return not values.isdisjoint(value) if type(value) is tuple else value in values

    return holds


def _comparison(fact: str, name: str, limit: object) -> Test:
    compare = _COMPARISONS[pick("comparison", name, _COMPARISONS)]
    number = _checked(limit, float)
    return lambda facts: bool(compare(facts[fact], number))


def _checked(value: object, kind: Kind) -> Any:
    if not isinstance(kind, type):
        return pick("value", str(value), kind)
    if type(value) is not kind and not (kind is float and type(value) is int):
        wanted = "true or false" if kind is bool else "a number" if kind is float else "text"
        raise InputError(f"{quoted(value)} should be {wanted}")
    return value
