"""Instructions for tasks on a table. The labels are model-written."""

import re
from contextlib import suppress
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import PLACES, RELATIONS, SIZES, Manner, Name, Request
from dynscene_ext.language.describe import describe
from dynscene_ext.language.names import ordered
from dynscene_ext.language.parser import examples, parse, reading
from dynscene_ext.tasks import TABLE_TASKS, TASKS
from dynscene_ext.world.household import KINDS
from dynscene_ext.world.procedural.pieces import COLORS

APPLE, BOWL, PLATE, TABLE = Name("apple"), Name("bowl"), Name("plate"), Name("table")
NOUNS = sorted({noun for kind in KINDS.values() for noun in kind.nouns})

READINGS = {
    "pick up the banana": "pick up the banana, any height",
    "lift the soup can 8 inches": "pick up the soup can, by 20.32 cm",
    "grab the apple from the bowl": "pick up the apple from the bowl, any height",
    "take the apple off the table": "pick up the apple that is on the table, any height",
    "Please, gently lift the mug 20 cm and hold it there for 5 seconds. Thanks!": (
        "pick up the mug, by 20 cm, slowly, held for 5 s"
    ),
    "pick up the ketchup bottle": "pick up the ketchup bottle, any height",
    "put the banana in the blue bowl": "place the banana, in the blue bowl",
    "put carrot on plate": "place the carrot, on the plate",
    "set the mug down right next to the plate": "place the mug, next to the plate",
    "move the can left of the box": "place the can, to the left of the box",
    "put the can on the right of the box": "place the can, to the right of the box",
    "put the can on the right box": "place the can, on the right box",
    "put the can right on the box": "place the can, on the box",
    "the can should go in front of the box": "place the can, in front of the box",
    "pick up the can, then put it behind the box": "place the can, behind the box",
    "stack the red block on the blue one": "place the red block, on the blue block",
    "put the bowl in the other bowl": "place the bowl, in the other bowl",
    "move the apple to the plate": "place the apple, on the plate",
    "take the apple out of the bowl": "place the apple that is in the bowl, on the table",
    "remove the cup from the tray": "place the cup from the tray, on the table",
    "take the apple off the tray and put it in the bowl": (
        "place the apple that is on the tray, in the bowl"
    ),
    # One attachment is possible, or plainly meant.
    "put the apple on the plate into the bowl": "place the apple that is on the plate, in the bowl",
    "put the apple that is on the plate in the bowl": (
        "place the apple that is on the plate, in the bowl"
    ),
    "put the apple on the table in the bowl": "place the apple that is on the table, in the bowl",
    "put the apple in the bowl next to the plate": (
        "place the apple, in the bowl that is next to the plate"
    ),
    "put the apple on the counter next to the mug": (
        "place the apple, next to the mug that is on the counter"
    ),
    "stand the can up": "stand up the can",
    "place the can upright on the table": "stand up the can that is on the table",
    "set the fallen carton upright": "stand up the carton",
    "pour half of the water from the mug into the blue bowl": (
        "pour from the mug, into the blue bowl, 50% of the water"
    ),
    "pour the mug into the bowl": "pour from the mug, into the bowl, any amount",
    "empty the mug into the bowl": "pour from the mug, into the bowl, 100% of the water",
    "pour a quarter of the water into the pan": (
        "pour from the cup, into the pan, 25% of the water"
    ),
}

NAMES = {
    "the flux capacitor": Name("flux capacitor"),
    "the heavy red mug": Name("heavy mug", ("red",)),
    "the orange": Name("orange"),
    "the small orange": Name("orange", ("small",)),
    "the orange block": Name("block", ("orange",)),
    "the orange can": Name("can", ("orange",)),
    "the orange juice": Name("orange juice"),
    "the blood orange": Name("blood orange"),
    "the light blue mug": Name("light blue mug"),
    "the wooden, bigger gray bowl": Name("bowl", ("large", "grey", "wooden")),
    "the little metal cup": Name("cup", ("small", "metal")),
    "the yellow and white mug": Name("mug", ("yellow", "white")),
    "the leftmost bowl": Name("bowl", ("left",)),
    "the red bowl on the left": Name("bowl", ("left", "red")),
    "the nearest bowl": Name("bowl", ("front",)),
    "the bowl farthest from you": Name("bowl", ("back",)),
    "the bowl in the middle": Name("bowl", ("middle",)),
    "the can of soup": Name("can of soup"),
    "the Rubik's cube": Name("rubik's cube"),
    "the scissors": Name("scissors"),
    "the toy robot": Name("toy robot"),
    "panda toy": Name("panda toy"),
    "hello kitty": Name("hello kitty"),
    "the orange left of the bowl": Name("orange", (), "left", BOWL),
    "the apple in the bowl behind the plate": Name(
        "apple", (), "in", Name("bowl", (), "behind", PLATE)
    ),
}

