"""Crowded boards from a seed. Things sit on the grid, where rounding and ties are at their worst."""

import math
import random

from mapapp.geometry.base import grid as grids
from mapapp.geometry.board import Board
from mapapp.geometry.queries.survey import Survey
from mapapp.model.scene import Grid, Light, Scene, Terrain, Wall
from mapapp.model.situation import Figure, Measures
from mapapp.model.space import HEIGHT_FT, SPACE_FT

KINDS = ["wall", "wall", "wall", "door", "window", "low", "curtain"]


def spot(chance, grid, size):
    return grids.snap(grid, (chance.uniform(5, 45), chance.uniform(5, 45)), size)


def random_wall(chance, grid):
    """A wall that runs from one corner of a cell to another."""
    start = spot(chance, grid, "L")
    angle, length = chance.uniform(0, math.tau), chance.uniform(6, 20)
    end = grids.snap(grid, (start[0] + length * math.cos(angle), start[1] + length * math.sin(angle)), "L")
    return Wall((start, end), chance.choice(KINDS))


def random_board(seed, kind):
    chance, grid = random.Random(seed), Grid(kind)
    patches = [
        Terrain(tuple((chance.uniform(0, 50), chance.uniform(0, 50)) for _ in range(3)), **keys)
        for keys in ({"elevation": 4}, {"difficult": True}, {"concealment": 0.5})
    ]
    scene = Scene(
        50,
        50,
        grid,
        diagonals=chance.choice(["true", "5-10-5", "5"]),
        dark=chance.random() < 0.3,
        walls=tuple(random_wall(chance, grid) for _ in range(chance.randint(1, 7))),
        terrain=tuple(patches),
        lights=(Light(spot(chance, grid, "M"), 20),),
    )
    figures = []
    for number in range(6):
        size = chance.choice("TSMMMMLLHG")
        figures.append(
            Figure(
                number,
                "ab"[number % 2],
                spot(chance, grid, size),
                facing=chance.randrange(0, 360, 15),
                space=size,
                width=SPACE_FT[size] / 2,
                height=HEIGHT_FT[size],
                altitude=chance.choice([0, 0, 0, 0, 8]),
                reach=chance.choice([5, 5, 10, 15]),
                path=tuple(spot(chance, grid, size) for _ in range(chance.randint(0, 2))),
            )
        )
    return scene, figures, Measures(figures_give_cover=chance.random() < 0.3)


def every_situation(scene, figures, measures):
    survey = Survey(Board(scene), figures, measures)
    return {
        (attacker.id, target): situation
        for attacker in figures
        for target, situation in survey.situations(
            attacker, [f for f in figures if f is not attacker]
        ).items()
    }
