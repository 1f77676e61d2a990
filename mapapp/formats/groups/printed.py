"""Stat blocks as adventures and bestiaries print them, read into drafts."""

import re

from mapapp.formats.groups.namesakes import fill_in_from_bestiary
from mapapp.formats.statblocks import labels, typography
from mapapp.formats.statblocks.arms import arm
from mapapp.formats.statblocks.draft import Draft, check_length
from mapapp.formats.statblocks.figures import READERS, Figure, as_shown, for_ascending, read_figure
from mapapp.formats.statblocks.headings import read_class, read_heading
from mapapp.formats.statblocks.labels import Block, Part
from mapapp.formats.statblocks.parts import NOTHING, OWN_HP, SPECIALS, attacks_of, trimmed
from mapapp.formats.statblocks.traits import add_traits, rescale_morale, take_saves
from mapapp.model.dice import Dice
from mapapp.model.errors import InputError
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.schema.notation import Notation

_SCORES = re.compile(r"\b(?:S|D|I|Ch) ?\d+[,/]? ")


def read_blocks(text: str, ruleset: Ruleset) -> list[Draft]:
    """Returns a draft for each stat block, or an empty list if the text holds no statistics."""
    check_length(text)
    in_rows = labels.columns_to_rows(text := typography.plain(text))
    drafts = [_draft(block, ruleset) for block in labels.cut(in_rows) if _has_figures(block)]
    for draft in drafts if in_rows != text else ():
        draft.doubt(
            "", "Labels and values came as two lists, and are paired in order. See that they line up."
        )
    return drafts


def take_figure(draft: Draft, key: str, part: Part, notation: Notation) -> Figure | None:
    """Puts a printed figure into its cell, with a doubt for whatever was changed or left out."""
    cell = "ac" if key == "aac" else key
    try:
        figure = read_figure(key, part.value)
    except InputError:
        draft.doubt(cell, f"“{_short(str(part))}” was not understood.", printed=part.value)
        return None
    draft.cells[cell] = figure.value
    if cell == "ac" and notation.ascending:
        figure = for_ascending(figure, part.value, notation)
    if figure.change:
        draft.doubt(cell, figure.change.strip(), "note" if figure.exact else "check", part.value)
    if key == "hd" and (own := OWN_HP.match(figure.rest)):
        draft.cells.setdefault("hp", own[1])
        figure = figure._replace(rest=figure.rest[own.end() :])
    rest = re.sub(r"^ ?each\b", "", figure.rest).strip(" ,.")
    if re.search(r"\w", rest):
        # Words alone, such as "(chain mail)", only say where the figure comes from.
        weighty = (
            figure.value == "0" if key == "move" else key != "xp" and re.search(r"\d|\b(?:or|to)\b", rest)
        )
        taken = as_shown(cell, figure.value, notation) if cell == "ac" else figure.value
        text = f"{part.label} {_short(taken)} is taken, and “{_short(rest)}” is not used."
        draft.doubt(cell, text, "check" if weighty else "note", rest)
    return figure


def _has_figures(block: Block) -> bool:
    found = block.parts.keys() & {"ac", "aac", "hd", "hp", "thac0", "move", "number", "damage"}
    return len(found) >= 2 or any(
        re.search(r"\d", block.parts[key].value[:4]) for key in found & {"ac", "hd"}
    )


