"""The wards that come between a hit and its target: false images, and skins that stop blows."""

from mapapp.model.creatures.creature import Creature
from mapapp.model.dice import Dice
from mapapp.model.names import counted
from mapapp.play.creatures.wounds import wear_skin
from mapapp.play.engine.context import Context
from mapapp.play.engine.questions import Question, Roll, source
from mapapp.rules.creatures import timers
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruling import Ruling


def which_image(ruleset: Ruleset, attacker: Creature, target: Creature) -> Question | None:
    if not target.timers or (images := timers.ward(ruleset, target, "images")) is None:
        return None
    if not attacker.is_foe_of(target):
        return None  # a friend's touch is guided to the real one
    faces = (images.uses or 0) + 1
    choices = ((target.name, range(1, 2)), ("An image", range(2, faces + 1)))
    return Question(
        f"Does {attacker.name} hit {target.name}, or an image?",
        Dice(1, faces),
        choices=choices,
        who=attacker.id,
    )


def stop_hit(context: Context, ruling: Ruling, roll: Roll) -> bool:
    """Uses up a ward against this hit, if the target has one. `roll` answers `which_image`."""
    target = context.encounter[ruling.target.id]
    if roll.shown and (images := timers.ward(context.ruleset, target, "images")):
        detail = source(f"1 in {(images.uses or 0) + 1} is real", roll)
        if roll.shown > 1:
            context.change(timers.worn_down(target, images, 1))
            left = counted((images.uses or 0) - 1, "image")
            context.say(f"It is an image of {target.name}, and vanishes: {left} left.", detail)
            return True
        context.say(f"It is the real {target.name}.", detail)
    return ruling.wounds and not ruling.arm.weapon.direct and wear_skin(context, target.id, stopped=True)
