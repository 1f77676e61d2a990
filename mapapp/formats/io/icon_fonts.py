"""The icon fonts that come with qtawesome. Importing it would load all of Qt and all twelve of its fonts."""

from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec

# An icon is named like "mdi6.undo". These are the prefixes, each with the start of its files' names.
_FILES = {
    "mdi6": "materialdesignicons6",
    "mdi": "materialdesignicons5",
    "fa6s": "fontawesome6-solid",
    "fa6": "fontawesome6-regular",
    "fa6b": "fontawesome6-brands",
    "fa5s": "fontawesome5-solid",
    "fa5": "fontawesome5-regular",
    "fa5b": "fontawesome5-brands",
    "ei": "elusiveicons",
    "ph": "phosphor",
    "ri": "remixicon",
    "msc": "codicon",
}


@cache
def codes(prefix: str) -> Mapping[str, str]:
    """Gives the code of each icon of a font, in hexadecimal, by its name. An unknown font has none."""
    if prefix not in _FILES:
        return {}
    return msgspec.json.decode(font_file(prefix, ".json").read_bytes(), type=dict[str, str])


def font_file(prefix: str, suffix: str = ".ttf") -> Path:
    package = find_spec("qtawesome")
    assert package and package.origin
    return next(Path(package.origin).with_name("fonts").glob(f"{_FILES[prefix]}-*{suffix}"))
