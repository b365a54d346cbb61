"""Removes clauses that claim nothing of the episode: "so I can reach my socks"."""

import re
from collections.abc import Sequence
from functools import cache

from dynscene_ext.language.grammar import Grammar
from dynscene_ext.language.quantities import split_words
from dynscene_ext.language.syntax import Choice, Reference, Slot
from dynscene_ext.language.task_files import INSTRUCTIONS
from dynscene_ext.runtime.documents import read_document

_PAUSE = r"[-,.;:!?()] "
_LINKS = ("so", "because", "since", "before", "for")


def without_asides(words: Sequence[str]) -> list[str]:
    return _aside().sub("", "".join(f"{word} " for word in words)).split()


@cache
def _aside() -> re.Pattern[str]:
    """A whole clause: it follows a pause or brings its own link, and it runs to the next pause."""
    path = INSTRUCTIONS / "shared" / "asides.yaml"
    grammar = Grammar({path: read_document(path, ["symbols"])})

    def pattern(piece: str | Slot | Reference | Choice) -> str:
        if isinstance(piece, str):
            return "".join(f"{re.escape(word)} " for word in split_words(piece))
        if isinstance(piece, Slot):
            return "[a-z]+ "
        options = grammar.resolve(piece, str(path)).alternatives
        return f"(?:{'|'.join(''.join(map(pattern, option.pieces)) for option in options)})"

    begins = rf"(?:^|(?<={_PAUSE})|(?<= )(?=(?:{'|'.join(_LINKS)}) ))"
    return re.compile(rf"{begins}{pattern(Reference('aside'))}(?:{_PAUSE}(?:so )?|$)")
