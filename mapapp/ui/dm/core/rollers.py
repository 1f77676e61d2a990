"""Who rolls the dice: which questions the app answers without stopping to ask."""

from collections.abc import Collection

from mapapp.model.creatures.creature import PARTY
from mapapp.model.encounter import Encounter
from mapapp.play.engine.questions import Question
from mapapp.play.session import Rolls

ROLLERS = {"app": "The app rolls", "players": "The players roll their own", "table": "Every die is typed in"}


def rolled_by_app(
    roller: str, encounter: Encounter, own: Collection[int | None] = (), app_rolls_own: bool = False
) -> Rolls:
    """Which questions the app answers. For the creatures in `own`, `app_rolls_own` overrides the setting."""
    party = {creature.id for creature in encounter.creatures if creature.side == PARTY}

    def app_rolls(question: Question) -> bool:
        if question.prompts_dm:
            return False
        if question.who is not None and question.who in own:
            return app_rolls_own
        return roller != "table" and not (roller == "players" and question.who in party)

    return app_rolls
