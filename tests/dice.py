"""Steps of `mapapp play` with every die typed, and a look at what came of them."""

import shlex

from mapapp.formats.script.step_words import Words
from mapapp.formats.script.steps import STEPS, run_step
from mapapp.play.engine.context import Insist
from mapapp.play.engine.questions import Roll


def begin(session, step):
    """Start a step, and leave its first question waiting."""
    verb, *words = shlex.split(step)
    usage = next(usage for usage in STEPS if usage.split()[0] == verb)
    read = Words(session, words, usage)
    session.do(Insist(STEPS[usage](read)) if read.forced else STEPS[usage](read))


def typed(session, step, *dice):
    """Carry out a step that must ask for exactly these dice. Gives the questions."""
    begin(session, step)
    questions = []
    for die in dice:
        assert session.question, f"nothing asks for the {die}"
        questions.append(session.question)
        session.answer(Roll(die))
    assert session.question is None
    return questions


def steps(session, *several):
    for step in several:
        run_step(session, step)
    return session


def finish_round(session):
    while session.encounter.order:
        run_step(session, "next")


def rounds(session, count):
    """Whole rounds in which nobody does anything."""
    for _ in range(count):
        run_step(session, "initiative")
        finish_round(session)


def one(session, name):
    return session.encounter.named(name)


def hp(session, *names):
    found = [one(session, name).hp for name in names]
    return found if len(found) > 1 else found[0]


def said(session):
    return "\n".join(entry.text for entry in session.log)


def warnings(session):
    return [entry.text for entry in session.log if entry.warning]
