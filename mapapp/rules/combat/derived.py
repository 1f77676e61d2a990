"""The figures that the rules work out from a sheet, beside the ones that the DM has put in their place."""

from functools import lru_cache

from mapapp.model.creatures.creature import Creature, replace_in_fight
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record, replace
from mapapp.model.situation import Situation
from mapapp.rules.combat.attack import Attacker, Manner
from mapapp.rules.creatures.routines import melee_attacks
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruling import Ruling
from mapapp.rules.schema.bonuses import Role
from mapapp.rules.schema.modifiers import Modifier

SAVE = "save "  # the key of a saving throw is this and then its kind


class Derived(Record):
    label: str
    value: str  # the value that is used in play
    by_rules: str
    overruled: bool


@lru_cache(maxsize=256)
def figures(ruleset: Ruleset, sheet: Sheet) -> dict[str, Derived]:
    """A monster's printed AC overrules nothing, since the rules have no armour to work it out from."""
    own = ruleset.profile(sheet)
    plain = ruleset.profile(replace(sheet, ac=None, thac0=None, saves=(), attack_rate=None))
    attacks = melee_attacks(ruleset.book, plain)
    notation = ruleset.notation
    thac0s = notation.thac0(own.thac0), notation.thac0(plain.thac0)
    rows: dict[str, tuple[str, object, object, object]] = {
        "ac": ("AC", notation.ac(own.ac), notation.ac(plain.ac), sheet.char_class or sheet.armor),
        "thac0": (notation.attack_name, *thac0s, sheet.char_class or sheet.hd),
        "attack_rate": ("melee attacks", own.attack_rate or attacks, attacks, True),
    }
    for kind, number in own.saves.items():
        rows[SAVE + kind] = (f"{kind} save", number, plain.saves[kind], True)
    return {
        key: Derived(label, str(value), str(by_rules), bool(derivable) and value != by_rules)
        for key, (label, value, by_rules, derivable) in rows.items()
    }


def ac_changes(ruleset: Ruleset, encounter: Encounter, creature: Creature) -> list[Modifier]:
    """Lists what the creature's state and its declared action do to its AC against a blow from in front."""
    lines = _against_itself(ruleset, encounter, replace(creature, hidden=False)).counted("ac")
    settled = _settled_by(ruleset, creature, "target", "arc", "kind")
    return [line for line in lines if line.id in settled]


def idle_armor(ruleset: Ruleset, encounter: Encounter, creature: Creature) -> list[Modifier]:
    """Lists the worn things that would better the creature's AC, and do not count."""
    worn = {rule.id for rule in ruleset.bearing.rules(creature, "target")}
    lines = _against_itself(ruleset, encounter, creature).modifiers if worn else ()
    return [line for line in lines if line.id in worn and line.applies_to == "ac" and not line.on]


def attack_changes(ruleset: Ruleset, encounter: Encounter, creature: Creature) -> list[Modifier]:
    """Lists what the creature's state does to all of its attack rolls, beyond the bonuses on its sheet."""
    lines = _against_itself(ruleset, encounter, replace_in_fight(creature, action=None)).counted("attack")
    settled = _settled_by(ruleset, creature, "attacker", "arc")
    return [line for line in lines if line.id in settled and not line.on_sheet]


def _against_itself(ruleset: Ruleset, encounter: Encounter, creature: Creature) -> Ruling:
    blow = Manner(weapon=ruleset.book.attack.unarmed)
    return Attacker(ruleset, encounter.having(creature), creature.id, blow).against(creature, Situation())


def _settled_by(ruleset: Ruleset, creature: Creature, role: Role, *given: str) -> set[str]:
    """Names the modifiers that depend on one party to an attack alone, apart from the facts `given`."""
    return {
        rule.id
        for rule in (*ruleset.modifiers, *ruleset.bearing.rules(creature, role))
        if all(fact in given or fact.startswith((f"{role}.", "option.")) for fact in rule.applies_by)
    }


def overrulings(ruleset: Ruleset, sheet: Sheet) -> list[str]:
    """Lists the figures that the DM has replaced, such as "DM's THAC0 12, not 16"."""
    changed = {key: one for key, one in figures(ruleset, sheet).items() if one.overruled}
    saves = [one.value for key, one in figures(ruleset, sheet).items() if key.startswith(SAVE)]
    # A stat block prints all its saves, and they are told together.
    together = sum(key.startswith(SAVE) for key in changed) > 2
    lines = [
        f"DM's {one.label} {one.value}, not {one.by_rules}"
        for key, one in changed.items()
        if not (together and key.startswith(SAVE))
    ]
    return (
        [*lines, f"DM's saves {'/'.join(saves if len(set(saves)) > 1 else saves[:1])}"] if together else lines
    )


def special_attack(ruleset: Ruleset, sheet: Sheet) -> list[str]:
    """Lists the special attacks that these rules play, such as "hug on a natural 20"."""
    die = f"{sheet.special_on}+" if sheet.special_on < 20 else "20"
    return [f"{name} on a natural {die}" for name in sheet.special_hit if ruleset.uses("special_hit")]
