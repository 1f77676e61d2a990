"""The built-in games' magic is checked here, and not at every start."""

from pathlib import Path
from typing import get_args

import pytest

from mapapp.formats.rules import rulesets
from mapapp.rules.ruleset.magic_checks import check_magic
from mapapp.rules.schema.bonuses import Borne, Section


@pytest.mark.parametrize("name", rulesets.built_in())
def test_every_entry_is_sound(name):
    ruleset = rulesets.load(name, Path())
    book = ruleset.book
    check_magic(book)
    for section in get_args(Section):
        for key in getattr(book, section):
            ruleset.check_borne(Borne(section, key))
    assert all(ruleset.profile(sheet).usual_hp > 0 for sheet in book.summoned.values())
