"""From starting the process to its first painted window. Run it: python tests/benchmarks/launch.py"""

import os
import statistics
import subprocess
import sys
import time

from bench import ROOT, heading, private_folders, row

RUNS, GOAL_S, GOAL_TIMES = 5, 0.6, 1.5
# In place of the event loop: run it until the window is painted, say so, and leave.
UNTIL_PAINTED = """
def until_painted(window):
    import os
    from PySide6.QtCore import QCoreApplication, QEvent, QObject

    class Watcher(QObject):
        painting = False

        def eventFilter(self, watched, event):
            self.painting |= event.type() == QEvent.Type.Paint
            return False

    window.installEventFilter(watcher := Watcher())
    while not watcher.painting:
        QCoreApplication.processEvents()
    print("painted", flush=True)
    os._exit(0)
"""
BARE = """
import shapely
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow

app, window = QApplication([]), QMainWindow()
window.setCentralWidget(QLabel(shapely.Point(0, 0).wkt))
window.showMaximized()
until_painted(window)
"""
APP = """
from mapapp import cli
from mapapp.ui import launch

launch.run = lambda *arguments: until_painted(launch.launched(*arguments))
cli.main()
"""


def seconds(code, *words):
    started = time.perf_counter()
    command = [sys.executable, "-c", UNTIL_PAINTED + code, *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=ROOT) as child:
        assert child.stdout.readline().strip() == b"painted", child.communicate()
        return time.perf_counter() - started


def main():
    from mapapp.formats.io.folders import DEMO

    launches = {"bare": (BARE,), "the start page": (APP,), "the demo": (APP, DEMO)}
    # They take turns, so that other work slows each alike. The first round compiles the bytecode.
    rounds = [[seconds(*launch) for launch in launches.values()] for _ in range(RUNS + 1)][1:]
    bare, *ours = (statistics.median(times) for times in zip(*rounds, strict=True))
    heading("Launch to the first painted window", "Median", "Times the bare window", "Goal")
    row("A bare Qt and shapely window", f"{bare:.2f} s", "", "")
    for name, taken in zip(list(launches)[1:], ours, strict=True):
        row(f"mapapp on {name}", f"{taken:.2f} s", f"{taken / bare:.1f}", f"{GOAL_S} s, {GOAL_TIMES} times")


if __name__ == "__main__":
    with private_folders() as folder:
        if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        main()
