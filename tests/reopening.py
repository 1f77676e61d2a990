"""A game, saved and opened again."""

from mapapp.formats.games.games import open_game
from mapapp.formats.games.save_writing import Encoder, snapshot, zipped
from mapapp.formats.games.saves import read_save, write_save


def reopened(session, folder=None):
    """With no folder the save stays in memory."""
    if folder:
        write_save(session, folder / "game.mapapp")
        again = open_game(folder / "game.mapapp").session
    else:
        again = read_save(zipped(*Encoder().encode(snapshot(session))), None)
    assert (again.state, again.log, again.question) == (session.state, session.log, session.question)
    return again


def goes_on_the_same(session, folder):
    assert session.question
    while session.question:
        again = reopened(session, folder)
        session.answer()
        again.answer()
        assert again.state == session.state
