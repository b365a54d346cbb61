"""What English and common sense say about a noun: how it is counted, and what it can do."""

import re
import unicodedata
from functools import cache

from dynscene_ext.core.paths import CONFIG
from dynscene_ext.runtime.documents import read_document

COUNTABILITY = ("count", "mass", "plural", "pair")
ITEM_PROPERTIES = (*COUNTABILITY, "pourable", "container")
LOCATION_PROPERTIES = ("surface", "inside", "door")

_VOWEL_SOUND = re.compile(r"(?!uni|us[be]|ut[ei]|uk|eu|one\b)[aeiou8]|hour|honest|mp3")


@cache
def _lexicon() -> dict[str, str]:
    sections = (*ITEM_PROPERTIES, *LOCATION_PROPERTIES, "irregular")
    return read_document(CONFIG / "commands" / "lexicon.yaml", sections)


@cache
def _nouns(section: str) -> frozenset[str]:
    return frozenset(_lexicon()[section].split())


def properties(name: str, among: tuple[str, ...]) -> set[str]:
    """Those of the head noun: "juice" in "orange juice", and "box" in "box of tea"."""
    head = _split(name)[1]
    found = {section for section in among if head in _nouns(section)}
    if "plural" in among and found.isdisjoint(COUNTABILITY) and looks_plural(head):
        found.add("plural")
    return found


def looks_plural(name: str) -> bool:
    return bool(re.search(r"[^su']s$", _split(name)[1]))


def plural(name: str) -> str:
    before, head, after = _split(name)
    irregular = dict(pair.split("/") for pair in _nouns("irregular"))
    if head in irregular:
        return before + irregular[head] + after
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|z|ch|sh)$", r"\1e", head))
    return f"{before}{stem}s{after}"


def with_article(name: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(unicodedata.normalize('NFD', name)) else 'a'} {name}"


def _split(name: str) -> tuple[str, str, str]:
    """The head noun, with the text before and after it."""
    phrase, of, rest = name.partition(" of ")
    before, space, head = phrase.rpartition(" ")
    return before + space, head, of + rest
