"""Turns printed attacks into a ruleset's weapons and one routine of natural attacks."""

import re
from collections.abc import Iterator
from functools import lru_cache

from mapapp.formats.statblocks.attacks.blows import Blow
from mapapp.formats.statblocks.attacks.leftovers import has_leftovers
from mapapp.formats.statblocks.attacks.reading import MOST_BLOWS, Attacks, routine
from mapapp.formats.statblocks.draft import Draft, Weight
from mapapp.formats.statblocks.plurals import singular
from mapapp.model.dice import Dice, parse_dice
from mapapp.model.names import folded, listed
from mapapp.model.records import replace
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.schema.equipment import split_bonus, with_bonus

_ANY_WEAPON = Dice(1, 6)
# A natural attack has no range, so these are left to the creature's powers.
_AT_RANGE = re.compile(
    r"rock|boulder|thrown|hurl|spit|spray|spike|\bray\b|bolt|jet|gaze|breath|bow|missile|mucus|web"
)


def arm(draft: Draft, attacks: Attacks, ruleset: Ruleset, elsewhere: str = "", gear: str = "") -> list[str]:
    """Fills `weapons` and `attacks`, and returns the rest as notes. The two texts may name weapons."""
    for piece in attacks.unread:
        draft.doubt("attacks", f"The attack “{piece}” was not understood.", printed=piece)
    weapons: list[str] = []
    natural: list[str] = []
    asides = [*attacks.powers, *([f"hit: {attacks.on_all}"] if attacks.on_all else [])]
    played: list[Blow] = []
    choices = list(_split_choices(attacks, ruleset))
    # It leads with an attack that does harm, and not with a tongue that only grabs.
    for blows in sorted(choices, key=_is_harmless):
        blow, leading = blows[0], not weapons and not natural
        kind = next(_kinds(blow.name, ruleset), None) if len(blows) == 1 else None
        if kind and _weapon_replaces(draft, blow, kind, ruleset, leading):
            weapons.append(with_bonus(kind, blow.bonus))
        elif any(one.dice for one in blows) and (not natural or _can_follow(blows, played)):
            first, *others = routine(blows)
            natural += [f"or {first}" if natural else first, *others]
            draft.natural_first = draft.natural_first or leading
            played += blows
            if kind and blow.bonus:
                weapons.append(with_bonus(kind, blow.bonus))
                text = f"Its {blow} is as printed, and counts as magical only with the {weapons[-1]} in hand."
                draft.doubt("attacks", text, "note")
            asides += [_worded(one) for one in blows if not one.dice]
        elif blow.name != "weapon" or blow.dice:
            choice = ", ".join(
                _worded(one) + (f" + {one.rider}" if one.rider and one.dice else "") for one in blows
            )
            draft.doubt("attacks", f"“{choice}” is kept under Special, for you to play.", "note")
            asides.append(f"or {choice}" if natural or weapons else choice)
            if any(one.dice for one in blows):
                continue
        elif natural or weapons:
            draft.doubt("weapons", "It may also use a weapon, but none is named.", "note")
        else:
            draft.unnamed_weapon = routine([replace(blow, dice=replace(_ANY_WEAPON, plus=blow.bonus))])
        # Printed dice have their bonuses in them.
        carrying = (one for one in blows if one.rider and not (one.dice and one.rider.endswith(" bonus")))
        asides += [f"{one.name or one.dice or 'hit'}: {one.rider}" for one in carrying]
        if kind or blow.name == "weapon":
            known = {kind, *(next(_kinds(weapon, ruleset)) for weapon in weapons)}
            others = re.split(r"[,;]|\bor\b", blow.remark)
            weapons += [
                one for text in others if "+" not in text for one in _kinds(text, ruleset) if one not in known
            ]
    lacking = attacks.wants_weapon and not (natural or weapons or carried(gear, ruleset))
    if lacking and (weapons := carried(elsewhere, ruleset)):
        draft.doubt("weapons", f"The text mentions {listed(weapons)}, so it is armed with that.")
    draft.unarmed = not attacks.wants_weapon and not attacks.unread
    if attacks.rate:
        draft.cells["attack_rate"] = attacks.rate
    if (natural or weapons) and any(
        blow.name == "weapon" and blow.bonus and not blow.dice for blows in attacks.choices for blow in blows
    ):
        weight: Weight = "note" if natural else "check"
        draft.doubt("weapons", "The bonus to its damage by weapon is not applied.", weight, "weapon")
    for text in attacks.notes:
        draft.doubt("attacks" if natural else "weapons", text, "note")
    for weapon in carried(gear, ruleset):
        plain = split_bonus(weapon)[0]
        weapons = [weapon if one == plain else one for one in weapons]
        weapons += [] if any(split_bonus(one)[0] == plain for one in weapons) else [weapon]
    if weapons:
        draft.cells["weapons"] = "; ".join(dict.fromkeys(weapons))
    if natural:
        draft.cells["attacks"] = "; ".join(natural)
    for text in (*attacks.repairs, *attacks.remarks):
        draft.doubt(
            "attacks" if natural else "weapons", text, printed=(re.findall("“(.*?)”", text) or [""])[0]
        )
    named = (one for blows in choices for one in blows if one.dice or one.name != "weapon")
    made = [*(f"{one} {one.rider} +{one.bonus}" for one in named), *([] if natural else draft.unnamed_weapon)]
    said = [*attacks.repairs, *attacks.remarks, *(text for text in attacks.notes if "rolled as" in text)]
    # A weapon that is named stands for the word, and so does one that is still to be found.
    armed = "weapon" if weapons or not natural else ""
    if has_leftovers(attacks.printed, " ; ".join([*made, *asides, *weapons, *said, armed])):
        draft.printed_attacks = f"attacks as printed: {attacks.printed}"
        text = f"A part of “{attacks.printed}” is not understood. It is kept under Special for you to play."
        draft.doubt("special", text, "note")
    return asides


