"""The table in motion and at rest, with 30 tokens and 5 zones. Run it: python tests/benchmarks/motion.py"""

import time

import bench
from bench import private_folders, spread, windows

from mapapp.formats.games.games import Opened
from mapapp.play.combat.attacking import Attack
from mapapp.play.engine.context import Insist
from mapapp.play.engine.questions import Roll
from mapapp.play.magic.casting import Cast
from tests.fights import fight, foe, hero, table, wall
from tests.zones import Lay, zone

FRAME, FRAMES, REST_SECONDS = 1 / 60, 120, 6
MAGE, ARCHERS = 1, range(2, 7)
ZONES = (
    zone("wall", (60, 12), 40, "line", 180, look="fire"),
    zone("fog", (140, 72), 15, look="fog"),
    zone("gas", (30, 75), 20, "square", look="gas"),
    zone("blades", (140, 22), 10, look="blades"),
    zone("web", (30, 22), 20, "square", look="web"),
)


def hall(light):
    """A hall that fills a TV of 40 inches at true scale. In the dark, four flames light it."""
    party = [
        hero(f"Hero {n}", [47.5, 32.5 + 5 * n], class_="fighter", level=9, hp=900, weapons=["long bow"])
        for n in range(6)
    ]
    orcs = [foe(f"Orc {n}", [82.5 + 5 * (n % 6), 37.5 + 5 * (n // 6)], hp=900) for n in range(24)]
    lamps = [table("light", at=at, radius=40) for at in ([35, 45], [90, 45], [140, 22], [140, 72])]
    room = wall([2, 2], [168, 2], [168, 93], [2, 93], [2, 2])
    session = fight(f"[map]\nwidth = 170\nheight = 95\nlight = '{light}'", room, *party, *orcs, *lamps)
    session.do(Lay(ZONES))
    return session


def frames(dm, commands):
    """The processor time of each frame in which something moves, with time stepped by a sixtieth."""
    from PySide6.QtCore import QCoreApplication

    for command in commands:
        dm.window.workspace.do(Insist(command))
        while dm.window.workspace.session.question:
            dm.window.workspace.answer(None, True)
    QCoreApplication.processEvents()
    player, times = dm.window.table.window.player, []
    while len(times) < FRAMES and player.rest < 2 * FRAME:
        started = time.process_time()
        player.step(FRAME)
        QCoreApplication.processEvents()
        times.append((time.process_time() - started) * 1000)
    player.step(60)
    return times


def share_of_a_core():
    """The whole process's share, with the real clock running."""
    from PySide6.QtCore import QEventLoop, QTimer

    for seconds in (2, REST_SECONDS):  # the first run fills the caches
        loop, started, spent = QEventLoop(), time.perf_counter(), time.process_time()
        QTimer.singleShot(seconds * 1000, loop.quit)
        loop.exec()
    return f"{(time.process_time() - spent) / (time.perf_counter() - started):.1%}"


def measure(name, size, light):
    with windows(Opened(hall(light)), size) as dm:
        feed, effects = dm.window.table.feed, dm.window.workspace.session.ruleset.book.effects
        feed.frame(at=(85, 47.5), fit=False)
        still = share_of_a_core()
        volley = frames(dm, [Attack(key, key + 12, roll=Roll(19), damage=Roll(3)) for key in ARCHERS])
        fireball = frames(dm, [Cast(MAGE, effects["fireball"], (95, 45))])
        breath = frames(dm, [Cast(MAGE, effects["fire breath"], (95, 45))])
        dm.window.table.window.hide()
        bench.row(name, *map(spread, (volley, fireball, breath)), still, share_of_a_core())


def main():
    columns = "Five arrows", "A fireball", "A dragon's breath", "At rest", "Hidden"
    bench.heading("Processor time: a frame's median / 95th percentile, or the share of a core", *columns)
    bench.row("Goal at 1080p", *["16.7 ms"] * 3, "5%", "")
    measure("1080p, lit", (1920, 1080), "bright")
    measure("1080p, by four flames", (1920, 1080), "dark")
    measure("4K, by four flames", (3840, 2160), "dark")


if __name__ == "__main__":
    with private_folders():
        main()
