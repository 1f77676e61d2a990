"""A round of melee with ten times the creatures. Run it: python tests/benchmarks/crowd.py [RULESET ...]

Two armies stand in pairs of ranks, face to face, and a party of six watches. Each slot's creatures attack
together, as they do when the DM selects them all.
"""

import sys

from bench import heading, private_folders, processor_milliseconds, row
from rehearsal import ORC, table

from mapapp.formats.games.games import open_game
from mapapp.formats.rules import rulesets
from mapapp.play.combat.group_attacks import AttackAll
from mapapp.play.round.rounds import Next

WARMING, FEW, TIMES, ABREAST, PARTY = 20, 200, 10, 50, 6


def battle(ruleset, count):
    parts = [f'ruleset = "{ruleset}"\n[map]\nwidth = 270\nheight = 420\n']
    for number in range(count):
        (rank, file), second = divmod(number // 2, ABREAST), number % 2
        side = "monsters" if second else "party" if number < 2 * PARTY else "guards"
        at, facing = [7.5 + 5 * file, 7.5 + 20 * rank + 5 * second], 0 if second else 180
        name = f"{'Orc' if second else 'Guard'} {number // 2 + 1}"
        keys = {"name": name, "side": side, "at": at, "facing": facing, "weapons": ["short sword"]}
        parts.append(table("creature", keys | ORC))
    return "\n".join(parts)


def play_a_round(session):
    session.do(Next(), roll_all=True)
    while order := session.encounter.order:
        if order.slot.admits("melee"):
            session.do(AttackAll(order.slot.creatures), roll_all=True)
        session.do(Next(), roll_all=True)


def seconds(path, ruleset, count):
    path.write_text(battle(ruleset, count))
    session = open_game(path, seed=1).session
    session.begin(preparing=False)
    return processor_milliseconds(play_a_round, session) / 1000


def main(folder, names):
    heading("A round, in processor time", f"{FEW} creatures", f"{FEW * TIMES:,}", "Times", "Goal")
    for name in names or rulesets.built_in():
        _, few, many = (seconds(folder / "battle.toml", name, n) for n in (WARMING, FEW, FEW * TIMES))
        row(f"`{name}`", f"{few:.2f} s", f"{many:.2f} s", f"{many / few:.1f}", TIMES)


if __name__ == "__main__":
    with private_folders() as folder:
        main(folder, sys.argv[1:])
