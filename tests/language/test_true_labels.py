"""Every word is honoured, claims nothing, or is named in a refusal. Cases are model-labelled."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Manner, Request
from dynscene_ext.language.describe import describe
from dynscene_ext.language.parser import parse, reading
from dynscene_ext.tasks import TASKS

HONOURED = {
    "pour half of the water into the red cup": "transfer water, into red, to 50%",
    "empty the red mug into the big blue one": "transfer water, red mug, into large blue, to 100%",
    "the red cup should receive 30% of the water": "transfer water, into red, to 30%",
    "pour half the water on the floor": "pour water, to 50%",
    "open the left hand drawer": "open drawer, left, to 100%",
    "open the drawer slowly": "open drawer, to 100%, slowly",
    "lift the bottle slowly and carefully 20 cm": "pick up object, to 20 cm, slowly",
    "ease the drawer open": "open drawer, to 100%, slowly",
    "lift the bottle 20 cm and hold it for 10 seconds": "pick up object, to 20 cm, held for 10 s",
    "hold the bottle upside down for five seconds": "reorient object, to 180°, held for 5 s",
    "open the drawer and hold it open for 4 s, please": "open drawer, to 100%, held for 4 s",
    "pick up the bottle lying on its side and turn it upright": "reorient object, to 0°",
    "the bottle fell over, stand it up": "reorient object, to 0°",
    "rotate the bottle 90 degrees": "reorient object, to 90°",
    "open the wooden cabinet so I can fetch my red scarf": "open cabinet, wooden, to 100%",
    "shut the top drawer by a quarter, my shins hate it": "close drawer, top, from 100% to 75%",
}

NAMED = {
    # Another object, or another place.
    "stow the plunger in the cupboard": "plunger",
    "open the drawer in the kitchen": "kitchen",
    "open the drawer in a cluttered room": "cluttered",
    "open the desk drawer": "desk",
    "bring me the bottle": "me",
    # Qualifiers that no scene is sure to have.
    "pick up the glass bottle": "glass",
    "empty the glass mug": "glass",
    "pick up the heavy bottle": "heavy",
    "pick up the empty bottle": "empty",
    "tilt the bottle of water 45 degrees": "bottle of water",
    "open the nearest drawer": "nearest",
    "open the oak cabinet": "oak",
    "lift the navy bottle": "navy",
    "lift the slimy bottle": "slimy",
    "open the wide drawer": "wide",
    "pour the red liquid out of the cup": "red",
    # Words that the task knows, in another place.
    "open the sliding door of the cabinet": "sliding",
    "slide the cabinet open": "slide",
    "swing the drawer open": "swing",
    "lift the raised bottle 20 cm": "raised",
    "pick up hanging bottle": "hanging",
    "empty the tilted cup": "tilted",
    "open the back drawer": "back",
    "close the back drawer": "back",
    "tilt the full bottle": "full",
    "open the slow drawer": "slow",
    "open the drawer with the left hand": "left hand",
    "open the drawer, right hand": "right hand",
    "open the right half of the cupboard": "right",
    # The start.
    "pick up the bottle lying on its side": "lying on its side",
    "pick up the bottle on its side": "on its side",
    "empty the half-full mug": "half full",
    "empty the half-empty mug": "half empty",
    "empty the mug that is half full": "half full",
    "empty the mug half full of water": "half full",
    "empty the mug with half the water": "with half",
    "the cup is full, pour it out": "full",
    "pour half a cup of water": "half a cup",
    "close the slightly open drawer to 20%": "slightly",
    "open the open drawer": "open",
    # The motion.
    "pour the water without spilling": "without spilling",
    "pour half into the other cup without spilling": "without spilling",
    "pick up the bottle by its base": "by its base",
    "pick up the bottle by its base 20 cm": "by its base",
    "turn the bottle upside down by the neck": "by the neck",
    "open the drawer and let go": "let go",
    "lift the bottle 20 cm and put it down": "put it down",
    "stand the bottle on the floor": "floor",
    "lay the bottle on its side": "lay",
    "slam the drawer shut": "slam",
    "yank the drawer open": "yank",
    "turn the bottle 180 degrees": "180 degrees",
    "lift the bottle high": "high",
    "crack the drawer open": "crack",
    "open the drawer for 5 seconds": "for 5 seconds",
    "keep pouring the water for 5 seconds": "for 5 seconds",
    "hold the bottle for 5 seconds and lift it 20 cm": "for 5 seconds",
    "open the drawer in 5 seconds": "seconds",
    # The rule allows a tolerance on both sides of the goal.
    "lift the bottle exactly 20 cm": "exactly",
    "open the drawer precisely halfway": "precisely",
    "lift the bottle 20 cm, no more, no less": "no",
    "open the drawer halfway and no further": "no",
    # An aside hides nothing.
    "open the drawer so I can get my socks in the kitchen": "kitchen",
    "open the drawer so I can see using two fingers": "fingers",
    "open the drawer so I can look twice": "twice",
    "lift the bottle because it is heavy": "heavy",
}


@pytest.mark.parametrize(("text", "line"), HONOURED.items())
def test_is_honoured_and_shown(text, line):
    assert reading(parse(text)) == line


@pytest.mark.parametrize(("text", "word"), NAMED.items())
def test_is_refused_by_name(text, word):
    with pytest.raises(InputError, match=f'"[^"]*{word}[^"]*".*; try'):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "push the drawer open",
        "pull the cabinet door shut",
        "open the drawer slowly and quickly",
        "pour half the water into the other cup of water",
        "pour half the water into the cup with water",
        "pour a glass of water",
        "tip the bottle over",
        "the bottle fell over",
        "lift the bottle and keep it upright",
    ],
)
def test_is_refused(text):
    with pytest.raises(InputError):
        parse(text)


def test_a_speed_that_the_task_cannot_have_is_refused():
    with pytest.raises(InputError, match="cannot go fast"):
        parse("quickly close the cabinet")


QUALIFIERS = [
    *("heavy", "dusty", "nearest", "plastic", "broken", "striped", "antique", "locked"),
    *("in the kitchen", "on the table", "with a spoon", "twice", "noisily", "near the window"),
]
ASIDES = ["", " so I can get my socks", ", I can't find my keys", ", thanks"]


@pytest.mark.parametrize("task", TASKS.values(), ids=list(TASKS))
@settings(derandomize=True, max_examples=60, deadline=None)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_a_qualifier_anywhere_is_never_passed_over(task, data, seed):
    text = describe(Request(task.name, task.train_goals[1]), np.random.default_rng(seed), ["red"])
    aside = data.draw(st.sampled_from(ASIDES))
    assert parse(text + aside) == parse(text)
    words = (text + aside).split()
    place = data.draw(st.sampled_from([*range(len(text.split()) + 1), len(words)]))
    words.insert(place, qualifier := data.draw(st.sampled_from(QUALIFIERS)))
    try:
        request = parse(" ".join(words))
    except InputError:
        return
    # On a table it is part of a name, which must then fit a thing.
    assert qualifier.split()[-1].replace("nearest", "front") in repr(request.names)


@pytest.mark.parametrize("task", TASKS.values(), ids=list(TASKS))
def test_written_labels_claim_no_manner_and_no_release(task):
    rng = np.random.default_rng(0)
    for value in (*task.train_goals, *task.goal_range):
        for _ in range(40):
            text = describe(Request(task.name, value), rng)
            assert parse(text).manner == Manner(), text
            assert not re.search(r"\b(fill|stand|lay|place)\b|\b(set|put) the bottle", text), text
