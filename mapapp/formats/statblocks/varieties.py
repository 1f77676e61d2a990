"""What a bestiary's description says of one variety of a creature: its section, its age or its Hit Dice."""

import re
from collections.abc import Sequence

from mapapp.formats.statblocks import labels
from mapapp.formats.statblocks.marks import row_label
from mapapp.formats.statblocks.plurals import singular

_SUBHEADING = re.compile(r"[A-Z][^\n.:;]{2,40}")
_SENTENCE_END = re.compile(r"(?<!\bvs\.)(?<=[.!?]) ")
_BY_HIT_DICE = re.compile(r"(?m)(?:^\d{1,2} HD:? (?:MV|AC)\b.*\n?){2,}")
_AGE = re.compile(
    r"(?m)^\d{1,2} (?P<age>[A-Z][A-Za-z ]{2,14}) [\d -]{3,20} (?P<ac>-?\d{1,2}) "
    r"(?P<breath>\d{1,2}d\d{1,2}(?:\+\d{1,2})?) (?P<rest>.*)\n?"
)
_MOST_ROWS = 30


def described(description: str, title: str, headings: Sequence[str]) -> list[str]:
    """Gives each column of a table the sections that are headed with its name, or else the common part."""
    names = [_words(heading) - _words(title) for heading in headings]
    common: list[str] = []
    own: list[list[str]] = [[] for _ in headings]
    owners: list[list[str]] = [common]
    for line in description.split("\n"):
        words = _words(line) if _SUBHEADING.fullmatch(line) and len(line.split()) <= 5 else set()
        named = [own[place] for place, name in enumerate(names) if name and name <= words]
        if named or (words > _words(title) and title):
            owners = named  # a kindred creature that has no column is passed over
        else:
            for lines in owners:
                lines.append(line)
    of_all = [line for line in common if re.match(r"(?:\w+ ){0,4}[Aa]ll ", line)]
    return [
        "\n".join(_without_others(line, name, names) for line in ([*lines, *of_all] if lines else common))
        for name, lines in zip(names, own, strict=True)
    ]


def _words(text: str) -> set[str]:
    return {singular(word) for word in re.findall(r"[^\W\d_]{3,}", text.lower())}


def _without_others(line: str, name: set[str], names: list[set[str]]) -> str:
    """Leaves out each sentence whose first words name another column, and not this one."""
    kept = []
    for sentence in _SENTENCE_END.split(line):
        words = _words(" ".join(sentence.split()[:7]))
        if (name and name <= words) or not any(other and other <= words for other in names):
            kept.append(sentence)
    return " ".join(kept)


def with_least_hit_dice(text: str) -> str:
    """Under a table, lines such as "17 HD: MV 21, AC 2" give what its rows leave open. The first is taken."""
    pieces, done = [], 0
    for listing in _BY_HIT_DICE.finditer(text):
        lines = text[done : listing.start()].split("\n")
        first = listing[0].partition("\n")[0].partition("HD")[2]
        parts = {key: one.value for block in labels.cut(first, False) for key, one in block.parts.items()}
        filled = False
        for place in range(len(lines) - 1, max(-1, len(lines) - _MOST_ROWS), -1):
            field, label, value = row_label(lines[place]) or ("", "", "")
            if field in parts and not re.search(r"\d", value):
                lines[place], filled = f"{label} {parts.pop(field)}", True
            elif field == "number" and "damage" in parts and re.match(r" ?\d \(?see ", value, re.I):
                lines[place] = f"{label} {value.split()[0]} ({parts.pop('damage')})"
        pieces.append("\n".join(lines) if filled else text[done : listing.end()])
        done = listing.end()
    return "".join([*pieces, text[done:]])


def of_its_age(description: str, ac: str) -> tuple[str, dict[str, str]]:
    """A dragon's rows are for one age, which its AC shows in the table of ages.

    Returns the description with that age's breath in place of the table, and the age's other figures.
    """
    description = re.sub(r"(?m)^Age .{0,60}\bAC\b.*\n", "", description)
    row = next((row for row in _AGE.finditer(description) if row["ac"] == ac), None)
    if not row:
        return _AGE.sub("", description), {}
    figures = {"age": row["age"].lower()}
    if resistance := re.search(r"(\d{1,3})%", row["rest"]):
        figures["magic_resistance"] = resistance[1]
    if xp := re.search(r"\d{1,3},\d{3}$|\d{3,6}$", row["rest"]):
        figures["xp"] = xp[0].replace(",", "")
    return f"Its breath weapon does {row['breath']} damage.\n\n{_AGE.sub('', description)}", figures
