"""Plays a game, kills it at a random moment, and checks what is left. test_autosaves.py runs this.

Each victim is a fork of this process, since starting Python 200 times would take minutes.
"""

import os
import random
import signal
import sys
import time
from pathlib import Path

import platformdirs

from mapapp.formats.games import autosaver, autosaves, games
from mapapp.formats.games.autosaves import About
from mapapp.formats.games.save_writing import snapshot
from mapapp.formats.io import folders
from mapapp.model.encounter import replace_here
from mapapp.model.records import replace
from mapapp.play.combat.attacking import Attack
from mapapp.play.movement.moving import Move
from mapapp.play.round.rounds import Next
from mapapp.play.session import Session

COMMANDS = 60


def played():
    """The game after each command, some of which leave a roll waiting."""
    chance, first = random.Random(1), games.open_game(folders.DEMO, seed=1).session
    scene = replace(first.encounter.scene, picture=chance.randbytes(200_000))
    session, moments = (
        Session(first.ruleset, replace(first.state, encounter=replace_here(first.encounter, scene=scene))),
        [],
    )
    while len(moments) < COMMANDS:
        one, other = (creature.id for creature in chance.sample(session.encounter.creatures, 2))
        step = (chance.randrange(6, 16) * 5 + 2.5, chance.randrange(2, 11) * 5 + 2.5)
        if session.question:
            session.answer()
        else:
            session.do(chance.choice([Move((one,), (step,)), Attack(one, other, forced=True), Next()]))
        moment = Session(session.ruleset, session.state, tuple(session.log))
        if not moments or moment.log != moments[-1].log:
            moments.append(moment)
    return moments


def victim(moments, save, pipe):
    """Writes down the pipe each moment that it knows to be on disk."""
    keeper, numbers = autosaver.Autosaver(), {}
    for number, moment in enumerate(moments):
        numbers[len(moment.log)] = number
        keeper.keep(snapshot(moment), About("Victim"))
        if number % 2:
            games.save_game(moment, save)
        time.sleep(0.001)
        if written := keeper.written:
            os.write(pipe, bytes([numbers[len(written.saved.log)]]))
    time.sleep(60)


def main(root, kills):
    moments, chance = played(), random.Random(2)
    games_played = [(moment.state, moment.log) for moment in moments]
    autosaver.PAUSE_SECONDS = 0
    platformdirs.user_data_path = lambda *_, **__: root
    games.save_game(moments[0], root / "warm.mapapp")
    recovered = mid_write = 0
    for kill in range(kills):
        home = root / str(kill)
        platformdirs.user_data_path = lambda *_, home=home, **__: home
        home.mkdir()
        games.save_game(moments[0], home / "game.mapapp")
        listen, speak = os.pipe()
        if not (child := os.fork()):
            try:
                victim(moments, home / "game.mapapp", speak)
            finally:
                os._exit(1)
        os.close(speak)
        # Most are killed after their first autosave, however slow the machine is.
        heard = os.read(listen, 1) if kill % 5 else b""
        time.sleep(chance.uniform(0, 0.04))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        heard += os.read(listen, COMMANDS)
        os.close(listen)
        mid_write += any(home.rglob("*.tmp"))
        saved = games.open_game(home / "game.mapapp").session
        assert (saved.state, saved.log) in games_played
        found = autosaves.interrupted()
        assert found or not heard
        for sitting in found:
            opened, save = sitting.recover()
            assert save == sitting.saves[0] and sitting.about.name == "Victim"
            assert games_played.index((opened.session.state, opened.session.log)) >= max(heard, default=0)
            recovered += 1
    print(recovered, mid_write)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
