"""Matches a text against a task's `<clause>` templates, in every way that it fits."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from dynscene_ext.language.grammar import Grammar
from dynscene_ext.language.lexicon import Text
from dynscene_ext.language.manner import read_duration
from dynscene_ext.language.names import DETERMINERS, Mention, head, is_surface, read_names
from dynscene_ext.language.quantities import read_quantity
from dynscene_ext.language.syntax import Choice, Reference, Slot
from dynscene_ext.language.vocabulary import split_phrase

Match = tuple[int, dict[str, Any]]
"""Where a match ends, and what its slots hold. Each speed that it passed is a key too."""

_NAMES = {
    **dict.fromkeys(["target", "subject", "vessel"], "target"),
    **dict.fromkeys(["destination", "flat"], "destination"),
    **dict.fromkeys(["origin", "surface"], "origin"),
    "again": "again",
    "support": "support",
}
_RELATIONS = {"relation": "", "onto": "", "atop": "on", "inside": "in"}
_UNITS = {"height": "cm", "share": "percent"}


class Matcher:
    def __init__(self, text: Text, grammar: Grammar) -> None:
        self._text, self._grammar = text, grammar
        self.skipped = cache(self._skipped)

    def clauses(self, start: int) -> Iterator[Match]:
        """Each clause that begins at `start`, with any polite words after it."""
        for end, slots in self._sequence([Reference("clause")], start, {}):
            for index, speeds in self.skipped(end).items():
                self._text.reach(index)
                yield index, slots | speeds

    def _sequence(
        self, pieces: Sequence[str | Slot | Reference | Choice], start: int, slots: dict[str, Any]
    ) -> Iterator[Match]:
        if not pieces:
            yield start, slots
            return
        for end, found in self._piece(pieces[0], start):
            if not (found.keys() & slots.keys()) - {"slow", "fast"}:  # one source, one amount
                yield from self._sequence(pieces[1:], end, slots | found)

    def _piece(self, piece: str | Slot | Reference | Choice, start: int) -> Iterator[Match]:
        if isinstance(piece, Reference | Choice):
            for option in self._grammar.resolve(piece, "<clause>").alternatives:
                yield from self._sequence(option.pieces, start, {})
        elif isinstance(piece, Slot):
            for index, speeds in self.skipped(start).items():
                if piece.name in _NAMES and index > start and not self._begins_name(index):
                    continue
                for end, slots in self._slot(piece.name, index):
                    self._text.reach(end)
                    yield end, slots | speeds
        elif not (words := split_phrase(piece)):
            yield start, {}
        else:
            for index, speeds in self.skipped(start).items():
                if self._text.words[index : index + len(words)] == words:
                    self._text.reach(index + len(words))
                    yield index + len(words), speeds

    def _slot(self, slot: str, start: int) -> Iterator[Match]:
        text = self._text
        if slot in _NAMES:
            depth = int(slot == "origin")  # it will be the target's anchor
            if slot != "subject" or text.find(start, *DETERMINERS):
                fitting = (m for m in read_names(text, start, depth) if self._fits(slot, m))
                yield from ((m.end, dict.fromkeys([slot, _NAMES[slot]], m)) for m in fitting)
        elif slot in _RELATIONS:
            kinds = ("relation", "onto") if _RELATIONS[slot] else (slot,)
            for relation, end in text.find(start, *kinds):
                if _RELATIONS[slot] in ("", relation):
                    yield end, {"relation": relation, "relation_start": start}
        elif slot in _UNITS:
            if (found := read_quantity(text.words, start)) and found[0].unit == _UNITS[slot]:
                yield found[1], {"value": found[0].value}
            elif slot == "share":
                yield from ((end, {"value": 100.0}) for _, end in text.find(start, "all"))
            elif found:
                text.reach(found[1], "a height needs a unit of length")
        elif slot == "seconds":
            if timed := read_duration(list(text.words), start):
                yield timed[1], {slot: timed[0]}
        else:
            yield from ((end, {slot: meaning}) for meaning, end in text.find(start, slot))

    def _begins_name(self, index: int) -> bool:
        """Whether the words before are surely no part of it, as "slow" is of "slow cooker"."""
        text = self._text
        return bool(text.find(index, *DETERMINERS) or text.find(index - 1, "pause"))

    def _fits(self, slot: str, mention: Mention) -> bool:
        text, kind = self._text, head(mention.name)
        said = text.spelled(mention.start, mention.end)
        if slot == "flat" and not text.lexicon.has(kind, "flat", "surface"):
            text.reach(mention.end, f'"to {said:.40}" could mean on it, in it or beside it')
        else:
            return slot not in ("surface", "support") or is_surface(text, mention.name)
        return False

    def _skipped(self, start: int) -> dict[int, dict[str, bool]]:
        """Each place that only polite words, pauses and speeds lead to, with those speeds."""
        places: dict[int, dict[str, bool]] = {start: {}}
        for index in range(start, len(self._text.words)):
            if index in places:
                for _, end in self._text.find(index, "filler", "pause"):
                    places.setdefault(end, places[index])
                for speed, end in self._text.find(index, "speed"):
                    places[end] = places[index] | {speed: True}
        self._text.reach(max(places))
        return dict(sorted(places.items()))
