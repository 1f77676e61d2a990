"""A 10-ft corridor under a ruleset with three-foot spacing and 10-ft melee."""

import json
from pathlib import Path

from tests.fights import hero, wall

TIGHT = f"ruleset = {json.dumps((Path(__file__).parent / 'fixtures' / 'tight-ranks.toml').as_posix())}"
FIELD = "[map]\nwidth = 80\nheight = 50"
CORRIDOR = wall([5, 20], [75, 20], [75, 30], [5, 30], [5, 20])
FILES = (22.5, 25, 27.5)


def rank(names, x, make=hero, facing=90, **keys):
    """Three abreast in the corridor, from north to south."""
    return "\n".join(make(name, [x, y], facing=facing, **keys) for name, y in zip(names, FILES, strict=True))