def _draft(block: Block, ruleset: Ruleset) -> Draft:
    draft, heading = Draft(), read_heading(block.lead)
    parts, strays = trimmed(block)
    draft.cells |= {key: text for key, text in (("name", heading.name), ("count", heading.count)) if text}
    if heading.guessed and heading.name:
        draft.doubt("name", f"The name “{heading.name}” is picked out of a sentence.", printed=heading.name)
    for part in parts.values():
        if part.slip:
            draft.doubt("", f"“{part.label}” looks like a misprinted label.", printed=part.label)
    strays = _take_class(draft, heading.class_words, parts, strays)
    asides = []
    if "save" in parts and "move" in parts and re.fullmatch(r"[1-5]0", parts["move"].value):
        parts["move"] = parts["move"]._replace(value=parts["move"].value + "'")
    for key, part in parts.items():
        if key in READERS and not (key == "aac" and "ac" in parts):
            figure = take_figure(draft, key, part, ruleset.notation)
            if key == "move" and figure and re.search(r"\d", figure.rest):
                asides.append(f"moves {part.value}")
    if draft.cells.get("magic_resistance") == "0":
        del draft.cells["magic_resistance"]
    if "morale" in draft.cells and (dice := _morale_dice(parts, int(draft.cells["morale"]))):
        rescale_morale(draft, ruleset, dice)
    said = {
        key: parts[key].value for key in SPECIALS if key in parts and not NOTHING.fullmatch(parts[key].value)
    }
    gear = parts["gear"].value if "gear" in parts else ""
    elsewhere = ". ".join([gear, heading.class_words.partition(" ")[2], heading.prose[-600:], *strays])
    extras = arm(draft, attacks_of(parts), ruleset, elsewhere)
    both = said.get("special", "")
    fill_in_from_bestiary(draft, "; ".join(said.values()))
    add_traits(
        draft,
        ruleset,
        "; ".join([said.get("special attacks", ""), both, *extras]),
        "; ".join([said.get("special defences", ""), both]),
    )
    _take_special(
        draft,
        [*extras, *said.values(), *asides, *(str(parts[key]) for key in ("scores", "gear") if key in parts)],
    )
    if "scores" in parts:
        draft.doubt(
            "special", "Its ability scores are not applied, as the printed figures count them.", "note"
        )
    if "save" in parts and not take_saves(draft, ruleset, parts["save"].value):
        draft.doubt("", f"“{_short(str(parts['save']))}” is not used; the ruleset gives its saves.", "note")
    for stray in filter(None, [heading.prose.strip(), *strays]):
        draft.doubt(
            "", f"“{_short(stray)}” was not read.", "check" if re.search(r"\d", stray) else "note", stray
        )
    return draft


def _take_class(draft: Draft, heading: str, parts: dict[str, Part], strays: list[str]) -> list[str]:
    """Takes a class and level in place of Hit Dice, and returns the stray texts that are still unread."""
    given = " ".join(parts[key].value for key in ("class", "level") if key in parts)
    hd = parts["hd"].value if "hd" in parts else ""
    trailing = [part.value.partition(",")[2] for key, part in parts.items() if key in ("ac", "move", "hp")]
    short = [stray for stray in strays if len(stray) < 40]
    # In "S 17, D 12, C 15", the last is Constitution.
    sources = [given, hd, heading, *(one for one in (*short, *trailing) if not _SCORES.search(one))]
    found = next(filter(None, map(read_class, sources)), None)
    if found and (not hd[:1].isdecimal() or hd == found[1]):
        draft.cells["class"], draft.cells["level"], words = found
        draft.doubt("class", f"“{words}” is taken as a {found[0]} of level {found[1]}.", "note", words)
        parts.pop("hd", None)
        return [stray for stray in strays if stray.strip("() ") != words]
    level = parts["level"].value if "level" in parts else ""
    normal = next(
        (one for one in sources if re.search(r"\b(?:0|zero)(?:th)?[- ]le?ve?l|\blevel 0|\bNM\b", one, re.I)),
        None,
    )
    if not hd and (normal or level[:1].isdecimal()):
        draft.cells["hd"] = value = "1-1" if normal or level[0] == "0" else re.split(r"\D", level)[0]
        draft.doubt("hd", f"It has a level and no class, which is taken as {value} Hit Dice.")
        return [stray for stray in strays if stray != normal]
    return [*strays, *(str(parts[key]) for key in ("class", "level") if key in parts)]


def _morale_dice(parts: dict[str, Part], score: int) -> Dice | None:
    """Returns the dice that a printed morale score is for, if the block shows which game it is from."""
    if _is_basic(parts) and 2 <= score <= 12:
        return Dice(2, 6)
    advanced = score > 12 or "thac0" in parts or not parts["morale"].value[:1].isdecimal()
    return Dice(2, 10) if advanced and 2 <= score <= 20 else None


def _is_basic(parts: dict[str, Part]) -> bool:
    """Says whether a block is from a game with 2d6 morale. Those print saves, two ACs or a move in feet."""
    ac, move, morale = (parts[key].value if key in parts else "" for key in ("ac", "move", "morale"))
    signs = "save" in parts or "aac" in parts or "[" in ac or re.match(r"\d+ ?(?:'|ft)|\d+0 \(", move)
    return bool(signs) and morale[:1].isdecimal()


def _take_special(draft: Draft, pieces: list[str]) -> None:
    special = "; ".join(dict.fromkeys(filter(None, pieces)))
    if special:
        draft.cells["special"] = special


def _short(text: str) -> str:
    return f"{text[:70]}…" if len(text) > 72 else text
