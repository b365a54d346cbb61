"""What the learned reader sees of an instruction, and the labels that it can give."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from dynscene_ext.language.angles import LEVEL
from dynscene_ext.language.meaning import FULL, in_unit
from dynscene_ext.language.numerals import DECIMALS
from dynscene_ext.language.quantities import Quantity, read_quantity
from dynscene_ext.language.vocabulary import Scale, Token

LANDMARKS = (None, 0.0, 50.0, 90.0, 100.0, 180.0)
"""The goals and starts that words such as "shut" or "upside down" name without a number."""

_KINDS = {"cm": "centimeters", "percent": "percent", "degrees": "degrees", "volume": "milliliters"}


class Tag(IntEnum):
    """What a word is to the goal. STATE to START_REST are the senses of an amount."""

    NONE = 0
    DESCRIBES = 1
    """Names the part or a trait of the handled object."""
    STATE = 2
    REST = 3
    """100% less the goal: "25% closed", "leave 25% in the cup"."""
    TRAVEL = 4
    ABOVE = 5
    BELOW = 6
    START = 7
    START_REST = 8
    OFFENDS = 9
    """Puts the text out of scope. Only training uses it, to show what a refusal hangs on."""


GOAL_TAGS = (Tag.STATE, Tag.REST, Tag.TRAVEL, Tag.ABOVE, Tag.BELOW)
START_TAGS = (Tag.START, Tag.START_REST)


class Sketch(NamedTuple):
    words: list[str]
    """With each amount replaced by the name of its kind, so that no number is ever guessed."""
    amounts: dict[int, Token]
    places: list[int]
    """Where each of the original words went."""


def sketch(words: Sequence[str]) -> Sketch:
    result = Sketch([], {}, [])
    while (start := len(result.places)) < len(words):
        word, end = words[start], start + 1
        found = read_quantity(words, start)
        if found and list(words[start : found[1]]) not in (["one"], ["one", "in"]):  # "the top one"
            quantity, end = found
            text = " ".join(words[start:end])
            result.amounts[len(result.words)] = Token(text, quantity=quantity)
            word = _kind(quantity, words[end - 1])
        result.places.extend([len(result.words)] * (end - start))
        result.words.append(word)
    return result


def value_of(amount: Token, tag: Tag, unit: str, scale: Scale) -> float:
    """The state that an amount stands for in one sense. Raises `Refusal` if its unit is wrong."""
    value = in_unit(amount, unit, scale, may_lack_unit=tag is not Tag.TRAVEL or unit == "degrees")
    if tag in (Tag.REST, Tag.START_REST):
        value = FULL - value
    elif tag is Tag.TRAVEL:
        value = scale.after(value)
    elif tag in (Tag.ABOVE, Tag.BELOW):
        value = LEVEL + (value if tag is Tag.BELOW else -value)
    return round(value, DECIMALS) + 0.0


def _kind(quantity: Quantity, last_word: str) -> str:
    if quantity.unit is None:
        return "percent" if 0 < quantity.value < 1 else "number"
    is_fraction = quantity.unit == "percent" and last_word not in ("%", "percent", "pct")
    return "half" if is_fraction else _KINDS[quantity.unit]
