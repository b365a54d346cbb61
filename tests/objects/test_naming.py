"""Which thing a name picks out."""

import pytest

from dynscene_ext.language.parser import parse
from dynscene_ext.world import naming
from tests.tables import asset, lying, on_table

THINGS = naming.placed_things(
    on_table(
        lying("red", asset("bowl", 1, "red"), 0.4, 0.3),
        lying("blue", asset("bowl", 2, "blue"), 0.7, -0.3),
        lying("plate", asset("plate", 1), 0.4, 0.08),
        lying("tuna", asset("tuna_can", 0, "green"), 0.3, -0.2),
        lying("soup", asset("soup_can", 0, "green"), 0.8, 0.3),
        lying("apple", asset("apple"), 0.7, -0.3, z=0.006),
        lying("other apple", asset("apple"), 0.3, -0.45),
        relation="on",
        to="plate",
    )
)


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        ("the bowl", ["red", "blue"]),
        ("the red bowl", ["red"]),
        ("the green bowl", []),
        ("the left bowl", ["red"]),
        ("the bowl on the right", ["blue"]),
        ("the nearest bowl", ["red"]),
        ("the middle bowl", []),
        ("the larger bowl", ["blue"]),
        ("the green can", ["tuna", "soup"]),
        ("the taller can", ["soup"]),
        ("the can of tuna", ["tuna"]),
        ("the tall plate", []),
        ("the larger apple", []),
        ("the bowl next to the plate", ["red"]),
        ("the bowl to the right of the plate", []),
        ("the plate next to the bowl", []),
        ("the apple that is in the blue bowl", ["apple"]),
        ("the fruit", ["apple", "other apple"]),
        ("the blue object", ["blue"]),
    ],
)
def test_a_name_fits(words, keys):
    assert naming.referents(parse(f"pick up {words}", table=True).names[0], THINGS) == keys


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("put the red bowl in the other bowl", True),
        ("put the bowl in the other bowl", True),
        ("put the bowl in the blue bowl", True),
        ("put the blue bowl in the other bowl", False),
        ("put the red bowl in the object", False),
    ],
)
def test_a_name_may_also_fit_its_partner_which_it_cannot_mean(text, fits):
    names = dict(zip(("red", "blue"), parse(text, table=True).names, strict=True))
    assert all(naming.fits_alone(key, names, THINGS) for key in names) == fits


def test_a_longer_name_answers_to_its_parts():
    nouns = ["tomato soup can"]
    said = ["can", "soup can", "tomato can", "tomato", "soup", "tuna can"]
    assert [naming.answers_to(nouns, noun) for noun in said] == [True] * 3 + [False] * 3
