"""The wording of an act that is refused, or allowed against the rules. It names the creature once."""

import re


def refused(who: str, deed: str, reason: str) -> str:
    """Such as "Rath is held, so cannot move." or "Rath cannot move: Orc blocks the pursuit."."""
    if own := _about(who, reason):
        state, gist = own
        return f"{who} {state}, so cannot {deed}{gist}."
    return f"{who} cannot {deed}: {reason}."


def allowed(who: str, deed: str, reason: str) -> str:
    if own := _about(who, reason):
        state, gist = own
        return f"{who} {state}, but may {deed}{gist}; the DM allows it."
    return f"The DM allows {who} to {deed} ({reason})."


def _about(who: str, reason: str) -> tuple[str, str] | None:
    """What a reason says of the creature itself, and in brackets any heading that comes before that."""
    found = re.fullmatch(rf"(?:([a-z ]+): )?{re.escape(who)} ((?:is|has) .+)", reason)
    return (found[2], f" ({found[1]})" if found[1] else "") if found else None
