"""Reads and writes noun phrases, for every skill: "the taller red soup can next to the plate"."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from dynscene_ext.core.captions import RELATION_WORDS
from dynscene_ext.core.records import PLACES, SIZES, Name
from dynscene_ext.language.lexicon import Text
from dynscene_ext.language.quantities import read_quantity

DETERMINERS = ("other", "definite", "indefinite")
MAX_ANCHORS = 2
_MAX_WORDS = 6
_TRAITS = ("look", "size", "place")
_ENDS_NAME = ("grammar", "refused", "negation", "filler", "speed", "pause", "which", "relation")
_OPPOSITES = ("tall short", "long short", "wide narrow", "large small", "left right", "front back")


class Mention(NamedTuple):
    """A name in a text: `words[start:end]`."""

    name: Name
    start: int
    end: int
    determiner: str = ""
    """One of `DETERMINERS`, or empty."""
    is_marked: bool = False
    """Whether "that is" leads to its anchor, which then cannot be where it goes."""


def phrase(name: Name, link: str = "", own: Callable[[Name], str] | None = None) -> str:
    """`link`, such as "that is", goes before each anchor. `own` may word traits and noun."""
    words = ["the", own(name) if own else " ".join([*name.traits, name.noun])]
    if name.relation and name.anchor:
        words += [link * (name.relation != "from"), RELATION_WORDS[name.relation]]
        words.append(phrase(name.anchor, link, own))
    return " ".join(filter(None, words))


def ordered(traits: Iterable[str]) -> tuple[str, ...]:
    """In English order, as every reading has them: place, size, colour, material."""

    def rank(trait: str) -> tuple[bool, ...]:
        return trait not in PLACES, trait not in SIZES, trait in ("wooden", "metal")

    return tuple(sorted(dict.fromkeys(traits), key=rank))


def head(name: Name) -> str:
    """The word for what kind of thing it is: "can" in "soup can" and in "can of soup"."""
    return name.noun.partition(" of ")[0].split()[-1]


def is_surface(text: Text, name: Name) -> bool:
    return text.lexicon.has(head(name), "surface")


def read_names(text: Text, start: int, depth: int = 0) -> Iterator[Mention]:
    """Each name that begins at `start`: without an anchor, and with each that may follow."""
    if not (plain := _plain(text, start)):
        return
    yield plain
    if depth == MAX_ANCHORS or is_surface(text, plain.name):
        return
    linked = text.after(plain.end, "which")
    for relation, end in text.find(linked, "relation"):
        text.reach(end)
        for anchor in read_names(text, end, depth + 1):
            if is_anchor(text, relation, anchor):
                name = replace(plain.name, relation=relation, anchor=anchor.name)
                yield plain._replace(name=name, end=anchor.end, is_marked=linked > plain.end)


def is_anchor(text: Text, relation: str, anchor: Mention) -> bool:
    """Whether a thing can start in this relation to `anchor`."""
    said = text.spelled(anchor.start, anchor.end)
    if anchor.determiner == "other" or anchor.name.noun == "one":
        text.reach(anchor.end, f'"{said:.40}" does not say which object is meant')
    elif is_surface(text, anchor.name) and relation not in ("on", "from"):
        text.reach(anchor.end, f'things can only be on "{said:.40}"')
    else:
        return True
    return False


def _plain(text: Text, start: int) -> Mention | None:
    """A name up to its anchor. It takes every word that it can, so that none is dropped."""
    determiner = next((kind for kind in DETERMINERS if text.find(start, kind)), "")
    first = text.after(start, determiner)
    traits, nouns, end = _words(text, first)
    if text.word(end) == "one" and not nouns and (traits or determiner == "other"):
        nouns, end = ["one"], end + 1
    elif not nouns and traits[-1:] == ["orange"]:
        nouns = [traits.pop()]
    elif not (nouns or traits) and determiner == "other":
        nouns = ["one"]
    if not nouns:
        if read_quantity(text.words, end) and text.word(end + 1).endswith("s"):
            text.reach(end, _several(text.spelled(end, end + 2)))
        elif traits and not text.find(end, "refused"):
            text.reach(end, f'"{text.spelled(start, end):.40}" names no object')
        text.reach(end)
        return None
    text.nouns.add(nouns[-1])
    if cause := _fault(text, nouns):
        text.reach(end, cause)
        return None
    if text.word(end) == "of" and (contents := _words(text, end + 1))[1]:  # "the can of soup"
        nouns, end = [*nouns, text.spelled(end, contents[2])], contents[2]
    linked = text.after(end, "which")
    for place, stop in text.find(linked, "place_after")[:1]:
        # "On the left plate" and "on the left of the plate" are about another thing.
        is_other = text.word(stop) in ("of", "one") or _words(text, stop)[2] > stop
        is_own = text.find(stop, "relation") or not is_other
        if is_own and not text.lexicon.has(nouns[-1], "surface"):
            traits, end = [*traits, place], stop
    if (stop := text.after(linked := text.after(end, "which"), "suffix")) > linked:
        end = stop
    for one, other in map(str.split, _OPPOSITES):
        if one in traits and other in traits:
            text.reach(end, f"nothing is both {one} and {other}")
            return None
    text.reach(end)
    return Mention(
        Name(" ".join(nouns).replace(" '", "'"), ordered(traits)), start, end, determiner
    )


def _words(text: Text, start: int) -> tuple[list[str], list[str], int]:
    """The traits and the other words from `start` on, and where they end."""
    traits: list[str] = []
    nouns: list[str] = []
    index = start
    while len(nouns) < _MAX_WORDS:
        word, is_first = text.word(index), index == start
        if (end := text.after(index, "compound")) > index and (word != "off" or is_first):
            nouns.append(text.spelled(index, end))
        elif not is_first and text.find(index, "relation", "place_after"):
            break
        elif found := text.find(index, *_TRAITS[: 2 if nouns else 3]):
            trait, end = found[0]
            if nouns and not (text.find(end, *_TRAITS[:2]) or _is_noun(text, end)):
                if word != "orange":
                    break
                nouns.append(word)  # "the blood orange"
            else:
                traits.append(trait)
                if text.word(end) in (",", "and") and text.find(end + 1, "look", "size"):
                    end += trait != "orange" or text.word(end) == ","
        elif _is_noun(text, index) or (word == "'s" and nouns and _is_noun(text, index + 1)):
            nouns.append(word)
            end = index + 1
        else:
            break
        index = end
    return traits, nouns, index


def _is_noun(text: Text, index: int) -> bool:
    """Any word may be part of a name, unless it has another use."""
    word = text.word(index)
    if text.find(index, "compound") and word != "off":
        return True
    if not word.isalpha() or word.endswith("ly") or read_quantity(text.words, index):
        return False
    return text.after(index, *_ENDS_NAME, "place") <= text.after(index, "nouns")


def _fault(text: Text, nouns: list[str]) -> str:
    noun, last = " ".join(nouns), nouns[-1]
    if text.lexicon.has(noun, "not_a_thing"):
        return f'"{noun}" is not a thing on the table'
    if text.lexicon.has(last, "compound"):
        return ""
    if last.endswith("s") and not last.endswith(("ss", "us", "is")):
        return _several(noun)
    if last.endswith("ed"):
        return f'"{last:.40}" describes the object in a way that cannot be chosen'
    return ""


def _several(said: str) -> str:
    return f'"{said:.40}" asks for more than one object, and an episode handles one'
