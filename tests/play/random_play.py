"""Steps picked at random."""

import random
import shlex
from contextlib import suppress

from mapapp.formats.script.step_words import Words
from mapapp.formats.script.steps import STEPS, run_step
from mapapp.formats.script.subsystem_steps import SUBSYSTEM_STEPS
from mapapp.model.errors import InputError
from mapapp.play.roster.roster import Add
from tests.reopening import reopened

USAGES = {usage.split()[0]: usage for usage in STEPS if usage not in SUBSYSTEM_STEPS}
# These name a zone, a trap, a room, a table, a scene or a file, which the demos that are played here lack.
NAME_SOMETHING = ("zone", "trap", "disarm", "stock", "loot", "wander", "wanderers", "scene", "stairs")
USAGES = {verb: usage for verb, usage in USAGES.items() if verb not in NAME_SOMETHING}
OFTEN = ["next"] * 10 + ["attack"] * 8 + ["attacks", "move", "declare", "heal"] * 4


def random_step(dice, session):
    book, creatures, choice = session.ruleset.book, session.encounter.creatures, dice.choice
    first, second = choice(creatures), choice(creatures)
    a, b = shlex.quote(first.name), shlex.quote(second.name)
    some, spot = choice([a, a, first.side]), f"{second.at[0] + choice([-5, 5])},{second.at[1]}"
    effect, condition = shlex.quote(choice(list(book.effects))), choice(list(book.conditions))
    option = choice(list(book.options))
    verb, ganged = choice([*USAGES, *OFTEN]), f"{session.ruleset.shared_mode} with={first.side}"
    words = {
        "move": f"{a} {spot}",
        "face": f"{a} {dice.randrange(360)}",
        "declare": f"{some} {choice([*book.actions, *['attack', 'flee', f'cast {effect}'] * 5])}",
        "door": f"{spot} open",
        "attack": f"{a} {b} force=yes mode={choice([*book.modes, ganged])}",
        "cast": f"{a} {effect} {choice([b, spot])}",
        "throw": f"{a} {choice(['acid', 'oil', 'boulder'])} {choice([b, spot])}",
        "save": f"{some} spell",
        "check": f"{some} dex",
        "morale": first.side,
        "damage": f"{a} {choice([1, 5, 50])}",
        "heal": f"{some} 20",
        "effect": f"{a} {effect}",
        "fall": f"{a} 20",
        "condition": f"{a} {condition} rounds=2",
        "lift": f"{some} {choice([*first.conditions, condition])}",
        "rest": f"{some} 2",
        "light": f"{a} torch",
        "wield": f"{a} {shlex.quote(choice(session.ruleset.of(first).arms).kind)}",
        "mount": f"{a} {b}",
        "fly": f"{a} {choice([0, 0, 20])}",
        "option": f"{option} {choice(book.options[option].choices or ['on', 'off'])}",
        "attacks": some,
        "chart": f"{choice(list(book.tables))} for={some}",
        "contest": f"{a} {b}",
        "unit": some,
        "wait": choice([1, 25]),
        "reveal": some,
        "walk": f"{a} {spot}",
        "march": f"{a} {b}",
        "listen": spot,
        "meet": "'2 orcs'",
        "bait": "food",
        "item": "metal acid",
        "use": f"{a} {choice(['potion', 'wand', 'breath'])} {b}",
        "memorise": f"{a} sleep",
        "give": f"{a} {shlex.quote(choice(list(book.items)))}",
        "treasure": "'2d6 gp'",
        "spend": "1 gp",
        "award": f"{some} 100",
        "xp": f"{a} 1000",
        "roll": "2d6",
    }
    return f"{verb} {words.get(verb, a if ' NAME' in USAGES[verb] else '')}"


def soak(session, seed, steps, saved_every, folder):
    """Gives how many of the steps were carried out."""
    dice, reserves, carried_out = random.Random(seed), session.encounter.creatures, 0
    for number in range(1, steps + 1):
        step = random_step(dice, session)
        verb, *words = shlex.split(step)
        with suppress(InputError):
            if dice.random() < 0.7:
                run_step(session, step)
            elif command := STEPS[USAGES[verb]](Words(session, words, USAGES[verb])):
                session.do(command)  # its questions wait, as they do in the window
            carried_out += 1
        while session.question and dice.random() < 0.7:
            session.answer()
        if sum(not one.down for one in session.encounter.creatures) < 10:
            session.do(Add(dice.choice(reserves)))
        assert all(one.hp <= one.max_hp for one in session.encounter.creatures), step
        if number % saved_every == 0:
            reopened(session, folder)
    return carried_out
