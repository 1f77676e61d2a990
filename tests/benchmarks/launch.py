"""From starting the process to its first painted window. Run it: python tests/benchmarks/launch.py [OTHER]

OTHER is another checkout, to be measured in turns with this one.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from bench import ROOT, heading, private_folders, row

RUNS = 7
# The real command runs until a widget of the class that is named has been painted, says so, and leaves.
WATCH = """
import os, sys, time
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow, QWidget

def leave():
    print(time.process_time(), flush=True)
    os._exit(0)

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, leave)
        return False

def show(window, show=QMainWindow.show, awaited=sys.argv.pop(1)):
    found = (one for one in window.findChildren(QWidget) if type(one).__name__ == awaited)
    if widget := next(found, None):
        widget.installEventFilter(Watcher(widget))
    show(window)

QMainWindow.show = show
"""
BARE = """
import shapely

app, window = QApplication([]), QMainWindow()
window.setCentralWidget(QLabel(shapely.Point(0, 0).wkt))
window.resize(window.screen().availableSize())
window.show()
app.exec()
"""
APP = """
from mapapp import cli

cli.main()
"""
WHOLE = """
from mapapp.ui import launch

launch.launched(None, None)
leave()
"""


def seconds(root, code, *words):
    """The time that passes, and the processor's time, which other programs barely change."""
    started = time.perf_counter()
    command = [sys.executable, "-c", WATCH + code, *words]
    env = os.environ | {"PYTHONPATH": str(root), "OPENBLAS_NUM_THREADS": "1"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=root, env=env
    ) as child:
        said = child.stdout.readline()
        assert said, child.communicate()
        return time.perf_counter() - started, float(said)


def main(roots):
    launches = {"A bare Qt and shapely window": ("", ROOT, BARE, "QLabel")}
    for root in roots:
        demo, of = root / "resources" / "demos" / "gatehouse.toml", f" of {root.name}" * (root != ROOT)
        launches[f"The start page{of}, painted"] = "1.5 times", root, APP, "StartPage"
        launches[f"The whole window{of}, behind that page"] = "", root, WHOLE, ""
        launches[f"The demo{of}, painted and ready"] = "3 times", root, APP, "MapView", demo
    # They take turns, so that other work slows each alike. The first round compiles the bytecode.
    rounds = [[seconds(*launch[1:]) for launch in launches.values()] for _ in range(RUNS + 1)][1:]
    medians = [list(map(statistics.median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]
    heading("From launch to", "Time", "Processor time", "Goal")
    for (name, (goal, *_)), times in zip(launches.items(), medians, strict=True):
        beside_bare = zip(times, medians[0], strict=True)
        row(name, *(f"{ours:.2f} s, {ours / bare:.1f} times" for ours, bare in beside_bare), goal)


if __name__ == "__main__":
    with private_folders() as folder:
        if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        main([ROOT, *(Path(word).resolve() for word in sys.argv[1:])])