REFUSALS = {
    "could be .* or": [
        "put the apple on the plate in the bowl",
        "put the bowl next to the plate on the tray",
        "move the apple on the plate next to the bowl",
        "put the cup on the shelf next to the book",
    ],
    "on it, in it or beside it": ["move the apple to the bowl"],
    "where it lies or where": ["set the can on the plate upright"],
    "more than one object": [
        "put the apples in the bowl",
        "put two apples in the bowl",
        "put all the fruit in the bowl",
        "pick up the apple and put the pear on the plate",
    ],
    "more than one thing": [
        "put the apple and the pear in the bowl",
        "put the apple in the bowl and lift the bowl",
        "put the apple in the bowl and hold it for 5 seconds",
    ],
    "what not to do": ["don't pick up the apple", "put the apple in the bowl, not on the plate"],
    "which object is meant": [
        "put it on the plate",
        "pick up the other apple",
        "pick up the red one",
        "put the apple in the other bowl",
        "pick up the second can",
    ],
    "named twice": ["put the bowl on the bowl"],
    "a part or a place": [
        "pick up the mug by its handle",
        "put the apple in the top drawer of the cabinet",
        "put the apple on the edge of the table",
        "put the apple on the left side of the tray",
    ],
    "a place that cannot be chosen": [
        "put the apple between the bowl and the plate",
        "put the apple under the bowl",
        "lift the apple 20 cm above the plate",
        "pick up the apple closest to the plate",
    ],
    "names no object": ["put the apple in the middle of the table"],
    "only be put on": ["put the apple to the left of the table"],
    "already": ["take the apple out of the bowl and put it in the bowl"],
    "set down gently": [f"{verb} the apple into the bowl" for verb in ("drop", "throw", "slide")],
    "how the object starts": ["pick up the can lying on the table"],
    "both left and right": ["pick up the left bowl on the right"],
    "Only water": ["pour the milk into the bowl", "pour the cup of tea into the bowl"],
    "out of range": ["lift the apple 3 m", "pour 5% of the water from the mug into the bowl"],
    "unit of length": ["lift the apple 20"],
    "cannot go fast": ["quickly put the apple in the bowl"],
    "where it should go": ["put the apple down", "put the apple on the left"],
    '"twice" is not understood': ["pick up the apple twice"],
    '"back in the" is not understood': ["put the apple back in the bowl"],
    '"noisily" is not understood': ["put the apple in the bowl noisily"],
    '"with" is not understood': ["pick up the apple with the tongs"],
    '"plastic" is not understood': ["place the plastic bottle upright"],
    "not understood": ["pick up slow cooker", "pick up the apple with the left hand"],
}


@pytest.mark.parametrize(("text", "line"), READINGS.items())
def test_reads_without_the_encoder(text, line):
    with patch("dynscene_ext.models.reader.load_encoder", side_effect=AssertionError):
        assert reading(parse(text)) == line
    assert parse(text, table=True) == parse(text)


def test_a_request_holds_names_relation_and_the_texts_own_phrases():
    request = parse("Slowly take an apple out of the bowl and put it beside the Bigger plate")
    names = (Name("apple", (), "in", BOWL), Name("plate", ("large",)))
    assert request == Request("place_object", manner=Manner("slow"), names=names, relation="beside")
    assert (request.target, request.destination) == ("an apple", "the bigger plate")


@pytest.mark.parametrize(("text", "name"), NAMES.items())
def test_names(text, name):
    assert parse(f"pick up {text}").names == (name,)
    assert parse(f"pick up the pear and put it on {text}").names[1] == name


def test_every_name_in_the_catalogue_is_read_whole():
    for noun in NOUNS:
        assert parse(f"put the {noun} on the table").names == (Name(noun), TABLE)


