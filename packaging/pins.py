"""The pinned versions in versions/: one name==version a line."""

import re
from collections.abc import Iterable, Mapping

from project import PACKAGING, BuildError

FOLDER = PACKAGING / "versions"


def read(*lists: str) -> dict[str, str]:
    return parse("\n".join((FOLDER / f"{name}.txt").read_text(encoding="utf-8") for name in lists))


def parse(text: str) -> dict[str, str]:
    pinned = {}
    for line in map(str.strip, text.splitlines()):
        if match := re.fullmatch(r"([\w.-]+)==([\w.]+)", line):
            pinned[match[1]] = match[2]
        elif line and not line.startswith("#"):
            raise BuildError(f"packaging/versions: {line!r} should be name==version")
    return pinned


def specs(pinned: Mapping[str, str]) -> list[str]:
    return [f"{name}=={version}" for name, version in pinned.items()]


def name_of(requirement: str) -> str:
    """Returns a requirement's name in the spelling that PyPI compares by."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement.strip())[0]).lower()


def require(requirements: Iterable[str], pinned: Mapping[str, str]) -> None:
    if loose := sorted(set(map(name_of, requirements)) - set(map(name_of, pinned))):
        raise BuildError(f"no pin for {', '.join(loose)}: add name==version to packaging/versions/wheels.txt")
