"""The numbers that follow from a creature's sheet: Armor Class, THAC0, hit points and attacks."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import Sheet, nature, parse_hit_dice, parse_strength
from mapapp.model.dice import parse_dice
from mapapp.model.effect import THREAT_TAGS
from mapapp.model.errors import InputError, located
from mapapp.model.names import folded, listed, pick, quoted
from mapapp.model.records import Record, by_identity, replace
from mapapp.rules.schema.book import Book
from mapapp.rules.schema.equipment import (
    OFF_HAND,
    Arm,
    Catalogue,
    Enchantment,
    Weapon,
    split_bonus,
    split_make,
    split_save_bonus,
    with_bonus,
)
from mapapp.rules.sheet import classes, grip, thrown
from mapapp.rules.sheet.classes import COMMONER_HP, MONSTER, WARRIOR, Rank
from mapapp.rules.sheet.weapon_names import WeaponNames

# The tables that these numbers are read from, and their columns.
TABLES = {
    "thac0": (),
    "monster_thac0": ("thac0",),
    "groups": ("hit_die", "last_die", "hp_after"),
    "dexterity": ("defense",),
    "constitution": ("hp", "warrior_hp"),
}
_NO_POWER = Enchantment()
_NATURAL = re.compile(
    r"(?P<before>[^\d()]*?)[\s:(]*(?P<dice>d?\d[\dd\s+\-–−]*)\)?\s*\(?(?P<after>[^\d()]*)\)?", re.I
)


class Profile(Record):
    ac: int
    thac0: int
    usual_hp: int
    title: str  # such as "fighter 7" or "4+1 HD"
    arms: tuple[Arm, ...]
    facts: Mapping[str, Any]
    ranks: tuple[Rank, ...]  # its classes
    level: int  # its highest level
    hit_dice: tuple[float, int]  # a character's are its level
    saves: Mapping[str, int]
    attack_rate: Fraction | None  # set only where the DM has given one
    styles: tuple[str, ...]  # its rows in the table of fighting styles
    shield_in_hand: bool = False
    slung: "Profile | None" = None  # the same with its shield on its back
    fists: Arm | None = None  # for when it has thrown all else

    def level_as(self, group: str) -> int | None:
        return _level_as(self.ranks, group)

    def in_hand(self, creature: Creature) -> Arm:
        return self.arms[creature.in_hand if creature.in_hand < len(self.arms) else 0]

    def as_held(self, creature: Creature) -> "Profile":
        """Gives these numbers as what is in the creature's hands leaves them.

        It has no shield if its weapons leave that no hand, and has fists once it has thrown its last weapon.
        """
        own = self._less_thrown(creature) if creature.thrown or creature.ammo else self
        if own.slung is None:
            return own
        busy = creature.sheet.off_hand or grip.takes_both_hands(own.in_hand(creature), creature.sheet.size)
        return own.slung if busy else own

    def _less_thrown(self, creature: Creature) -> "Profile":
        gone = [arm for arm in self.arms if thrown.is_gone(creature, self.arms, arm)]
        own = _unpaired(self) if any(arm.hand == "off" for arm in gone) else self
        return _with_fists(own) if gone and not thrown.at_hand(creature, self.arms) else own


def _with_arms(profile: Profile, arms: tuple[Arm, ...]) -> Profile:
    return replace(profile, arms=arms, slung=profile.slung and replace(profile.slung, arms=arms))


@by_identity
def _with_fists(profile: Profile) -> Profile:
    return _with_arms(profile, (*profile.arms, *filter(None, [profile.fists])))


@by_identity
def _unpaired(profile: Profile) -> Profile:
    return _with_arms(
        profile, tuple(replace(arm, hand=None) if arm.hand == "main" else arm for arm in profile.arms)
    )


class Profiler:
    def __init__(self, book: Book) -> None:
        self._book, self._tables = book, book.tables
        self.weapons = Catalogue("weapon", book.weapons)
        self.weapon_names = WeaponNames(book, self.weapons)
        self.armor = Catalogue("armour", book.armor)
        self.shields = Catalogue("shield", book.shields)
        self.classes = Catalogue("class", book.classes)
        self.save_kinds = Catalogue("saving throw", book.save_kinds)
        self._groups = {char_class.group for char_class in book.classes.values()}
        types = [type_ for weapon in book.weapons.values() for type_ in weapon.types]
        types += [effect.type for effect in book.effects.values() if effect.type]
        self._harms = dict.fromkeys([*types, *THREAT_TAGS, *book.conditions, *book.effects])

    def profile(self, sheet: Sheet) -> Profile:
        """Works out a sheet's numbers. An InputError's message starts with the key that is wrong."""
        ranks = classes.ranks_of(self.classes, sheet)
        with located("hd"):
            hit_dice = parse_hit_dice(sheet.hd) if sheet.hd else None
        with located("str"):
            strength = parse_strength(sheet.strength)
        with located("armor"):
            armor_name, armor_bonus = split_bonus(sheet.armor or "")
            armor = self.armor[armor_name] if sheet.armor else None
        with located("shield"):
            shield_name, shield_bonus = split_bonus(sheet.shield or "")
            shield = self.shields[shield_name].bonus + shield_bonus if sheet.shield else 0
        if sheet.off_hand and sheet.ac is None:
            shield = shield_bonus = 0  # it is strapped to the back
        with located("hit_only_by"):
            if sheet.hit_only_by and not re.fullmatch(r"silver|\+?[1-9]", sheet.hit_only_by, re.IGNORECASE):
                raise InputError(f'write "silver" or a plus such as "+1", not {quoted(sheet.hit_only_by)}')
        # Rules without special attacks let a sheet carry its own, for a change of ruleset.
        special = () if self._book.attack.critical == "none" else sheet.special_hit
        for key, effects in (("on_touch", sheet.on_touch), ("special_hit", special)):
            with located(key):
                for name in effects:
                    pick("effect", name, self._book.effects)
        for key, words in (("resists", sheet.resists), ("immune", sheet.immune)):
            with located(key):
                for word in words:
                    pick("kind of harm", word, self._harms)
        dodge = -self._tables["dexterity"].whole(sheet.dexterity, "defense")
        worn = (armor.ac - armor_bonus if armor else self._book.attack.unarmored_ac) - shield
        level = max((rank.level for rank in ranks), default=int(hit_dice[0]) if hit_dice else sheet.level)
        dice = (level, 0) if ranks else hit_dice or (0.5, 0)
        title = f"{'/'.join(rank.name for rank in ranks)} {'/'.join(str(rank.level) for rank in ranks)}"
        thac0 = self._thac0(ranks, hit_dice) if sheet.thac0 is None else sheet.thac0
        whole = Profile(
            ac=(worn if sheet.ac is None else sheet.ac) - dodge,
            thac0=thac0,
            usual_hp=self._usual_hp(ranks, sheet, hit_dice) * sheet.unit,
            title=title if ranks else f"{sheet.hd} HD" if sheet.hd else "",
            arms=self._arms(sheet, ranks),
            shield_in_hand=bool(sheet.shield) and not (sheet.off_hand and sheet.ac is None),
            fists=self.loose(self._book.attack.unarmed) if sheet.weapons else None,
            styles=self._styles(sheet),
            ranks=ranks,
            level=level,
            hit_dice=dice,
            saves=self._saves(ranks, sheet, dice),
            attack_rate=_attack_rate(sheet.attack_rate) if sheet.attack_rate else None,
            facts={
                "class": tuple(rank.name for rank in ranks) or None,
                "group": tuple(rank.group for rank in ranks) or (MONSTER,),
                "level": level,
                **{f"{group}_level": _level_as(ranks, group) or 0 for group in self._groups},
                "race": (sheet.race or "").lower(),
                "size": sheet.size,
                "str": strength,
                "str_text": sheet.strength,
                "dex": sheet.dexterity,
                "con": sheet.constitution,
                "int": sheet.intelligence,
                "wis": sheet.wisdom,
                "cha": sheet.charisma,
                "armor": self.armor.key(armor_name) if armor else None,
                "armor_type": armor.type if armor else None,
                "shield_bonus": shield,
                "dex_bonus": dodge,
                "armor_bonus": armor_bonus + shield_bonus,
                "armor_plus": armor_bonus,
                "save_bonus": sheet.save_bonus,
                "thac0": thac0,
                "hd": dice[0],
                "hd_plus": dice[1],
                "move": sheet.move,
                "men": sheet.unit,
                "interval": sheet.interval or 0,
                "undead": sheet.undead is not None,
                "nature": nature(sheet),
                "armor_class": worn if sheet.ac is None else sheet.ac,
            },
        )
        if not whole.shield_in_hand:
            return whole
        facts = {**whole.facts, "shield_bonus": 0, "armor_bonus": armor_bonus}
        facts["armor_class"] += shield
        return replace(whole, slung=replace(whole, ac=whole.ac + shield, facts=facts, shield_in_hand=False))

    def find_arm(self, creature: Creature, arms: tuple[Arm, ...], typed: str) -> int:
        """Finds the index of the weapon or natural attack that is meant. Its magic need not be typed."""
        name, bonus = split_bonus(split_make(typed)[0])
        matches = [n for n, arm in enumerate(arms) if folded(typed) in (folded(arm.name), folded(arm.label))]
        matches = matches or [n for n, arm in enumerate(arms) if folded(arm.kind) == folded(name)]
        if not matches:
            written = self.weapon_names.read(typed)
            bonus, power = written.plus, written.enchantment
            matches = [
                n for n, arm in enumerate(arms) if (power in arm.name if power else arm.kind == written.kind)
            ]
            matches = matches or [n for n, arm in enumerate(arms) if folded(name) in folded(arm.kind)]
        if not matches:
            carried = listed(arm.name for arm in arms)
            raise InputError(f"{creature.name} has no {quoted(typed)}, only {carried}")
        return min(matches, key=lambda n: (thrown.is_gone(creature, arms, arms[n]), arms[n].bonus != bonus))

    def _thac0(self, ranks: tuple[Rank, ...], hit_dice: tuple[float, int] | None) -> int:
        if ranks:
            return min(classes.thac0(self._book, rank) for rank in ranks)
        dice, plus = hit_dice or (0, 0)
        more = 0 < self._book.attack.plus_is_a_die <= plus
        return self._tables["monster_thac0"].whole(0.5 if dice == 1 and plus < 0 else dice + more, "thac0")

    def _usual_hp(self, ranks: tuple[Rank, ...], sheet: Sheet, hit_dice: tuple[float, int] | None) -> int:
        if ranks:
            return classes.usual_hp(self._book, ranks, sheet.constitution)
        average = (self._tables["groups"].whole(MONSTER, "hit_die") + 1) / 2
        return max(1, math.ceil(hit_dice[0] * average) + hit_dice[1]) if hit_dice else COMMONER_HP

    def _saves(self, ranks: tuple[Rank, ...], sheet: Sheet, hit_dice: tuple[float, int]) -> dict[str, int]:
        """With no table of its own, a monster saves as a warrior with a level for every four added points."""
        dice, plus = hit_dice
        rows = [(self._saves_as(rank), rank.level) for rank in ranks]
        whole = int(dice) - (dice == 1 and plus < 0)
        own = f"saves_{MONSTER}" in self._tables
        rows = rows or [(MONSTER, whole) if own else (WARRIOR, whole + math.ceil(plus / 4))]
        numbers = {
            kind: min(
                self._tables[f"saves_{group}"].whole(level, one.column or kind) for group, level in rows
            )
            for kind, one in self._book.save_kinds.items()
        }
        with located("saves"):
            return numbers | dict(map(self.own_save, sheet.saves))

    def _saves_as(self, rank: Rank) -> str:
        if not rank.level:
            return WARRIOR
        return rank.name if f"saves_{rank.name}" in self._tables else rank.group

    def own_save(self, text: str) -> tuple[str, int]:
        """Reads a saving throw that the DM gives outright, such as "spell 12"."""
        match = re.fullmatch(r"(.*[^\s:=\d-])[\s:=]*(\d{1,2})", text)
        if not match:
            raise InputError(f'write the kind and a number, such as "spell 12", not {quoted(text)}')
        return self.save_kinds.key(match[1]), int(match[2])

    def _styles(self, sheet: Sheet) -> tuple[str, ...]:
        """Under rules that have no table of fighting styles, a sheet's styles are ignored."""
        table = self._tables.get("fighting_styles")
        if table is None:
            return ()
        with located("styles"):
            return tuple(dict.fromkeys(pick("style", name, table.rows) for name in sheet.styles))

    def _arms(self, sheet: Sheet, ranks: tuple[Rank, ...]) -> tuple[Arm, ...]:
        with located("proficient"):
            trained = None if sheet.proficient is None else {self._family(name) for name in sheet.proficient}
        with located("specialized"):
            mastered = {self._family(name) for name in sheet.specialized}
        with located("weapons"):
            weapons = [self._carried(name, sheet, trained, mastered) for name in sheet.weapons]
        with located("attacks"):
            natural: list[Arm] = []
            routine = 0
            for text in sheet.attacks:
                plain = re.sub(r"(?i)^\s*or\s+", "", text)  # "or sting 1d6" begins another routine
                routine += bool(natural) and plain != text
                natural.append(replace(self._natural(plain, sheet), routine=routine))
        if sheet.off_hand:
            with located("off_hand"):
                second = self._carried(sheet.off_hand, sheet, trained, mastered)
            weapons = self._paired(sheet, ranks, weapons, second)
        with located("mastery"):
            best = {self._family(name) for name in sheet.mastery}
        weapons = [
            replace(arm, mastered=True, proficient=True) if (arm.weapon.family or arm.kind) in best else arm
            for arm in weapons
        ]
        arms = weapons + natural or [self.loose(self._book.attack.unarmed)]
        with located("on_hit"):
            for text in sheet.on_hit:
                only, _, name = text.rpartition(":")
                name, bonus = split_save_bonus(name.strip(), self._book.effects)
                effect = with_bonus(pick("effect", name, self._book.effects), bonus)
                kind = pick("attack", only, {arm.kind for arm in arms}) if only else None
                arms = [
                    replace(a, effects=(*a.effects, effect)) if kind in (None, a.kind) else a for a in arms
                ]
        return tuple(arms)

    def _paired(self, sheet: Sheet, ranks: tuple[Rank, ...], weapons: list[Arm], second: Arm) -> list[Arm]:
        """A weapon that makes no lawful pair with the second is used alone, at no penalty."""
        faults = [grip.pair_fault(self._book.attack, ranks, sheet.size, arm, second) for arm in weapons]
        mains = [
            replace(arm, unpaired=fault) if fault else replace(arm, hand="main")
            for arm, fault in zip(weapons, faults, strict=True)
        ]
        useless = faults[0] if faults and all(faults) else None
        return [*mains, replace(second, hand="off", name=second.name + OFF_HAND, unpaired=useless)]

    def is_harm(self, word: str) -> bool:
        """Says whether a creature can resist this, or be immune to it."""
        return word in self._harms

    def loose(self, name: str) -> Arm:
        """Makes a weapon that is on nobody's sheet, such as a fist, a touch or a flask."""
        return self._carried(name, Sheet(), None, set())

    def _family(self, typed: str) -> str:
        kind = self.weapon_names.read(typed).kind
        return self._book.weapons[kind].family or kind

    def _carried(self, typed: str, sheet: Sheet, trained: set[str] | None, mastered: set[str]) -> Arm:
        written = self.weapon_names.read(typed)
        kind, bonus = written.kind, written.plus
        weapon, family = self._book.weapons[kind], self._book.weapons[kind].family or kind
        makes = tuple(make for make in written.makes if make != "strength" or weapon.use)
        power = self._book.enchantments.get(written.enchantment or "", _NO_POWER)
        wielder = {folded(word) for word in re.split(r"[\s/]+", f"{sheet.race} {sheet.char_class}")}
        if power.wielder and folded(power.wielder) not in wielder:
            power = Enchantment(note=f"its powers serve only a {power.wielder}")
        return Arm(
            name=replace(written, makes=makes).name,
            written=typed,
            banes=(*written.banes, *power.banes),
            returns=power.returns and weapon.use == "hurled",
            note=power.note,
            kind=kind,
            weapon=weapon,
            damage=(parse_dice(weapon.damage[0]), parse_dice(weapon.damage[1])),
            reach=max(weapon.reach or 0, sheet.reach or self._book.measures.melee_ft),
            bonus=bonus,
            tags=(*weapon.tags, *makes),
            proficient=trained is None or family in trained | mastered,
            specialized=family in mastered,
        )

    def _natural(self, text: str, sheet: Sheet) -> Arm:
        """Reads a natural attack, such as "1d8", "bite 2d4" or "1d4+4 (claw)"."""
        match = _NATURAL.fullmatch(text.strip())
        dice = parse_dice(match["dice"] if match else text)
        kind = (match["before"] or match["after"]).strip().lower() if match else ""
        types = [type_ for word, type_ in self._book.natural_attacks.items() if word in kind]
        tags = [tag for word, own in self._book.natural_tags.items() if word in kind for tag in own]
        return Arm(
            name=kind or f"{dice} attack",
            kind=kind or str(dice),
            weapon=Weapon((str(dice), str(dice)), types=tuple(types)),
            damage=(dice, dice),
            reach=sheet.reach or self._book.measures.melee_ft,
            tags=("natural", *tags),
        )


def _level_as(ranks: tuple[Rank, ...], group: str) -> int | None:
    return max((rank.level for rank in ranks if rank.group == group), default=None)


def _attack_rate(text: str) -> Fraction:
    match = re.fullmatch(r"([1-9]\d?)(?:/([1-9]))?", "".join(text.split()))
    if not match:
        raise InputError(f'attack_rate: write it like "2" or "3/2", not {quoted(text)}')
    return Fraction(int(match[1]), int(match[2] or 1))
