"""Sight and light pass the first crag that they meet, and stop at the second."""

import numpy as np
import pytest
import shapely

from mapapp.formats.games.games import open_game
from mapapp.geometry.board import Board
from mapapp.model.scene import Scene, Wall
from mapapp.play.table.views import player_view
from tests.shell import answer, run

RING = "[[40, 15], [60, 15], [60, 27.5], [60, 45], [40, 45], [40, 27.5], [40, 15]]"


@pytest.mark.parametrize(
    ("lines", "ann", "ghoul", "seen"),
    [
        ([RING], 27.5, 72.5, False),
        ([RING], 27.5, 52.5, True),
        ([RING], 47.5, 72.5, True),
        (["[[40, 0], [40, 60]]"], 2.5, 97.5, True),
        (["[[40, 0], [40, 60]]", "[[50, 0], [50, 60]]"], 37.5, 52.5, False),
    ],
    ids=["behind it", "on it", "from it", "past one line", "past two"],
)
@pytest.mark.parametrize(("kind", "name"), [("crag", "crag"), ("treeline", "tree line")])
def test_who_is_seen_and_can_be_shot(tmp_path, kind, name, lines, ann, ghoul, seen):
    (path := tmp_path / "crag.toml").write_text(
        "".join(f'[[wall]]\nkind = "{kind}"\npoints = {points}\n' for points in lines)
        + f'[[creature]]\nname = "Ann"\nside = "party"\nat = [{ann}, 27.5]\nweapons = ["long bow"]\n'
        + f'[[creature]]\nname = "Ghoul"\nside = "monsters"\nat = [{ghoul}, 27.5]\n'
    )
    session, said = open_game(path).session, run("explain", path, "Ann", "Ghoul")[1]
    assert len(player_view(session.referee, session.encounter).tokens) == 1 + seen
    assert (f"a {name} wholly hides Ghoul" in said, "cover" in said, "conceal" in said) == (
        not seen,
        False,
        False,
    )
    assert session.referee.board(session.encounter.scene).stops_light((ann, 27.5), (ghoul, 27.5)) != seen


@pytest.mark.parametrize(("kind", "passes"), [("crag", False), ("treeline", True)])
def test_only_a_crag_stops_feet(tmp_path, kind, passes):
    (path := tmp_path / "crag.toml").write_text(
        f'[[wall]]\nkind = "{kind}"\npoints = {RING}\n'
        '[[creature]]\nname = "Ann"\nside = "party"\nat = [32.5, 22.5]'
    )
    x, _ = answer("play", path, "--do", "walk Ann 47.5,22.5")["creatures"]["Ann"]["at"]
    assert (x == 47.5) == passes


@pytest.mark.parametrize("seed", range(4))
def test_the_sweep_and_the_lamps_agree_with_counted_crossings(seed):
    dice = np.random.default_rng(seed)
    lines = dice.uniform(0, 100, (14, 1, 2)) + dice.uniform(-15, 15, (14, 3, 2))
    walls = [
        Wall(tuple(map(tuple, line)), "crag" if n > 2 else "wall") for n, line in enumerate(lines.tolist())
    ]
    board, points = Board(Scene(100, 100, walls=tuple(walls))), dice.uniform(0, 100, (300, 2))
    rays = shapely.linestrings([[(50, 50), point] for point in points])
    met = np.array(
        [shapely.get_num_coordinates(shapely.intersection(rays, shapely.LineString(a))) for a in lines]
    )
    expected = (met[:3].sum(axis=0) == 0) & (met[3:].sum(axis=0) < 2)
    assert (board.lookout.viewpoint((50, 50)).horizon.holds(points) == expected).all()
    assert (board.lit([((50, 50), 100)], points) == expected).all()
