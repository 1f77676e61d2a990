"""Finding, fetching and running the build's tools. What is fetched stays in build/."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import pins
from project import BUILD, OLDEST_MACOS, ROOT, BuildError

_SOURCES = {
    "micromamba": "conda-forge's package manager, a single program",
    "makensis": "NSIS 3.08 or later, the package nsis",
    "wine": "the packages wine and wine64",
    "wineserver": "the packages wine and wine64",
    "xvfb-run": "the package xvfb",
    "xauth": "the package xauth",
    "osslsigncode": "the package osslsigncode",
    "codesign": "xcode-select --install",
    "xcrun": "xcode-select --install",
}


def need(*programs: str) -> None:
    if absent := [f"{name} ({_SOURCES[name]})" for name in programs if not shutil.which(name)]:
        raise BuildError("install these and put them on PATH:\n  " + "\n  ".join(absent))


def run(*words: str | Path, env: Mapping[str, str] | None = None, timeout: float = 3600) -> str:
    """Returns a command's output. A failure never shows the arguments, which can hold a password."""
    name = Path(words[0]).name
    inherited = {key: value for key, value in os.environ.items() if key not in ("PYTHONPATH", "PYTHONHOME")}
    try:
        done = subprocess.run(
            words,
            cwd=ROOT,
            env={**inherited, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
        )
    except subprocess.TimeoutExpired:
        raise BuildError(f"{name} did not finish in {timeout:.0f} s") from None
    if done.returncode:
        raise BuildError(f"{name} failed with code {done.returncode}:\n{done.stdout}{done.stderr}".rstrip())
    return done.stdout


def conda(name: str, specs: list[str], platform: str | None = None) -> Path:
    """Makes an environment, kept until its pins change. With a `platform`, it gets no dependencies."""
    prefix, packages = BUILD / "environments" / name, BUILD / "conda"
    stamp, recipe = prefix / "pinned", "\n".join([str(ROOT), *specs])
    if not (packages.is_dir() and stamp.exists() and stamp.read_text("utf-8") == recipe):
        print(f"Fetching {', '.join(specs)}")
        shutil.rmtree(prefix, ignore_errors=True)
        create = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
        foreign = ["--platform", platform, "--no-deps"] if platform else []
        env = {"MAMBA_ROOT_PREFIX": str(packages), "CONDA_PKGS_DIRS": str(packages / "pkgs")}
        if platform and platform.startswith("osx"):
            env["CONDA_OVERRIDE_OSX"] = OLDEST_MACOS
        run("micromamba", *create, "--prefix", prefix, *foreign, *specs, env=env)
        stamp.write_text(recipe, "utf-8")
    return prefix


def conda_tool(name: str, platform: str | None = None) -> Path:
    return conda(name, [f"{name}=={pins.read('tools-conda')[name]}"], platform)


@cache
def python() -> Path:
    """Returns a Python for this machine that has the wheels of versions/tools.txt."""
    prefix = conda_tool("python")
    program = prefix / ("python.exe" if sys.platform == "win32" else "bin/python")
    stamp, specs = prefix / "pinned-wheels", pins.specs(pins.read("tools"))
    if not stamp.exists() or stamp.read_text().split() != specs:
        print(f"Fetching {', '.join(specs)}")
        run(program, "-s", "-m", "pip", "install", "--quiet", "--no-compile", *specs)
        stamp.write_text("\n".join(specs))
    return program


def module(name: str, *words: str | Path, env: Mapping[str, str] | None = None) -> str:
    return run(python(), "-s", "-P", "-m", name, *words, env=env)


def site_packages() -> Path:
    script = "import sysconfig; print(sysconfig.get_path('purelib'))"
    return Path(run(python(), "-X", "utf8", "-c", script).strip())
