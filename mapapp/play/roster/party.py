"""Setting a whole party down at once."""

from collections.abc import Sequence
from typing import ClassVar

from mapapp.model.creatures.creature import PARTY, Creature, replace_in_fight
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.names import agreeing, listed
from mapapp.model.records import Record, replace
from mapapp.model.space import Point
from mapapp.play.creatures.marching import set_down
from mapapp.play.creatures.placing import free_places
from mapapp.play.effects import clock
from mapapp.play.engine.context import Context
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import roll_call
from mapapp.play.roster.muster import Muster
from mapapp.play.roster.roster import take_off


class PlaceParty(Record):
    """Sets the party down round a point, with no wall or shut door between its members.

    A party that has a marching order stands in it, with its rear at the point.
    Whoever is on this map stays put, and whoever is in another scene comes from there, as it is now.
    """

    party: tuple[Creature, ...]
    at: Point
    label: ClassVar[str] = "party's arrival"

    def apply(self, context: Context) -> None:
        coming = self.lined_up(context.referee, context.encounter)
        if not coming:
            raise InputError("The whole party is on this map already.")
        coming = _fetched(context, coming)
        Muster(coming).apply(context)
        if stayed := [one.name for one in self.party if all(one.name != other.name for other in coming)]:
            context.warn(f"Already on the map: {listed(stayed)}.")

    def lined_up(self, referee: Referee, encounter: Encounter) -> tuple[Creature, ...]:
        """Where each newcomer would stand. It is quick, since it works out nobody's sight."""
        here = {one.name.casefold() for one in encounter.creatures}
        coming, placed = [one for one in self.party if one.name.casefold() not in here], []
        for member, spot in zip(coming, free_places(referee, encounter, self.at, coming), strict=True):
            if spot is None:
                raise InputError(f"There is no room here for {member.name}. Try a more open place.")
            placed.append(replace(member, at=spot))
        if not (encounter.here.dungeon or any(one.marching for one in placed)):
            return tuple(placed)
        joined = {key: replace(one, id=key, mount=None) for key, one in enumerate(placed, encounter.next_id)}
        ranked = {
            one.id: one for one in set_down(referee, encounter.having(*joined.values()), joined, self.at)
        }
        stands = (ranked.get(key, one) for key, one in joined.items())
        return tuple(replace(one, at=to.at, facing=to.facing) for one, to in zip(placed, stands, strict=True))


def _fetched(context: Context, coming: Sequence[Creature]) -> tuple[Creature, ...]:
    by_name, places = {one.name.casefold(): one for one in coming}, []
    for place in context.encounter.elsewhere:
        as_if_open = replace(context.encounter, here=place)
        there = Context(context.referee, as_if_open, known_hooks=context.known_hooks)
        wanted = [one.id for one in place.creatures if one.side == PARTY and one.name.casefold() in by_name]
        if found := take_off(there, wanted):
            context.say(f"{roll_call(found)} {agreeing(len(found), 'leaves', 'leave')} {place.name}.")
        for one in found:
            name = one.name.casefold()
            by_name[name] = replace(travelling(one), at=by_name[name].at, mount=None)
        places.append(there.encounter.here if found else place)
    context.encounter = replace(context.encounter, elsewhere=tuple(places))
    return tuple(by_name.values())


def travelling(creature: Creature) -> Creature:
    """The creature without what it was doing in the scene that it leaves. A priest gets no new turning."""
    arriving = replace(clock.with_fight_over(creature), turned_by=None)
    return replace_in_fight(arriving, has_turned=creature.this_fight.has_turned)
