"""Make mapapp's environment in .venv, then run the app or its checks. Standard library only.

python packaging/start.py [ARGUMENT ...]          the app, or any mapapp command
python packaging/start.py --test [ARGUMENT ...]   linter, types, import contracts and tests
python packaging/start.py --screenshots           the pictures in docs/images, made again
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)

INSTALLERS = {
    "apt-get": ["apt-get", "install", "-y", "--no-install-recommends"],
    "dnf": ["dnf", "install", "-y"],
    "pacman": ["pacman", "-S", "--needed", "--noconfirm"],
}
# Qt loads these libraries from the system. Each has its package's name under each installer above.
LIBRARIES = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
}
FONT = ("fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu")


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def has_font() -> bool:
    return any(Path("/usr/share/fonts").rglob("*.[ot]tf"))


def install_lines(installer: str, missing: list[tuple[str, str, str]]) -> list[list[str]]:
    column = list(INSTALLERS).index(installer)
    install = INSTALLERS[installer] + sorted({packages[column] for packages in missing})
    return [["apt-get", "update"], install] if installer == "apt-get" else [install]


def as_root() -> list[str] | None:
    """Returns the words that run a command as root without a password, or None if there are none."""
    if sys.platform != "win32" and os.geteuid() == 0:
        return []
    sudo = ["sudo", "-n"]
    if shutil.which("sudo") and subprocess.run([*sudo, "true"], capture_output=True).returncode == 0:
        return sudo
    return None


def get_system_libraries() -> None:
    absent = [library for library in LIBRARIES if not loads(library)]
    missing = [LIBRARIES[library] for library in absent] + ([] if has_font() else [FONT])
    if not missing:
        return
    installer = next((name for name in INSTALLERS if shutil.which(name)), None)
    if installer is None:
        print(f"Qt needs {', '.join(absent) or 'a font'} from your system's packages.", file=sys.stderr)
        return
    lines = install_lines(installer, missing)
    prefix = as_root()
    if prefix is not None:
        print("Installing the system libraries that Qt needs.", file=sys.stderr)
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        # One dead mirror fails the update and not the install, so only the last line is judged.
        results = [subprocess.run([*prefix, *line], env=quiet, stdout=sys.stderr) for line in lines]
        if results[-1].returncode == 0:
            return
    wanted = " && ".join(shlex.join(["sudo", *line]) for line in lines)
    print(f"Qt needs some system libraries. Install them with:\n\n    {wanted}\n", file=sys.stderr)


def make_environment(with_checks: bool) -> None:
    stamp = VENV / "mapapp-installed"
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    wanted = f"{recipe} dev" if with_checks else recipe
    if PYTHON.exists() and stamp.exists() and stamp.read_text().startswith(wanted):
        return
    print(f"Setting up {VENV}. This happens once and takes a minute or two.", file=sys.stderr)
    if subprocess.run([sys.executable, "-m", "venv", str(VENV)], stdout=sys.stderr).returncode:
        sys.exit("Could not make the environment. On Debian or Ubuntu: sudo apt-get install -y python3-venv")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    if subprocess.run([*install, ".[dev]" if with_checks else "."], cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("Could not install mapapp's packages. The first start needs the internet.")
    stamp.write_text(wanted)


def run_checks(pytest_arguments: list[str]) -> int:
    """The linters run beside the tests, and report after them."""
    # Where Python is told to write no bytecode, each process that a test starts would compile it all again.
    subprocess.run([str(PYTHON), "-m", "compileall", "-q", "-j0", "mapapp"], cwd=ROOT)
    linters = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"])
    tests = ["pytest", *(pytest_arguments or ["--numprocesses=auto", "--maxprocesses=4"])]

    def run(check: list[str], output: int | None = subprocess.PIPE) -> subprocess.CompletedProcess[str]:
        command = [str(SCRIPTS / check[0]), *check[1:]]
        return subprocess.run(
            command, cwd=ROOT, stdout=output, stderr=subprocess.STDOUT, text=True, errors="replace"
        )

    with ThreadPoolExecutor(1) as pool:
        linted = pool.map(run, linters)
        results = [run(tests, None), *linted]
    print("".join(one.stdout or "" for one in results), end="")
    failed = [Path(one.args[0]).name for one in results if one.returncode]
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"mapapp needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["--test"]
    if sys.platform == "linux":
        get_system_libraries()
    make_environment(with_checks=testing)
    if testing:
        return run_checks(arguments[1:])
    if arguments[:1] == ["--screenshots"]:
        return subprocess.run([str(PYTHON), str(ROOT / "docs" / "screenshots.py"), *arguments[1:]]).returncode
    return subprocess.run([str(PYTHON), "-m", "mapapp", *arguments]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
