"""The library's shelf of the DM's own magic."""

import json
from pathlib import Path

from mapapp.formats.library.library_file import library_file, read_library
from mapapp.formats.library.stored_magic import keep, on_offer, put_back, remove, stored_magic
from mapapp.formats.magic.magic_text import read_magic
from mapapp.formats.rules import rulesets


def rules(game="adnd2e"):
    return rulesets.load(game, Path())


def write(**keys):
    library_file().parent.mkdir(parents=True, exist_ok=True)
    library_file().write_text(json.dumps({"creatures": [], "party": []} | keys))


def test_an_entry_is_kept_as_one_table_beside_what_format_1_held():
    orc = {"id": "1", "creature": {"name": "Orc", "side": "monsters"}}
    write(format=1, creatures=[orc])
    table = {"name": "hymn", "rounds": "3", "bonuses": [{"to": "attack", "value": 1}]}
    keep(read_magic(rules(), [("spell", table)]))
    assert (read_library()["creatures"], read_library()["magic"]) == (
        [orc],
        [{"kind": "spell", "table": table}],
    )


def test_what_cannot_be_read_is_not_offered_and_not_lost():
    odd = [3, {"kind": "trap"}, {"kind": "spell", "table": {"name": "new", "warp": 9}}]
    odd += [{"kind": "spell", "table": {"name": "bad", "damage": "lots"}}]
    write(format=2, party_name="", party_stored="", earlier_parties=[], magic=odd)
    keep(read_magic(rules(), [("power", {"name": "sting", "then": "poison A"})]))
    put_back(remove(("effects", "Sting")))
    offer = on_offer(rules("odnd"), stored_magic())
    assert [(one.name, one.then) for one in offer.magic.entries] == [("sting", None)]
    assert (offer.written.entries[0].then, read_library()["magic"][:4]) == ("poison A", odd)


def test_a_new_name_is_taken_up_by_the_other_entries():
    keep(
        read_magic(
            rules(), [("condition", {"name": "sad"}), ("spell", {"name": "dirge", "conditions": "sad"})]
        )
    )
    keep(read_magic(rules(), [("condition", {"name": "glum"})]), renaming=("conditions", "sad"))
    assert [one.table for one in stored_magic()] == [
        {"name": "dirge", "conditions": ["glum"]},
        {"name": "glum"},
    ]
