"""Every benchmark in this folder, as Markdown. Run it: python tests/benchmarks/run.py [NAME ...]"""

import os
import platform
import subprocess
import sys
import time
from pathlib import Path

from bench import ROOT


def main(names):
    scripts = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.py"))}
    del scripts["bench"], scripts["run"]
    if unknown := [name for name in names if name not in scripts]:
        sys.exit(f"No benchmark is named {unknown[0]}. There are: {', '.join(scripts)}.")
    print(f"# mapapp on {os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}")
    # This checkout is measured, whichever one is installed.
    paths = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    started, failed = time.perf_counter(), []
    for name in names or scripts:
        print(f"\n## {name}\n", flush=True)
        if subprocess.run([sys.executable, scripts[name]], env=os.environ | {"PYTHONPATH": paths}).returncode:
            failed.append(name)
    print(f"\nThis took {time.perf_counter() - started:.0f} s.")
    if failed:
        sys.exit(f"These failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
