"""What the commands print: a JSON object for programs, and a table for people."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from mapapp.formats.creatures.kit_text import kit_lines
from mapapp.geometry.editing import welding
from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.magic.kit import SHELVES
from mapapp.model.records import Record, replace
from mapapp.model.scene import Wall
from mapapp.model.space import feet
from mapapp.play.creatures.allowances import acting
from mapapp.play.dungeon.traps import traps_by_name
from mapapp.play.effects.recovery import experience_line
from mapapp.play.session import Session
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruling import Ruling
from mapapp.rules.schema.equipment import Arm
from mapapp.rules.schema.modifiers import Modifier
from mapapp.rules.schema.notation import Notation

if TYPE_CHECKING:
    from mapapp.formats.groups.groups import Group
    from mapapp.play.analysis.tallies import Estimate, Tally


class Report(Record):
    data: dict[str, Any]
    lines: list[str]


def explain(ruling: Ruling, encounter: Encounter, notation: Notation) -> Report:
    situation, possible = ruling.situation, ruling.possible
    data = {
        "possible": possible,
        "reason": ruling.reason,
        "kind": ruling.kind,
        "weapon": ruling.arm.name,
        "distance_ft": round(ruling.distance_ft, 2),
        "arc": situation.arc,
        "range_band": ruling.range_band if possible else None,
        "cover": round(situation.cover, 3),
        "concealment": round(situation.concealment, 3),
        "charge": ruling.charge,
        "thac0": ruling.thac0,
        "ac": ruling.ac,
        "aac": notation.twin(ruling.ac),
        "needs": ruling.needs if possible else None,
        "hit_chance": ruling.hit_chance if possible else 0.0,
        "automatic": ruling.automatic,
        "damage": str(ruling.damage).replace("−", "-").replace("×", "x"),
        "modifiers": [_modifier(m) for m in ruling.modifiers if m.value and m.on],
        "not_counted": [_modifier(m) for m in ruling.modifiers if not m.on],
        "struck": {creature.name: chance for creature, chance in ruling.struck} if possible else {},
        "pressing": [encounter[foe].name for foe in situation.pressing],
        "back_to_wall": situation.back_to_wall,
        "notes": list(ruling.notes),
    }
    band = f", {ruling.range_band} range" if ruling.range_band and possible else ""
    lines = [
        f"{ruling.attacker.name} attacks {ruling.target.name} with the {ruling.arm.name}",
        f"{ruling.manner} at {feet(ruling.distance_ft)}{band}, from the {situation.arc}; "
        f"{notation.attack(ruling.thac0)} against AC {notation.ac(ruling.ac)}".replace("−", "-"),
    ]
    if not possible:
        return Report(data, [*lines, f"Not possible: {ruling.reason}."])
    rows = [(m.shown if m.on else "off", m.label, m.why) for m in ruling.modifiers if m.value or not m.on]
    lines += [*(f"  {row}" for row in _columns(rows)), f"{ruling.summary}; damage {ruling.damage}"]
    if len(ruling.struck) > 1:
        chances = ", ".join(f"{one.name} {chance:.1%}" for one, chance in ruling.struck)
        lines.append(f"Into a melee: {chances}")
    return Report(data, [*lines, *(f"Note: {note}." for note in ruling.notes)])


def info(encounter: Encounter) -> Report:
    scene = encounter.scene

    def on_map(wall: Wall) -> list[Wall]:
        return welding.clip([wall], scene.width, scene.height)

    solid = (
        part for wall in scene.walls if not wall.is_door and wall.kind != "window" for part in on_map(wall)
    )
    data = {
        "width_ft": scene.width,
        "height_ft": scene.height,
        "wall_segments": sum(a != b for wall in solid for a, b in pairwise(wall.points)),
        "doors": sum(bool(on_map(wall)) for wall in scene.walls if wall.is_door),
        "windows": sum(bool(on_map(wall)) for wall in scene.walls if wall.kind == "window"),
        "lights": sum(scene.holds(light.at) for light in scene.lights),
        "creatures": sum(scene.holds(creature.at) for creature in encounter.creatures),
        "has_image": scene.picture is not None,
    }
    rows = [
        ("Size", f"{scene.width:g} by {scene.height:g} ft"),
        *((key.replace("_", " ").capitalize(), str(data[key])) for key in list(data)[2:-1]),
        ("Picture", "yes" if scene.picture else "no"),
    ]
    if encounter.elsewhere:
        names = [place.name for place in encounter.places]
        return Report(data | {"scenes": names}, _columns([*rows, ("Scenes", "; ".join(names))]))
    return Report(data, _columns(rows))


def play(session: Session) -> Report:
    from mapapp.formats.script.room_steps import room_report

    encounter, log = session.encounter, session.log
    creatures, order = encounter.creatures, encounter.order
    data = {
        "round": session.encounter.round,
        "order": [
            {"name": encounter[one].name, "at": slot.at, "attack": slot.wave + 1}
            for slot in (order.slots if order else ())
            for one in slot.creatures
            if encounter.find(one)
        ],
        "acting": [one.name for one in acting(session.referee, encounter, order.slot)] if order else [],
        "creatures": {
            one.name: {
                "hp": one.hp,
                "max_hp": one.max_hp,
                "status": one.status,
                "action": one.this_fight.action,
                "conditions": list(one.conditions),
                "at": list(one.at),
                "facing": round(one.facing, 3) % 360,
                **{shelf: {stock.name: stock.left for stock in one.kit.on(shelf)} for shelf in SHELVES},
                **({"xp": one.experience} if one.sheet.char_class else {}),
            }
            for one in creatures
        },
        **room_report(session),
        "minutes": encounter.minutes,
        "zones": [{"name": zone.name, "rounds": zone.rounds} for zone in encounter.here.zones],
        "traps": [
            {"name": name, "state": encounter.here.traps[number].state}
            for name, number in traps_by_name(encounter).items()
        ],
        "dropped": [{"name": one.name, "at": list(one.at)} for one in encounter.here.dropped],
        "log": [
            f"{entry.text} [{'; '.join(entry.details)}]" if entry.details else entry.text for entry in log
        ],
    }
    rows = [("Name", "HP", "At", "Facing", "State")]
    for one in creatures:
        at, state = f"{one.at[0]:g},{one.at[1]:g}", ", ".join((one.status, *one.conditions))
        rows.append((one.name, f"{one.hp}/{one.max_hp}", at, f"{one.facing:.0f}", state))
    lines = log_lines(session)
    return Report(data, [*lines, "", *_columns(rows)] if lines else _columns(rows))


def statblock(groups: Sequence["Group"], ruleset: Ruleset) -> Report:
    creatures = [_read_creature(group, one, ruleset) for group in groups for one in group.creatures]
    doubts = [
        {
            "name": group.name,
            "row": group.draft.row,
            "key": doubt.key or None,
            "kind": doubt.weight,
            "text": doubt.text,
        }
        for group in groups
        for doubt in group.doubts
    ]
    keys = ("name", "ac", "hd", "hp", "thac0", "move", "size", "morale")
    notation = ruleset.notation
    rows: list[Sequence[str]] = [
        ("Name", "AC", "HD", "HP", notation.attack_label, "Move", "Size", "Morale", "Attacks")
    ]
    for one in creatures:
        shown = one | {"hd": one["hd"] or (one["class"] and f"{one['class']} {one['level']}")}
        for key, worded in (("ac", notation.ac), ("thac0", notation.thac0)):
            shown[key] = None if one[key] is None else worded(one[key]).replace("−", "-")
        choices = [", ".join(one["attacks"]), *one["other_attacks"]]
        rows.append((*("-" if shown[key] is None else str(shown[key]) for key in keys), " or ".join(choices)))
    return Report({"creatures": creatures, "doubts": doubts}, _columns(rows))


def _read_creature(group: "Group", creature: Creature, ruleset: Ruleset) -> dict[str, Any]:
    """A figure that the DM would be asked for is None, and so is whatever would follow from it."""
    sheet, profile, scaled = creature.sheet, ruleset.of(creature), group.draft.printed_morale
    asked = {doubt.key for doubt in group.doubts if doubt.asks}
    arms = profile.arms if group.has("weapons", "attacks") else ()
    lead = profile.in_hand(creature)
    together = [
        arm for arm in arms if arm is lead or (lead.natural and arm.natural and arm.routine == lead.routine)
    ]
    others = [arm for arm in arms if not any(arm is one for one in together)]
    return {
        "name": creature.name,
        "side": creature.side,
        "ac": None if "ac" in asked else group.ac(ruleset),
        "aac": None if "ac" in asked else ruleset.notation.twin(group.ac(ruleset)),
        "hd": sheet.hd,
        "class": sheet.char_class,
        "level": profile.level if sheet.char_class else None,
        "hp": creature.hp if group.has("hp", "max_hp") or "hd" not in asked else None,
        "thac0": profile.thac0 if group.has("thac0") or "hd" not in asked else None,
        "move": int(sheet.move) if sheet.move == int(sheet.move) else sheet.move,
        "size": sheet.size,
        "morale": scaled or sheet.morale,
        "ruleset_morale": sheet.morale,
        "attacks": [_blow(arm, ruleset) for arm in together],
        "other_attacks": [_blow(arm, ruleset) for arm in others],
        "special": sheet.special,
        "xp": creature.experience or sheet.xp,
        **{key: getattr(sheet, key) for key in ("magic_resistance", "regeneration", "hit_only_by")},
        "fly": int(sheet.fly) if sheet.fly and sheet.fly == int(sheet.fly) else sheet.fly,
        **{key: list(getattr(sheet, key)) for key in ("immune", "resists", "on_hit")},
        **{key: None if lines is None else list(lines) for key, lines in kit_lines(creature.kit).items()},
    }


def _blow(arm: Arm, ruleset: Ruleset) -> str:
    dice = replace(arm.damage[0], plus=arm.damage[0].plus + arm.bonus)
    effects = filter(None, map(ruleset.named_effects.get, arm.effects))
    further = "".join(
        f" + {one.damage} {one.type}".rstrip() for one in effects if one.damage and not one.save
    )
    return (str(dice) if arm.kind == str(dice) else f"{arm.name} {dice}") + further


def log_lines(session: Session) -> list[str]:
    return [
        line for entry in session.log for line in (entry.text, *(f"    {detail}" for detail in entry.details))
    ]


def log_text(session: Session) -> str:
    """Gives the log as the text of a file to keep, with the experience earned."""
    lines, earned = log_lines(session), experience_line(session.referee, session.encounter)
    told = any(entry.text.endswith(earned) for entry in session.news)
    return "\n".join([*lines, *([] if told else ["", earned]), ""])


def _modifier(modifier: Modifier) -> dict[str, Any]:
    return {key: getattr(modifier, key) for key in ("id", "label", "applies_to", "value", "why")}


def _columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows
    ]


def simulate(tally: "Tally", seed: int) -> Report:
    from mapapp.play.analysis.rehearsal import LEFT_OUT

    def percent(share: "Estimate") -> str:
        return f"{share.value:.1%} ({share.low:.1%} to {share.high:.1%})"

    def bounds(estimates: Mapping[str, "Estimate"]) -> dict[str, list[float]]:
        return {name: [one.low, one.high] for name, one in estimates.items()}

    rounds = tally.rounds
    data = {
        "runs": tally.runs,
        "wins": {side: one.value for side, one in tally.wins.items()},
        "draws": tally.draws.value,
        "rounds": rounds.value,
        "deaths": {name: one.value for name, one in tally.deaths.items()},
        "intervals": {
            "wins": bounds(tally.wins),
            "rounds": [rounds.low, rounds.high],
            "deaths": bounds(tally.deaths),
        },
        "seed": seed,
    }
    lines = [f"{tally.runs} rehearsals from seed {seed}, with 95% intervals"]
    lines += [f"The {side} win: {percent(one)}" for side, one in tally.wins.items()]
    lines += [f"Nobody wins: {percent(tally.draws)}"] if tally.draws.value else []
    lines += [f"Rounds: {rounds.value:.1f} ({rounds.low:.1f} to {rounds.high:.1f})", "", "Deaths"]
    lines += [f"  {name}: {percent(one)}" for name, one in tally.deaths.items()]
    return Report(data, [*lines, "", "Left out", *(f"  {line}" for line in LEFT_OUT)])
