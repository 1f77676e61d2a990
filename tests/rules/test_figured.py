from pathlib import Path

import pytest

from mapapp.formats.rules import rulesets


@pytest.mark.parametrize("game", ["adnd2e", "odnd"])
def test_a_power_takes_the_dice_and_the_area_in_its_name(game):
    breath = rulesets.load(game, Path()).named_effects["fire breath 2d7+1 (30 ft cone)"]
    assert (breath.damage, breath.damage_from, breath.type) == ("2d7+1", None, "fire")
    assert (breath.shape, breath.size, breath.width, breath.half) == ("cone", 30, 10, True)


def test_a_trait_takes_the_dice_in_its_name():
    (trigger,) = rulesets.load("adnd2e", Path()).book.traits["hug 3d7 with both claws"].triggers
    assert (trigger.damage, trigger.hits) == ("3d7", 2)


@pytest.mark.parametrize(
    "name", ["fireball 2d6", "paralysis 2d6", "fire breath 999d6", "swallows on 3", "newt 1d6"]
)
def test_only_a_power_that_does_damage_can_be_given_dice(name):
    book = rulesets.load("adnd2e", Path()).book
    assert name not in book.effects and name not in book.traits