def arm_by_default(draft: Draft) -> None:
    """One that fights "by weapon", with none named, does the damage of a common one."""
    if draft.unnamed_weapon and not draft.cells.keys() & {"weapons", "attacks"}:
        draft.cells["attacks"] = "; ".join(draft.unnamed_weapon)
        dice = draft.unnamed_weapon[0].rpartition(" ")[2]
        draft.doubt("attacks", f"No weapon is named, so it has one that does {dice}.", "note")


def _is_harmless(blows: list[Blow]) -> bool:
    return all(blow.dice == Dice(0, 1) and re.search("grab|drag|grapple", blow.rider) for blow in blows)


def _can_follow(blows: list[Blow], played: list[Blow]) -> bool:
    """What rides on an attack goes by its name, so two of one name must carry the same."""
    alike = all(one.rider == blow.rider for blow in blows for one in played if one.name == blow.name != "")
    thrown = any(_AT_RANGE.search(blow.name) for blow in blows)
    return alike and not thrown and sum(one.times for one in (*played, *blows)) <= MOST_BLOWS


def _worded(blow: Blow) -> str:
    remark = f" ({blow.remark})" if blow.remark and not blow.dice and blow.remark != blow.name else ""
    return f"{blow.times} x {blow}{remark}" if blow.times > 1 else f"{blow}{remark}"


def _split_choices(attacks: Attacks, ruleset: Ruleset) -> Iterator[list[Blow]]:
    """Splits attacks that cannot be made together, such as a list of weapons, or a bow and a bite."""
    for blows in attacks.choices:
        kinds = [_names(ruleset).get(folded(blow.name)) for blow in blows]
        at_once = attacks.together and all(blow.dice for blow in blows)
        if all(kinds) and len(set(kinds)) > 1 and not at_once:
            yield from ([blow] for blow in blows)
            continue
        apart = [
            blow
            for blow, kind in zip(blows, kinds, strict=True)
            if (blow.name == "weapon" and not blow.dice)
            or (kind and not (blow.dice and ruleset.book.weapons[kind].melee))
        ]
        if together := [blow for blow in blows if blow not in apart]:
            yield together
        yield from ([blow] for blow in apart)


def _weapon_replaces(draft: Draft, blow: Blow, kind: str, ruleset: Ruleset, leading: bool) -> bool:
    """Says whether the ruleset's weapon replaces a printed attack. The main melee attack's figures win."""
    weapon = ruleset.book.weapons[kind]
    dice = parse_dice(weapon.damage[0])
    own: Dice = replace(dice, plus=dice.plus + blow.bonus)
    same = blow.dice in (None, own)
    if blow.dice and weapon.melee and leading and (not same or blow.times > 1):
        return False
    if not same:
        text = f"“{blow}” becomes the ruleset's {with_bonus(kind, blow.bonus)}, which does {own}."
        draft.doubt("weapons", text, "check" if leading else "note")
    elif folded(blow.name) != folded(kind):
        draft.doubt("weapons", f"“{blow.name}” is taken as the ruleset's {kind}.", "note")
    if blow.times > 1 and weapon.rate != str(blow.times):
        draft.doubt(
            "weapons", f"The ruleset says how often the {kind} attacks, not the printed {blow.times}."
        )
    if blow.bonus:
        figure = ruleset.notation.attack_name
        text = (
            f"The +{blow.bonus} of the {kind} is added to its rolls; see that {figure} does not count it too."
        )
        draft.doubt("weapons", text, "note")
    return True


def carried(text: str, ruleset: Ruleset) -> list[str]:
    found = []
    for phrase in re.split(r"[,;.\n]|\band\b|\bor\b", text.lower()[:2000]):
        bonus = re.search(r"\+ ?([1-5])\b", phrase)
        kinds = () if re.search(r"\b(?:staff|javelin) of\b", phrase) else _kinds(phrase, ruleset)
        found += [with_bonus(kind, int(bonus[1]) if bonus else 0) for kind in kinds]
    return list(dict.fromkeys(found))


def _kinds(text: str, ruleset: Ruleset) -> Iterator[str]:
    """Finds the weapons that a text names, each by the longest name that fits."""
    words, names = re.findall(r"[^\W\d_]+", text), _names(ruleset)
    while words:
        for length in (5, 4, 3, 2, 1):
            name = "".join(words[:length])
            if kind := names.get(folded(name)) or (name[-1] == "s" and names.get(folded(singular(name)))):
                yield kind
                break
        del words[:length]


@lru_cache(4)
def _names(ruleset: Ruleset) -> dict[str, str]:
    """Lists the weapons' names, except fists, flasks and spells, which have no damage of their own."""
    weapons = {kind: weapon for kind, weapon in ruleset.book.weapons.items() if weapon.damage[0] != "0"}
    return {folded(name): kind for kind, weapon in weapons.items() for name in (*weapon.aliases, kind)}
