"""Where each labelled part of a stat block ends, and the prose after it begins."""

import re

from mapapp.formats.statblocks.attacks import Attacks, read_attacks
from mapapp.formats.statblocks.figures import READERS
from mapapp.formats.statblocks.labels import LONGEST_VALUE, Block, Part
from mapapp.model.limits import LONGEST_LABEL

SPECIALS = ("special attacks", "special defences", "special", "spells")
NOTHING = re.compile(r"(?:nil|none|no|n/?a|-+)?\.?", re.IGNORECASE)
_LONGEST_UNUSED = 50
OWN_HP = re.compile(
    r"\( ?(?:(\d[\dd+, -]{0,80}?) ?(?:hps?|hit points)|hps? (\d[\d, ]{0,80}))(?: each)? ?\)", re.I
)


def trimmed(block: Block) -> tuple[dict[str, Part], list[str]]:
    """Returns the block's parts without the prose that trails them, and then that prose."""
    parts, strays = {}, []
    for key, part in block.parts.items():
        ends = r"\n\n|(?<!\bvs)(?<!\bft)\.\s+(?=[A-Z][a-z]* )(?!(?:Fl|Sw|Br|Cl|Wb|Jp) )"
        if key in READERS or key.startswith("unused") or key == "save":
            ends += r"|;|(?<![,/])\n(?=[A-Z][a-z]{2,}[ :.][^\d])"
        elif key in ("number", "damage"):
            ends += r"|;(?![^()]*\))|(?<![,/(:])(?<!or)\n(?=[A-Z][a-z]{2})"
        elif key in SPECIALS:
            ends = r"\n\n|(?<=\.)\n(?=[A-Z])"
        # A special ability that goes on past this point is refused, as too long for the sheet.
        most = 2 * LONGEST_LABEL if key in SPECIALS else LONGEST_VALUE
        end = re.search(ends, part.value[:most])
        at = end.start() if end else most
        parts[key] = part._replace(value=" ".join(part.value[:at].split()).strip(" .,:"))
        strays += [" ".join(piece.split()).strip(" .,") for piece in part.value[at:].split(";", 8)]
        if key.startswith("unused") and len(parts[key].value) > _LONGEST_UNUSED:
            strays.append(str(parts[key]))
    if "hd" in parts and (own := OWN_HP.search(parts["hd"].value)):
        parts.setdefault("hp", Part("hp", own[1] or own[2]))
        parts["hd"] = parts["hd"]._replace(value=parts["hd"].value.replace(own[0], "").strip())
    return parts, [stray for stray in strays if re.search(r"\w", stray)]


def attacks_of(parts: dict[str, Part]) -> Attacks:
    number, damage, gear = (parts[key].value if key in parts else "" for key in ("number", "damage", "gear"))
    if not damage and re.fullmatch(r"\d{0,2}", number) and re.search(r"\d[d-]\d", gear):
        damage = gear
    return read_attacks(*("" if NOTHING.fullmatch(text) else text for text in (number, damage)))
