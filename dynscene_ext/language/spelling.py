"""Mends a slip of one letter in a word that the tasks know: "botle", "opne"."""

from collections.abc import Sequence, Set
from itertools import product
from string import ascii_lowercase

MAX_SLIPS = 2
_LETTERS = range(3, 31)


def slips(words: Sequence[str], known: Set[str], traits: Set[str]) -> dict[str, list[str]]:
    """The unknown words that are one slip from known ones, with those.

    An adjective is never guessed, since "slimy" is not "slim" and "lefty" is not "left".
    """
    unknown = {word for word in words if word.isalpha() and len(word) in _LETTERS} - known
    meant = {
        word: sorted((_one_slip_from(word) & known) - traits - {word.removesuffix("y")})
        for word in sorted(unknown)
    }
    return {word: options for word, options in meant.items() if options}


def respellings(words: Sequence[str], meant: dict[str, list[str]]) -> list[list[str]]:
    """Every way to mend the slips. Text with many is left as it is."""
    if len(meant) > MAX_SLIPS:
        return [list(words)]
    choices = (dict(zip(meant, choice, strict=True)) for choice in product(*meant.values()))
    return [[choice.get(word, word) for word in words] for choice in choices]


def _one_slip_from(word: str) -> set[str]:
    """With a letter dropped, added or changed, or two swapped. The first letter stays."""
    found = set()
    for cut in range(1, len(word) + 1):
        head, tail = word[:cut], word[cut:]
        found |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        found |= {head + c + rest for c in ascii_lowercase for rest in (tail, tail[1:])}
    return found
