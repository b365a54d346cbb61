"""The template engine: it draws one wording of a symbol, or lists them all.

`commands.forms` builds Dynamic RDMM's bulk expansion on the same symbols.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, product
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.language.syntax import (
    MAX_DEPTH,
    Alternative,
    Choice,
    Reference,
    Slot,
    parse_choice,
)

MAX_LENGTH = 10_000
"""The most characters that a symbol may expand to, slot values aside."""
MAX_PHRASES = 10_000
"""The most wordings that `Grammar.wordings` lists."""


class _Draw(NamedTuple):
    """A choice cut down to the alternatives that the facts allow."""

    options: list[list[str | Slot | _Draw]]
    cumulative_weights: list[float]


class Grammar:
    """The `symbols` sections of some template files, checked on construction.

    Raises `InputError`, naming file and symbol, for bad notation, an undefined or repeated symbol,
    a cycle, or an expansion past `MAX_DEPTH` or `MAX_LENGTH`.
    """

    def __init__(self, documents: Mapping[Path, Mapping[str, Any]]) -> None:
        self._symbols: dict[str, Choice] = {}
        for path, document in documents.items():
            symbols = document.get("symbols", {})
            if not isinstance(symbols, dict):
                raise InputError(f"{path}: 'symbols' must map names to templates.")
            for name, body in symbols.items():
                origin = f"{path}: symbol <{name}>"
                if name in self._symbols:
                    raise InputError(f"{origin} repeats {self._symbols[name].origin}.")
                self._symbols[name] = parse_choice(body, origin)
        self._mentioned: set[str] = set()
        self._extents: dict[Choice, tuple[int, int]] = {}
        self._draws: dict[frozenset[str], dict[Choice, _Draw]] = {}
        self._listed: dict[Choice, dict[str, float]] = {}
        for choice in self._symbols.values():
            self._measure(choice, ())

    def symbol(self, name: str) -> Choice:
        if name not in self._symbols:
            raise InputError(f"No template file defines the symbol <{name}>.")
        return self._symbols[name]

    def sample(
        self,
        symbol: str,
        rng: np.random.Generator,
        slots: Mapping[str, str],
        facts: Iterable[str] = (),
    ) -> str:
        """Draw among the alternatives whose slots have values and whose conditions are `facts`.

        Values go in as they are: notation inside one is never expanded.
        """
        choice = self.symbol(symbol)
        known = frozenset(self._mentioned.intersection([*slots, *facts]))
        draw = self._restrict(choice, known)
        if not draw.options:
            raise InputError(f"{choice.origin} has no alternative that fits {sorted(known)}.")
        return tidy("".join(_sample(draw, rng, slots)))

    def phrases(self, body: object, origin: str) -> list[str]:
        """Every wording of some slot-free templates, which may use this grammar's symbols."""
        choice = parse_choice(body, origin)
        self._measure(choice, ())
        return [tidy(wording) for wording in self.wordings(choice)]

    def wordings(self, choice: Choice) -> dict[str, float]:
        """Every wording of a slot-free choice, in the order written, with its chance."""
        if choice not in self._listed:
            wordings: dict[str, float] = defaultdict(float)
            for alternative, chance in zip(choice.alternatives, choice.chances, strict=True):
                columns = []
                for piece in alternative.pieces:
                    if isinstance(piece, Slot):
                        raise InputError(f"{choice.origin} cannot use the slot {{{piece.name}}}.")
                    columns.append(
                        {piece: 1.0}
                        if isinstance(piece, str)
                        else self.wordings(self.resolve(piece, choice.origin))
                    )
                if len(wordings) + prod(map(len, columns)) > MAX_PHRASES:
                    raise InputError(f"{choice.origin} has over {MAX_PHRASES:,} wordings.")
                shares = product(*(column.values() for column in columns))
                for words, share in zip(product(*columns), shares, strict=True):
                    wordings["".join(words)] += chance * prod(share)
            self._listed[choice] = dict(wordings)
        return self._listed[choice]

    def words(self, symbol: str) -> set[str]:
        """The words that a symbol's templates spell out."""
        found: set[str] = set()
        choices = [self.symbol(symbol)]
        for choice in choices:
            for piece in (piece for option in choice.alternatives for piece in option.pieces):
                if isinstance(piece, str):
                    found.update(piece.split())
                elif not isinstance(piece, Slot):
                    choices.append(self.resolve(piece, choice.origin))
        return found

    def resolve(self, piece: Reference | Choice, origin: str) -> Choice:
        if isinstance(piece, Choice):
            return piece
        if piece.symbol not in self._symbols:
            raise InputError(f"{origin} uses <{piece.symbol}>, which is not defined.")
        return self._symbols[piece.symbol]

    def _measure(self, choice: Choice, parents: tuple[Choice, ...]) -> tuple[int, int]:
        """The depth and length of the largest expansion. Also notes the facts that matter."""
        if choice in parents:
            raise InputError(f"{choice.origin} is in a cycle, through {parents[-1].origin}.")
        depth, length = self._extents.get(choice, (1, 1))
        if len(parents) + depth > MAX_DEPTH:
            raise InputError(f"{parents[0].origin} nests over {MAX_DEPTH} levels deep.")
        if choice in self._extents:
            return depth, length
        for alternative in choice.alternatives:
            self._mentioned.update(fact.removeprefix("not ") for fact in _needs(alternative))
            total = sum(_length(piece) for action in alternative.actions for piece in action)
            for piece in alternative.pieces:
                if isinstance(piece, str | Slot):
                    total += _length(piece)
                else:
                    below = self._measure(self.resolve(piece, choice.origin), (*parents, choice))
                    depth, total = max(depth, below[0] + 1), total + below[1]
            length = max(length, total)
        if length > MAX_LENGTH:
            raise InputError(f"{choice.origin} can expand to over {MAX_LENGTH:,} characters.")
        self._extents[choice] = depth, length
        return depth, length

    def _restrict(self, choice: Choice, facts: frozenset[str]) -> _Draw:
        draws = self._draws.setdefault(facts, {})
        if choice not in draws:
            options, weights = [], []
            for alternative in choice.alternatives:
                if not all(_holds(need, facts) for need in _needs(alternative)):
                    continue
                pieces = [
                    piece
                    if isinstance(piece, str | Slot)
                    else self._restrict(self.resolve(piece, choice.origin), facts)
                    for piece in alternative.pieces
                ]
                if all(piece.options for piece in pieces if isinstance(piece, _Draw)):
                    options.append(pieces)
                    weights.append(alternative.weight)
            draws[choice] = _Draw(options, list(accumulate(weights)))
        return draws[choice]


def _sample(draw: _Draw, rng: np.random.Generator, slots: Mapping[str, str]) -> Iterator[str]:
    options, weights = draw
    index = bisect(weights, rng.random() * weights[-1]) if len(options) > 1 else 0
    for piece in options[index]:
        if isinstance(piece, _Draw):
            yield from _sample(piece, rng, slots)
        else:
            yield piece if isinstance(piece, str) else slots[piece.name]


def _needs(alternative: Alternative) -> list[str]:
    strings = (alternative.pieces, *alternative.actions)
    slots = [piece.name for pieces in strings for piece in pieces if isinstance(piece, Slot)]
    return [*alternative.when, *slots]


def _holds(condition: str, facts: frozenset[str]) -> bool:
    return (condition.removeprefix("not ") in facts) != condition.startswith("not ")


def _length(piece: object) -> int:
    return len(piece) if isinstance(piece, str) else 1


def tidy(text: str) -> str:
    """Close the gaps that omitted parts leave."""
    return " ".join(text.split()).replace(" ,", ",")
