"""What a punch, a wrestling move or overbearing does once it has hit."""

from mapapp.model.area import Caught
from mapapp.model.creatures.creature import replace_in_fight
from mapapp.model.creatures.state import Hold
from mapapp.model.dice import Dice
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.model.records import replace
from mapapp.play.creatures import wounds
from mapapp.play.effects.effects import unleash
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import D100, Question, Roll
from mapapp.play.engine.referee import Referee
from mapapp.rules.ruling import Damage, Ruling


def punch(context: Context, ruling: Ruling, die: int) -> Damage | None:
    """Queues the chance of a knockout. Returns the damage, unless the punch is pulled or does none."""
    table, row = context.ruleset.book.tables["brawling"], _modified(ruling, die)
    context.say(f"It is a {table.entry(row, 'punch')}.", f"Punching table, row {row}")
    context.then(Knockout(ruling.target.id, table.whole(row, "knockout"), ruling.attacker.id))
    damage = ruling.damage
    if not damage.dice.count:
        damage = replace(damage, dice=Dice(0, 1, table.whole(row, "damage")))
    pulled = ruling.way.hit == "pulled-punch"
    return None if pulled or ruling.harmless or not (damage.dice.count or damage.dice.plus) else damage


def wrestle(context: Context, ruling: Ruling, die: int) -> None:
    wrestler, victim = context.encounter[ruling.attacker.id], ruling.target
    table, row = context.ruleset.book.tables["brawling"], _modified(ruling, die)
    if (hold := wrestler.this_fight.hold) and hold.victim == victim.id:
        if context.encounter.order is not None and len(wrestler.this_round.strikes) > 1:
            context.say(f"{wrestler.name} keeps the {hold.name}, which hurts once in a round.")
            return
        hold = replace(hold, rounds=max(1, hold.rounds) + 1)
        context.change(replace_in_fight(wrestler, hold=hold))
        context.say(f"{wrestler.name} keeps the {hold.name} for round {hold.rounds} of it.")
        points = hold.rounds
    else:
        move, grip, points = str(table.entry(row, "wrestle")), table.entry(row, "grip"), 1
        named = f"{move}, a hold" if grip == "holds" else move
        context.say(f"The move: {named}.", f"Wrestling table, row {row}")
        wounds.release(context, wrestler.id)
        if grip == "holds":
            context.change(replace_in_fight(context.encounter[wrestler.id], hold=Hold(victim.id, move, 0)))
            wounds.impose(context, victim.id, ["grappled"], None)
        elif grip == "breaks":
            wounds.release(context, victim.id)
    if not ruling.harmless:
        wounds.wound(context, victim.id, max(1, points + ruling.damage.bonus), by=wrestler.id)


def overbear(context: Context, ruling: Ruling) -> None:
    """The first success pulls a creature down. Each one after that pins it for a round."""
    victim = ruling.target
    if "prone" in victim.conditions:
        context.say(f"{victim.name} is pinned.")
        wounds.impose(context, victim.id, ["pinned"], 1)
    else:
        context.say(f"{victim.name} is pulled down.")
        for key in {victim.id, context.encounter.carrier(victim).id}:
            wounds.impose(context, key, ["prone"], None)


class Knockout(Step, tag="knockout"):
    victim: int
    chance: int
    puncher: int
    involves = ("victim", "puncher")

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        victim = encounter[self.victim]
        prompt = f"{victim.name} is knocked out on {self.chance} or less"
        return Question(prompt, D100, who=self.puncher) if victim.status == "ok" else None

    def resolve(self, context: Context, roll: Roll) -> None:
        if roll.shown:
            knocked = roll.shown <= self.chance
            context.say(f"{'A' if knocked else 'No'} knockout: rolled {roll.shown} against {self.chance}%.")
            if knocked:
                rounds = context.ruleset.book.attack.knockout_rounds
                daze = Effect("the punch", conditions=("stunned",), rounds=rounds)
                unleash(context, daze, [Caught(self.victim)])


def _modified(ruling: Ruling, die: int) -> int:
    """An automatic hit has no die, and reads the top row."""
    return (die or 20) + sum(modifier.value for modifier in ruling.counted("attack"))
