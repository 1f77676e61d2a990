"""The summoned leave the map with the spell that brought them."""

from mapapp.model.names import agreeing
from mapapp.play.engine.context import Context
from mapapp.play.engine.wording import roll_call
from mapapp.play.magic.summoning import SUMMONED
from mapapp.play.roster.roster import take_off


def dismiss_summoned(context: Context) -> None:
    if gone := [
        one for one in context.encounter.creatures if one.summoned and SUMMONED not in one.conditions
    ]:
        take_off(context, [one.id for one in gone])
        context.say(f"{roll_call(gone)} {agreeing(len(gone), 'vanishes', 'vanish')}.")
