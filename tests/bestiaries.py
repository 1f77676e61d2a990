"""Small bestiaries in the forms that other programs write. The creatures are invented."""

import io
import json
import zipfile
from xml.sax.saxutils import escape, quoteattr


def item(name, kind, **system):
    return {"_id": name, "name": name, "type": kind, "system": system}


def ose_monster(name="Bog lurker", ac=6, key="system"):
    saves = zip(("death", "wand", "paralysis", "breath", "spell"), (12, 13, 14, 15, "16"), strict=True)
    system = {
        "hp": {"hd": "3d8 + 1", "value": 2, "max": 14},
        "ac": {"value": ac},
        "aac": {"value": 19 - ac},
        "thac0": {"value": 16, "bba": 3},
        "saves": {kind: {"value": number} for kind, number in saves},
        "movement": {"base": 90, "value": ""},
        "details": {"xp": "75", "morale": "9"},
    }
    items = [
        item("Butt", "weapon", damage="2d6", pattern="red", counter={"max": 1}),
        item("Claw", "weapon", damage="1d3", pattern="green", counter={"max": 2}),
        item("Bite", "weapon", damage="1d6", pattern="green", save="paralysis", counter={"max": 1}),
        item("Paralysis", "ability", save="paralysis", description="<p>For 2d4 turns.</p>"),
        item("Class", "ability", description="<p>A 9th level fighter leads them, with AC 2 and a mace.</p>"),
    ]
    return {"_id": name, "name": name, "type": "monster", key: system, "items": items}


def ose_character(calling="Cleric"):
    scores = {"str": 13, "dex": 10, "con": 12, "int": 9, "wis": 16, "cha": 0}
    system = {
        "hp": {"hd": "3d6", "value": 9, "max": 13},
        "thac0": {"value": 19, "bba": 0},
        "movement": {"base": 90},
        "scores": {key: {"value": score} for key, score in scores.items()},
        "details": {"class": calling, "level": 3, "xp": {"value": 3400}},
    }
    items = [
        item("Sling", "weapon", damage="1d4"),
        item("Club", "weapon", damage="1d4", equipped=True),
        item("Shield", "armor", type="shield", ac={"value": 1}, equipped=True),
        item("Chain mail", "armor", type="heavy", ac={"value": 5}, equipped=True),
        item("Plate mail", "armor", type="heavy", ac={"value": 3}, equipped=False),
        item("Cure Light Wounds", "spell", memorized=2),
        item("Light", "spell", memorized=0),
    ]
    return {"name": "Sister Ysolde", "type": "character", "system": system, "items": items}


def sw_actor(name="Marsh drake (5HD)", kind="npc", **more):
    system = {
        "hp": {"value": 0, "max": 0},
        "save": {"value": 12},
        "ac": {"value": 3},
        "aac": {"value": 16},
        "moveRate": {"value": "9"},
        "tHAC0": 14,
        "hd": "5",
        "morale": 8,
        "cl": 6,
        "xp": {"value": 400},
        "special": "none",
    }
    items = [item("2 claws", "weapon", damageFormula="1d4"), item("bite", "weapon", damageFormula="2d8")]
    return {"_id": name, "name": name, "type": kind, "system": system | more, "items": items}


def pack(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def fields(**values):
    return "".join(f'<{tag} type="string">{escape(str(text))}</{tag}>' for tag, text in values.items())


def npc(name="Cave howler", **more):
    figures = {
        "name": name, "ac": 4, "actext": "4 (8)", "hitDice": "6+2", "hp": 0, "thaco": 13, "speed": "15",
        "numberattacks": 3, "damage": "1-4/1-4/2-12", "morale": "Elite (13-14)", "size": "L (9' long)",
        "xp": 975, "magicresistance": "20%", "specialDefense": "+1 or better weapon to hit", "type": "Beast",
    }  # fmt: skip
    words = "<text><p>It howls.</p><h>Combat:</h><p>It <b>leaps</b>.</p><h>Ecology:</h><p>It eats.</p></text>"
    return f"<id-1>{fields(**figures | more)}{words}</id-1>"


def database(*npcs, rest=""):
    return (
        '<?xml version="1.0" encoding="iso-8859-1"?>\n'
        f'<root version="3.3"><npc><category name="">{"".join(npcs)}</category></npc>{rest}</root>'
    ).encode("latin-1")


def module(db, title="Howlers", **more):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("definition.xml", f'<root version="3.3">{fields(name=title)}</root>')
        for name, data in {"db.xml": db, **more}.items():
            archive.writestr(name, data)
    return out.getvalue()


def dm_helper(*monsters):
    usual = {
        "armor_class": "5", "hit_dice": "4d8+1", "hit_points": "19", "thac0": "15", "speed": "12",
        "number_attacks": "1", "damage": "2-8", "size_description": "S (3')", "experience": "1,400",
    }  # fmt: skip
    rows = (one if len(one) == 1 else usual | one for one in monsters)
    tags = (" ".join(f"{key}={quoteattr(text)}" for key, text in row.items()) for row in rows)
    return f"<root><bestiary>{''.join(f'<monster {one}/>' for one in tags)}</bestiary></root>"


def compendium_row(title="Wisp", column=None, **more):
    return {
        "monster_key": title.lower(), "title": title, "statblock_title": column or title, "Armor_Class": "-2",
        "Hit_Dice": "7", "THAC0": "13", "Movement": "6", "No_of_Attacks": "4",
        "Damage_Attack": "1-6 (&times;4)",
        "Special_Defenses": "Immune to <i>sleep</i>", "Size": "T (1')", "Morale": "Steady (11)",
        "XP_Value": "2,000", "No_Appearing": "2-12",
    } | more  # fmt: skip
