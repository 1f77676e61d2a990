"""What the players' strip says of each character, which is only what that character would know."""

from collections.abc import Iterable, Mapping

from mapapp.model.creatures.creature import PARTY, Creature
from mapapp.model.encounter import Encounter
from mapapp.model.view import Member, Token
from mapapp.play.effects.lamps import longest_light
from mapapp.play.table.appearance import badge, shows_on_table
from mapapp.rules.ruleset.ruleset import Ruleset


def members(
    ruleset: Ruleset, encounter: Encounter, known: Mapping[int, Creature], tokens: Iterable[Token]
) -> tuple[Member, ...]:
    """Gives the characters, or all of a party that has none. A companion in disguise has secret numbers."""
    ours = [token for token in tokens if token.in_party and not known[token.id].seen_as]
    ours = [token for token in ours if known[token.id].is_character] or ours
    return tuple(_member(ruleset, encounter, known[token.id], token) for token in ours)


def _member(ruleset: Ruleset, encounter: Encounter, one: Creature, token: Token) -> Member:
    # How long a foe's spell of light will last is the foe's secret.
    light = longest_light(one, (zone for zone in encounter.here.zones if zone.source.side == PARTY))
    felt = (name for name in one.conditions if shows_on_table(ruleset, one, name))
    return Member(
        token,
        one.name,
        one.hp,
        one.max_hp,
        "" if one.status == "ok" else one.status,
        light is not None,
        light[1] if light else None,
        tuple((name, badge(ruleset, name)) for name in felt if one.status != "dead"),
    )
