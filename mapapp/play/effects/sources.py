"""Who made something that lasts, and whether its maker still keeps it up."""

from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.model.magic.source import Source, Tie
from mapapp.rules.ruleset.ruleset import Ruleset


def source_of(encounter: Encounter, effect: Effect, level: int, by: int | None) -> Source:
    maker, tags = encounter.find(by), effect.tags
    tie: Tie = "concentration" if "concentration" in tags else "life" if "bound" in tags else ""
    magic = bool(effect.spell or effect.level or "magic" in tags) and "permanent" not in tags
    return Source(effect.name, level, by, maker.side if maker else "", magic, tie if maker else "")


def has_lapsed(ruleset: Ruleset, encounter: Encounter, source: Source) -> bool:
    """Whether what is tied to its maker must end. A maker who has only gone to another scene is alive."""
    if not source.tie:
        return False
    if source.tie == "life":
        everyone = (one for place in encounter.places for one in place.creatures)
        return not any(one.id == source.by and one.status != "dead" for one in everyone)
    maker = encounter.find(source.by)
    return maker is None or not ruleset.ending_with(maker, "disturbance")
