import contextlib
import random

import pytest

from mapapp.model.errors import InputError
from mapapp.play.table.views import player_view
from mapapp.rules.subsystems.ailments import SUBSYSTEMS
from tests.dice import begin
from tests.fights import hero
from tests.play.subsystems.ailments.ward import monster, rath, ward
from tests.reopening import reopened

MOVES = [
    *(f"attack {who} {{}} roll=19 force=yes" for who in ("Mummy", "Ghoul", "Spider")),
    *(f'effect {{}} "{kind} poison" save=1' for kind in ("deadly", "paralytic", "debilitating")),
    *(f'effect {{}} "{spell}"' for spell in ("heal", "cure disease", "cure critical wounds")),
    "damage {} 33", "heal {} 9", "raise {}", "raise {}", "next", "next", "next", "end", "wait 7",
    "wait 5 of=hours", 'effect {} "neutralize poison"',
    "wait 9 of=days", "rest party 40", "shock {}", "detect party", "kill Ghoul {}", "cast Ilse sleep Spider",
    "lift {} poisoned", "lift {} comatose", "coma {} poison",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(4))
def test_any_order_of_events_leaves_a_sound_game(seed):
    game = ward(
        " ".join(SUBSYSTEMS),
        rath(con=5, keen_senses=True),
        hero("Ilse", [52.5, 32.5], class_="mage", level=9, con=16, hp=30, spells_a_day=2),
        monster("Mummy", undead="mummy", on_hit=["energy drain"]),
        monster("Ghoul", row=6, on_hit=["paralysis"], conditions=["invisible"]),
        monster("Spider", row=4, hd="8", on_hit=["weak poison"]),
        seed=seed,
    )
    chance = random.Random(seed)
    for number in range(150):
        toggle = f"option {chance.choice(list(SUBSYSTEMS))} {chance.choice(['on', 'on', 'off'])}"
        with contextlib.suppress(InputError):
            begin(game, chance.choice([*MOVES, toggle]).format(chance.choice(["Rath", "Ilse"])))
        if number % 10 == 0:
            game = reopened(game)
            player_view(game.referee, game.encounter)
        if chance.random() < 0.8:
            game.answer(None, roll_all=True)
            assert game.question is None
