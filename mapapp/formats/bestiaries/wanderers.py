"""The creatures that a wandering table's names stand for."""

from collections.abc import Sequence
from contextlib import suppress

from mapapp.formats.bestiaries import shelf
from mapapp.formats.bestiaries.searching import preset_of
from mapapp.formats.dungeon.wandering_names import Names
from mapapp.formats.library.library_file import as_model, read_library
from mapapp.formats.library.presets import Preset, presets, shelved
from mapapp.model.creatures.creature import PARTY, Creature, split_number
from mapapp.model.dice import parse_dice
from mapapp.model.dungeon.wandering import Found, Group, Row
from mapapp.model.errors import InputError
from mapapp.model.limits import MOST_CREATURES, check_count
from mapapp.model.records import replace
from mapapp.play.roster.muster import hit_dice, roll_for
from mapapp.play.session import Session


class Wanderers:
    """Looks among the DM's own creatures, the bestiary, the game's monsters and those imported, in turn."""

    def __init__(self, session: Session) -> None:
        self._session, ruleset, encounter = session, session.ruleset, session.encounter
        own: list[Preset] = []
        with suppress(InputError):  # a damaged library must not keep the bestiary's monsters away
            own = shelved(ruleset, encounter, "creatures", read_library()["creatures"])
        everyone = (one for place in encounter.places for one in place.creatures if one.side != PARTY)
        kinds = {split_number(one.name)[0]: one for one in everyone}
        records = [{"creature": as_model(one)} for one in kinds.values()]
        self._presets: dict[str, Preset] = {}
        for one in (*own, *presets(ruleset), *shelved(ruleset, encounter, "creatures", records)):
            if one.creature and one.section != "characters":
                self._presets.setdefault(one.name, one)
        self._imported = {
            one.entry.name: one
            for book in shelf.books([])
            for one in book.creatures
            if not one.entry.is_character
        }
        self.names = Names([*self._presets, *self._imported])

    def _preset(self, name: str) -> Preset:
        return self._presets.get(name) or preset_of(self._session.ruleset, self._imported[name])[0]

    def rolled(self, groups: Sequence[Group]) -> Found:
        """Groups that the DM has named, with their numbers."""
        seed, key = self._session.state.seed, self._session.encounter.next_id
        numbers = (roll_for(parse_dice(one.number), seed, (one.name, key)) for one in groups)
        return Found(Row(1, 1, "", tuple(groups)), tuple(numbers))

    def unknown(self, found: Found) -> list[str]:
        return [one.name for one in found.row.groups if self.names.find(one.name) is None]

    def creatures(self, found: Found) -> tuple[Creature, ...]:
        """Those of the groups that are known, with their hit points rolled. At least one must be."""
        check_count("creatures", sum(found.numbers), MOST_CREATURES)
        session, made = self._session, list[Creature]()
        for group, number in zip(found.row.groups, found.numbers, strict=True):
            preset = (match := self.names.find(group.name)) and self._preset(match.name)
            if not (preset and (model := preset.creature)):
                continue
            stem, side = split_number(model.name)[0], "monsters" if model.side == PARTY else model.side
            one = replace(model, name=f"{stem} 1" if number > 1 else stem, side=side, hidden=False)
            for _ in range(number):
                if preset.rolls_hp:
                    whom = stem, session.encounter.next_id + len(made)
                    points = roll_for(hit_dice(session.ruleset, model), session.state.seed, whom)
                    one = replace(one, hp=points, max_hp=points)
                made.append(one)
        if not made:
            raise InputError(self.names.complaint(next(iter(self.unknown(found)), found.row.text)))
        return tuple(made)
