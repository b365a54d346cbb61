"""Words change what the scene model itself draws, before any filter."""

import numpy as np
import pytest

from dynscene_ext.core.records import Request
from dynscene_ext.generation.scenes import Scenes
from dynscene_ext.models.weights import ModelFolder
from dynscene_ext.pipeline.settings import GenerateSettings


def drawn(text, task, goal):
    """The goal given here has no part and no adjectives, so only the tokens can supply them."""
    scenes = Scenes(GenerateSettings(instruction=text), Request(task, goal), ModelFolder())
    return [item.world for item in scenes.draw(task, range(96)).values()]


@pytest.mark.parametrize(
    ("text", "words", "task", "axis"),
    [
        ("lift the {} bottle 20 cm", ("short", "tall"), "pickup_object", 2),
        ("open the top drawer of the {} dresser 20%", ("narrow", "wide"), "open_drawer", 1),
    ],
)
def test_size_words(text, words, task, axis):
    less, more = (
        [world.handled.size[axis] for world in drawn(text.format(word), task, 20)] for word in words
    )
    assert np.percentile(less, 85) < np.percentile(more, 15)


def test_a_mug_has_a_handle():
    mugs, cups = (
        np.mean(["mug" in world.handled.traits for world in drawn(text, "pour_water", 50)])
        for text in (f"pour half of the water out of the {noun}" for noun in ("mug", "cup"))
    )
    assert mugs > 0.7
    assert cups < 0.35


def test_a_named_drawer():
    worlds = drawn("open the bottom left drawer 50%", "open_drawer", 50)
    assert np.mean([world.step.part == "bottom left" for world in worlds]) > 0.5  # of 13 names
