"""The folder that both installers carry: Python, the wheels, the app, the licences and the bytecode."""

from pathlib import Path

import licenses
import macho
import pe
import pruning
import runtime
import tools
import wheels
from project import PACKAGING, PYTHON, ROOT, Target


def stage(target: Target, home: Path) -> None:
    on_windows = target.system == "windows"
    library = home / ("Lib" if on_windows else f"lib/python{PYTHON}")
    site, needs = library / "site-packages", pe.libraries if on_windows else macho.libraries
    packages = runtime.fetch(target)
    print("Laying out Python and the wheels")
    runtime.lay_out(target, packages, home, needs)
    wheels.install(target, site)
    standard = tools.site_packages() / "spdx" / "data"
    versions = licenses.gather(site, packages.values(), standard)
    pruning.prune_wheels(site, needs)
    licenses.write_notice(target.system, site, versions, standard)
    print("Compiling bytecode")
    # Installers change the files' dates, so the bytecode must not depend on them.
    tools.module("compileall", "-q", "-j0", "--invalidation-mode", "unchecked-hash", "-s", home, library)


def draw_icon(output: Path) -> Path:
    tools.run(tools.python(), "-s", PACKAGING / "icon.py", ROOT / "resources" / "icon.svg", output)
    return output
