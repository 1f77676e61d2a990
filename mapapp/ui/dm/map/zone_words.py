"""What a zone is and does, in the DM's words."""

from mapapp.model.encounter import Encounter
from mapapp.model.magic.zones import Zone
from mapapp.model.names import listed
from mapapp.model.space import feet
from mapapp.play.table.zone_shapes import is_kept_secret, title

_STOPPED = {"feet": "movement", "sight": "sight", "missiles": "missiles"}
_TIES = {"": "", "life": "Ends if its maker dies", "concentration": "Lasts while its maker concentrates"}


def described(encounter: Encounter, zone: Zone) -> list[str]:
    traits, source = zone.traits, zone.source
    maker, bearer = encounter.find(source.by), encounter.find(zone.follows)
    lines = (
        title(zone),
        f"By {maker.name}, at level {source.level}" if maker else "",
        f"Stops {listed(_STOPPED[one] for one in traits.stops)}" if traits.stops else "",
        "Difficult ground" if traits.difficult else "",
        f"Conceals by {traits.concealment:.0%}" if traits.concealment else "",
        "Gives light" if traits.light else "",
        "No light or infravision serves in it" if traits.darkness else "",
        f"While inside: {traits.condition}" if traits.condition else "",
        f"On entering: {traits.on_enter}" if traits.on_enter else "",
        f"Each round inside: {traits.on_stay}" if traits.on_stay else "",
        f"Fire ends it: {traits.burns}" if traits.burns else "",
        f"Drifts {feet(traits.drift)} a round" if traits.drift else "",
        f"Follows {bearer.name}" if bearer else "",
        _TIES[source.tie],
        "Not shown on the table" if is_kept_secret(zone) else "",
    )
    return [line for line in lines if line]