@pytest.mark.parametrize(
    ("text", "cause"), [(text, cause) for cause, texts in REFUSALS.items() for text in texts]
)
def test_refuses_with_the_cause_and_an_example(text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        parse(text)
    assert re.fullmatch(r'.*; try "(.*)"\.', str(refusal.value))[1] in examples()


@pytest.mark.parametrize(
    ("text", "floor", "table"),
    [
        (
            "lift the red bottle 20 cm",
            "pickup_object",
            Request("pick_object", 20, names=(Name("bottle", ("red",)),)),
        ),
        (
            "stand the bottle up",
            "reorient_object",
            Request("stand_object", 0, names=(Name("bottle"),)),
        ),
        (
            "pour half of the water into the other cup",
            "transfer_water",
            Request("pour_into", 50, names=(Name("cup"), Name("cup")), relation="in"),
        ),
    ],
)
def test_the_floor_comes_first_unless_a_table_is_asked_for(text, floor, table):
    assert parse(text).task == floor
    assert parse(text, table=True) == table


@pytest.mark.parametrize("text", ["open the top drawer", "close the door", "pull the drawer out"])
def test_nothing_opens_on_a_table(text):
    with pytest.raises(InputError, match="on a table"):
        parse(text, table=True)


def test_an_unknown_word_for_a_bottle_needs_a_table():
    with pytest.raises(InputError, match='"heavy"'):
        parse("lift the heavy bottle")
    assert parse("lift the heavy bottle", table=True).names == (Name("heavy bottle"),)


def test_slips_are_mended_but_real_words_are_not():
    meant = parse("put the apple next to the bowl")
    assert parse("ptu the apple nxet to the bowl") == meant
    assert parse("put the apple next to teh bowl plese") == meant
    assert parse("lift the botle 20 cm").task == "pickup_object"
    with pytest.raises(InputError):
        parse("pack up the apple")


def test_each_task_has_an_example():
    assert [parse(text).task for text in examples()] == [*TASKS, *TABLE_TASKS]


def some_name(rng, depth):
    noun = str(rng.choice([noun for noun in NOUNS if " of " not in noun]))
    kinds = (PLACES, SIZES, list(COLORS), ["wooden", "metal"])
    traits = ordered(str(rng.choice(kind)) for kind in kinds if rng.random() < 0.3)
    if depth and rng.random() < 0.4:
        return Name(noun, traits, str(rng.choice(RELATIONS)), some_name(rng, depth - 1))
    return Name(noun, traits)


def some_request(task, rng):
    target, other = some_name(rng, 2), some_name(rng, 2)
    source = Name(target.noun, target.traits, str(rng.choice(["in", "on", "from"])), BOWL)
    other = rng.choice([other, Name(target.noun, target.traits)], p=[0.9, 0.1])
    amount = rng.choice([None, 20.0, 25.0, 33.5, 50.0 if task == "pour_into" else 40.0])
    if task == "pick_object":
        return Request(task, amount, names=(rng.choice([target, source]),))
    if task == "stand_object":
        return Request(task, 0.0, names=(target,))
    if task == "pour_into":
        return Request(task, amount, names=(target, other), relation="in")
    if rng.random() < 0.2:
        return Request(task, names=(source,), relation="on")
    names = (rng.choice([target, source], p=[0.8, 0.2]), other)
    return Request(task, names=names, relation=str(rng.choice(RELATIONS)))


@pytest.mark.parametrize("task", TABLE_TASKS)
def test_what_is_written_is_read_back(task):
    rng, openings = np.random.default_rng(0), set()
    for _ in range(400):
        request = some_request(task, rng)
        if request.names[0].anchor in request.names[1:]:
            continue  # it may be there already
        text = describe(request, rng)
        assert parse(text, table=True) == request, text
        openings.add(text.split()[0])
    assert len(openings) >= 7


WORDS = sorted({word for text in [*READINGS, *NAMES] for word in text.split()})


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(list(READINGS)), st.integers(0, 12), st.sampled_from(WORDS))
def test_an_unknown_word_is_never_dropped(text, place, other):
    words = text.split()
    words[place:place] = ["zorbic", other]
    with suppress(InputError):
        assert "zorbic" in repr(parse(" ".join(words), table=True).names)
