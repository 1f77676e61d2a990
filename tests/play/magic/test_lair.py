"""The demo of a dragon and its mage, under each of the three games."""

import pytest

from mapapp.formats.games.games import open_game
from mapapp.formats.io import folders
from tests.dice import finish_round, one, said, steps, warnings

LAIR = folders.DEMO.with_name("lair.toml")
GAMES = ["adnd2e", "odnd", "swords-wizardry"]


def left(session, name, thing):
    kit = one(session, name).kit
    return next(stock.left for stock in (*kit.on("spells"), *kit.items) if stock.name == thing)


@pytest.mark.parametrize("game", GAMES)
def test_it_is_played_with_its_own_figures_in_each_game(game, tmp_path):
    copy = tmp_path / LAIR.name
    copy.write_text(LAIR.read_text("utf-8").replace('"adnd2e"', f'"{game}"'), "utf-8")
    opened = open_game(copy, seed=1)
    session = opened.session
    assert not opened.notices
    steps(session, "cast Osmund bless Hadrec", "cast Ysolde haste 27,45", "cast Morwen 'mirror image'")
    steps(session, "move Ysolde 47.5,42.5 force=yes", "cast Ysolde web 57,42")
    assert {"blessed", "hasted"} <= set(one(session, "Hadrec").conditions)
    assert [zone.name for zone in session.encounter.here.zones] == ["web"]
    steps(session, "cast Ysolde fireball 72,42 roll=30")
    assert not session.encounter.here.zones and "The web burns away." in said(session)
    assert [one(session, f"Guard {n}").status for n in (1, 2, 3)] == ["dead"] * 3
    steps(session, "move Dragon 90,45", "use Dragon breath Hadrec", "use Hadrec healing")
    assert "Dragon uses acid breath, catching Hadrec" in said(session)
    assert (left(session, "Hadrec", "potion of healing"), left(session, "Ysolde", "fireball")) == (1, 0)
    assert not [line for line in warnings(session) if "cannot" in line]
    finish_round(steps(session, "initiative"))


@pytest.mark.parametrize("game", GAMES[1:])
def test_a_change_of_game_sets_nothing_aside(game):
    session = open_game(LAIR, seed=1).session
    kits = [creature.kit for creature in session.encounter.creatures]
    (entry,) = steps(session, f"ruleset {game}").log
    assert list(entry.details) == ["Morale scores keep their odds, on 2d6."]
    assert [creature.kit for creature in session.encounter.creatures] == kits
