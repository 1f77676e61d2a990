"""The belfry demo, and a copy that has none of its secrets, put the same pixels on the table."""

import shlex

from mapapp.formats.games.games import open_game
from mapapp.formats.script.step_words import Words
from mapapp.formats.script.steps import STEPS
from mapapp.model.creatures.creature import PARTY
from mapapp.model.encounter import replace_here
from mapapp.model.glass import Glass
from mapapp.model.records import replace
from mapapp.model.scene import Wall
from mapapp.play.engine.questions import Roll
from mapapp.play.session import Session
from mapapp.ui.application import application
from tests.play.dungeon.test_together import BELFRY
from tests.ui.table.test_secrets import Table

# Each step is made in both games, and then the steps after it only in the one that has the secrets.
EVENING = (
    ("door 30,50 force roll=1", "wander roll roll=1", "wander away"),
    ("march Brokk,Aldith Nib,Faelar", "roll 3d6 secret=yes", "door 52,55 bar", "door 110,50 unlock"),
    ("walk Brokk 52.5,47.5", "stock 2", "loot 7", "award party 5000"),
    ("listen 47,45 roll=1", "meet '2 goblins' party=6 monsters=6 distance=12", "remove 'Goblin 5,Goblin 6'"),
    ("search 62,50",),
    ("walk Brokk 77.5,47.5", "trap needle disarm"),
    ("formup",),
    ("wait 5 of=turns",),  # the torch goes out, and two checks are made
    ("stairs", "stock 10", "wander roll roll=3"),
    ("roll 1d1",),
    ("dungeon off",),
    ("dungeon on",),
)


def without_secrets(place):
    def plain(wall):
        if wall.kind == "secret-door":
            return Wall(wall.points)
        return replace(wall, locked=False, spiked=False, barred=False)

    scene = replace(place.scene, walls=tuple(map(plain, place.scene.walls)))
    party = tuple(one for one in place.creatures if one.side == PARTY)
    return replace(place, scene=scene, creatures=party, traps=(), key=(), wandering=None)


def after(screen, step):
    """The table's picture after a step whose open dice all show their highest, so that nothing is found."""
    workspace, (verb, *words) = screen.workspace, shlex.split(step)
    usage = next(usage for usage in STEPS if usage.split()[0] == verb)
    workspace.roller = "table"
    assert workspace.do(STEPS[usage](Words(workspace.session, words, usage)), False), step
    assert not workspace.session.refused, step
    while question := workspace.session.question:
        workspace.answer(Roll(question.dice.faces[-1]))
    screen.window.show_shot(replace(screen.feed.shot, stride=None), screen.feed.glass)
    return screen.window.grab().toImage()


def test_an_evening_in_the_dungeon_shows_none_of_its_secrets(qtbot):
    application()
    session = open_game(BELFRY, seed=1).session
    bare = session.encounter.with_places(*map(without_secrets, session.encounter.places))
    honest = Table(None, Glass(), Session(session.ruleset, replace(session.state, encounter=bare)))
    # A check that found something would cut the wait short, which the DM tells the players anyway.
    rare = replace_here(
        session.encounter, wandering=replace(session.encounter.here.wandering, chance=(1, 1000))
    )
    sly, seen = Table(None, Glass(), Session(session.ruleset, replace(session.state, encounter=rare))), set()
    for public, *secrets in EVENING:
        picture = after(honest, public)
        assert after(sly, public) == picture, public
        for secret in secrets:
            assert after(sly, secret) == picture, secret
        seen.add(bytes(picture.constBits()))
    assert len(seen) >= 6
