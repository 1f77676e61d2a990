"""What is built, for which system, and where."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
PYTHON = "3.12"
OLDEST_MACOS = "12.0"


class BuildError(Exception):
    """The message of a BuildError is printed for whoever runs the build."""


@dataclass(frozen=True)
class Target:
    system: str
    arch: str
    conda: str
    wheels: str
    compiler: str

    @property
    def work(self) -> Path:
        """Each build empties this folder."""
        return BUILD / f"{self.system}-{self.arch}"


TARGETS = (
    Target("windows", "x86_64", "win-64", "x86_64-pc-windows-msvc", "x86_64-windows-gnu"),
    Target("macos", "arm64", "osx-arm64", "aarch64-apple-darwin", f"aarch64-macos.{OLDEST_MACOS}"),
    Target("macos", "x86_64", "osx-64", "x86_64-apple-darwin", f"x86_64-macos.{OLDEST_MACOS}"),
)


def find_target(system: str, arch: str | None) -> Target:
    for target in TARGETS:
        if target.system == system and arch in (None, target.arch):
            return target
    raise BuildError(f"there is no {arch} build for {system}")


def version() -> str:
    source = (ROOT / "mapapp" / "__init__.py").read_text(encoding="utf-8")
    return str(tomllib.loads(source[source.index("__version__") :].splitlines()[0])["__version__"])


def numbers(version: str, count: int) -> list[str]:
    """Makes `count` plain numbers of a version, as both systems require: 1.2rc1 gives 1, 2, 0."""
    release = re.split(r"[^\d.]", version)[0].strip(".")
    return [*release.split("."), *["0"] * count][:count]


def dependencies() -> list[str]:
    return list(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
