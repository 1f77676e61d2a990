"""Declaring what a creature will do in a round."""

from typing import ClassVar

from mapapp.model.creatures.creature import Creature, replace_in_fight, replace_in_round
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter, replace_here
from mapapp.model.names import agreeing
from mapapp.model.records import Record
from mapapp.play.engine.context import Context
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import roll_call
from mapapp.play.magic.casting import Cast
from mapapp.play.magic.using import action_for
from mapapp.play.movement import pursuit
from mapapp.play.round import ordering
from mapapp.rules.creatures import stocks
from mapapp.rules.creatures.movement import CHARGE, charging
from mapapp.rules.creatures.readiness import FLEE, PARRY, hindrance, spent_action
from mapapp.rules.round.initiative import is_running
from mapapp.rules.ruleset.ruleset import Ruleset

_MOVES = (FLEE, "withdraw", "move")
_INNATE = "innate"


class Declare(Record):
    creatures: tuple[int, ...]
    action: str | None
    spell: str | None = None
    using: str | None = None  # the item or power that the spell comes from
    label: ClassVar[str] = "declaration"

    def apply(self, context: Context) -> None:
        chosen, wanted = context.encounter.each(self.creatures), (self.action, self.spell, self.using)
        running = is_running(context.ruleset, context.encounter)
        ahead = {one.id for one in chosen if running and spent_action(one)}  # these declare their next action
        changed = [
            one
            for one in chosen
            if (one.this_fight.action, one.this_fight.spell, one.this_fight.using) != wanted
            or one.id in ahead
        ]
        what = self._in_words
        changed = [
            one
            for one in changed
            if not context.refuses(
                one.name, f"declare {what}", self.refusal(context.referee, context.encounter, one)
            )
        ]
        if not changed:
            return
        context.change(*map(self._made_by, changed))
        context.change(*(replace_in_round(context.encounter[key], declared_ahead=True) for key in ahead))
        self._give_up_spells(context, changed)
        context.say(f"{roll_call(changed)} {agreeing(len(changed), 'declares', 'declare')} {what}.")
        if order := context.encounter.order:
            declared = context.ruleset.declared(context.encounter[changed[0].id])
            if order.slot.rank:
                order = ordering.brought_up_to_date(context.referee, context.encounter, order)
                context.encounter = replace_here(context.encounter, order=order)
            holding = any(slot.kind == "held" and changed[0].id in slot.creatures for slot in order.slots)
            if declared.phase == "held" and not holding:
                context.warn("Only the side that won the initiative can hold it.")
        if self.action == "turn" and (tried := [one for one in changed if one.this_fight.has_turned]):
            context.warn(f"A priest has one attempt in a fight, and {roll_call(tried)} made it.")
        if self.action == FLEE:
            pursuit.on_flight(context, changed)

    @property
    def _in_words(self) -> str:
        if self.using:
            return f"“use {self.using}{'' if (self.spell or '') in self.using else f': {self.spell}'}”"
        return f"“{' '.join(filter(None, [self.action, self.spell]))}”" if self.action else "nothing"

    def _made_by(self, creature: Creature) -> Creature:
        return replace_in_fight(creature, action=self.action, spell=self.spell, using=self.using, casting=0)

    def _lack(self, ruleset: Ruleset, encounter: Encounter, creature: Creature) -> str | None:
        if self.spell is None:
            return None
        effect = ruleset.effects(encounter).get(self.spell, Effect(self.spell))
        return stocks.lack(ruleset, self._made_by(creature), effect, self.using)

    def _give_up_spells(self, context: Context, as_they_were: list[Creature]) -> None:
        """One who drops a spell during the round has lost it, and cannot cast that or another after all."""
        ruleset, order = context.ruleset, context.encounter.order
        if order is None or order.surprise or is_running(ruleset, context.encounter):
            return
        for was in as_they_were:
            now = context.encounter[was.id]
            if ruleset.declared(was).casts and not (
                ruleset.declared(now).casts or was.this_round.spell_spent
            ):
                context.change(replace_in_round(now, spell_spent="lost"))

    def _helpless(self, ruleset: Ruleset, encounter: Encounter, creature: Creature) -> str | None:
        """The turned can still declare a way to move, and the paralysed a power of thought."""
        wanted, unable = ruleset.book.actions.get(self.action or ""), ruleset.unable(creature)
        if not (wanted and unable):
            return None
        if self.action in _MOVES and not (creature.down or ruleset.rooted(creature)):
            return None
        innate = _INNATE in (self.action, *wanted.aliases)
        return None if innate and not hindrance(ruleset, encounter, creature, "thought") else unable

    def refusal(self, referee: Referee, encounter: Encounter, creature: Creature) -> str | None:
        """Why the creature's state, or what it has declared or done in this round, forbids this."""
        ruleset = referee.ruleset
        if unable := self._helpless(ruleset, encounter, creature):
            return f"{creature.name} is {unable}"
        if lack := self._lack(ruleset, encounter, creature):
            return lack
        if encounter.order is None or is_running(ruleset, encounter):
            return None
        name, now, so_far = creature.name, creature.this_fight.action, creature.this_round
        wanted = ruleset.book.actions.get(self.action or "")
        has_moved = bool(encounter.carrier(creature).this_round.path)
        if now == CHARGE and (has_moved or so_far.strikes or self.action != FLEE):
            return f"{name} is charging until the round ends"
        if now == PARRY:
            return f"{name} is parrying until the round ends"
        if wanted and wanted.casts and not encounter.order.surprise:
            return "a spell is chosen before initiative"
        if self.action == PARRY and has_moved and wanted and not wanted.pace:
            return f"{name} has moved in this round"
        if wanted and wanted.stands_fast:
            runners = (foe for foe in referee.at_hand(encounter, creature) if foe.id in charging(encounter))
            if arrived := next((foe for foe in runners if encounter.carrier(foe).this_round.path), None):
                return f"the charge of {arrived.name} has arrived already"
        if self.action == FLEE:
            return None
        if so_far.spell_spent == "lost":
            return f"{name} has lost a spell in this round"
        # A plain attack gains nothing, so it can be declared after another plain attack.
        plain = self.action in (None, "attack") and now in (None, "attack", "wait")
        return None if plain or not (spent := spent_action(creature)) else f"{name} {spent}"


def declaration_of(ruleset: Ruleset, user: Creature, use: Cast) -> Declare:
    """For one who has declared a wand and not said which, a spell is the one in that wand."""
    if use.using:
        return Declare((user.id,), action_for(ruleset, user, use), use.spell.name, use.using)
    fight = user.this_fight
    unnamed = not fight.using and (ruleset.declared(user).aims or fight.action == "scroll")
    return Declare((user.id,), fight.action if unnamed else "cast", use.spell.name)
