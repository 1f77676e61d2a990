"""The menu bar is short, and the manual's paths through it are true."""

import re

from mapapp.formats.io import folders
from tests.fights import hero

BAR = ["File", "Edit", "Map", "Explore", "Fight", "Creature", "Rules", "Table", "Help"]
FOLDED = ["Round", "Attack", "Magic", "Harm", "Scene", "Odds"]
RULESETS = ["adnd2e", "odnd", "swords-wizardry", "adnd2e-tactics", "adnd2e-segments"]


def test_nine_menus_each_with_a_letter_of_its_own(dm):
    titles = [action.text() for action in dm.window.menuBar().actions()]
    assert [title.replace("&", "") for title in titles] == BAR
    assert len({title.partition("&")[2][0].lower() for title in titles}) == len(BAR)


def test_every_path_in_the_manual_leads_to_an_entry(start):
    window, paths = start(hero("Rath", [12.5, 12.5])).window, set()
    window.menus.actions["add-scene"].trigger()
    for ruleset in RULESETS:
        window.menus.actions[f"ruleset-{ruleset}"].trigger()
        paths |= {f"{act.menu}/{act.caption}" for act in window.menus.acts} | set(window.menus.menus)
    # A path may stop short of its entry's last words, and the sentence may run on after it.
    starts = {
        " > ".join([*menus, last.split()[0].rstrip("…:,")])
        for *menus, last in (path.split("/") for path in paths)
    }
    written = re.compile(
        rf"(?<!> )\b(?:{'|'.join(BAR + FOLDED)})(?: > [A-Z](?:(?! and )[\w' ]){{0,22}}(?= > ))* > [\w'&]+"
    )
    wrong = [
        (page.name, path)
        for page in folders.MANUAL.rglob("*.md")
        for path in written.findall(" ".join(page.read_text(encoding="utf-8").split()))
        if path not in starts
    ]
    assert wrong == []
