"""Stage two: fills a form's slots from the ontology, and keeps the new pairs that can be run."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate, combinations, repeat
from math import ceil, gcd, prod
from operator import is_, itemgetter, or_
from random import Random
from typing import Any, NamedTuple

from dynscene_ext.core.errors import InputError
from dynscene_ext.language.grammar import tidy
from dynscene_ext.language.syntax import Slot
from dynscene_ext.rdmm.checker import Checker
from dynscene_ext.rdmm.forms import Form, Wordings
from dynscene_ext.rdmm.ontology import FORMS, Entity, Ontology
from dynscene_ext.rdmm.settings import COMPLEXITIES

MAX_FAULTS_IN_A_ROW = 2000
"""After so many plans that cannot be run, a form is given up."""

_SLOT = re.compile(r"(.*?)(\d*)(?:_(.*))?$")
_NEXT_ACTION = "\0"


class Pair(NamedTuple):
    task: str
    instruction: str
    actions: tuple[str, ...]
    complexity: str


class Variable(NamedTuple):
    """`{item2_plural}` is the form "plural" of the variable ("item", "2")."""

    kind: str
    number: str


@cache
def read_slot(name: str) -> tuple[Variable, str]:
    kind, number, form = _SLOT.findall(name)[0]
    return Variable(kind, number), form


def variables(form: Form) -> dict[Variable, frozenset[str]]:
    """Each with the forms that its entity must have."""
    needs: dict[Variable, frozenset[str]] = {}
    for slot in form.slots:
        variable, wording = read_slot(slot.name)
        needs[variable] = needs.get(variable, frozenset()) | {wording}
    return needs


def complexity(actions: int, things_named: int) -> str:
    size = actions + things_named
    return COMPLEXITIES[(size > 4) + (size > 7)]


class Domains:
    """The entities that may fill each slot."""

    def __init__(self, ontology: Ontology, lists: Mapping[str, list[Entity]]) -> None:
        self._entities = {kind: ontology.of_kind(kind) for kind in FORMS} | dict(lists)
        self._forms = {kind: {"", *forms} for kind, forms in FORMS.items()}
        self._forms |= {name: {""}.union(*entities) for name, entities in lists.items()}
        self._fitting: dict[tuple[str, frozenset[str]], list[Entity]] = {}

    def fitting(self, kind: str, forms: frozenset[str], origin: str) -> list[Entity]:
        if (kind, forms) not in self._fitting:
            if kind not in self._forms:
                known = ", ".join(self._forms)
                raise InputError(f"{origin} uses the slot {{{kind}}}; choose from {known}.")
            for form in forms - self._forms[kind]:
                known = ", ".join(sorted(self._forms[kind] - {""})) or "none"
                raise InputError(f"{origin} uses {{{kind}_{form}}}; the forms are: {known}.")
            self._fitting[kind, forms] = [e for e in self._entities[kind] if forms <= e.keys()]
        return self._fitting[kind, forms]


class Ledger:
    """The instructions that are taken, and each plan that has been run."""

    def __init__(self, ontology: Ontology) -> None:
        self.checker = Checker(ontology)
        self.instructions: set[str] = set()
        self.plans: dict[str, tuple[str, ...] | str] = {}
        """A plan's actions, or its fault."""

    def run(self, plan: str) -> tuple[str, ...] | str:
        actions = tuple(plan.split(_NEXT_ACTION)[:-1])
        self.plans[plan] = result = self.checker.fault(actions) or actions
        return result


class PairSampler:
    """Yields a form's pairs, each once.

    It draws by the words' weights until repeats become common. Then it walks the whole product in
    a scattered order, so that it runs out exactly when nothing is left.
    """

    def __init__(
        self,
        task: str,
        origin: str,
        form: Form,
        entities: Mapping[Variable, list[Entity]],
        variety: float,
    ) -> None:
        self.task, self.origin, self.chance = task, origin, form.chance
        self.complexity = complexity(len(form.actions), len(entities))
        self.fault = ""
        """Why the form was given up, or gave nothing."""
        self._text = form.pieces
        self._plan = [piece for action in form.actions for piece in (*action, _NEXT_ACTION)]
        self._variables = list(entities)
        self._columns: list[Sequence[Any]] = list(entities.values())
        self._weights: list[list[float] | None] = [None] * len(entities)
        for piece in form.pieces:
            if isinstance(piece, dict):
                self._add_words(piece, variety)
        self._size = prod(map(len, self._columns))
        self._made = self._repeats = self._faults = 0
        self._walk: range | None = None

    @property
    def is_spent(self) -> bool:
        return self._faults >= MAX_FAULTS_IN_A_ROW or (self._walk is not None and not self._walk)

    def take(self, count: int, ledger: Ledger, rng: Random) -> list[Pair]:
        """Fewer than `count` only if the source is then spent."""
        pairs: list[Pair] = []
        taken, plans, last_fault = ledger.instructions, ledger.plans, ""
        while (wanted := count - len(pairs)) and not self.is_spent:
            columns = self._draw(wanted, rng)
            for text, plan, clash in self._fill(columns, wanted):
                if text in taken or clash:
                    self._repeats += 1
                elif isinstance(actions := plans.get(plan) or ledger.run(plan), str):
                    self._faults, last_fault = self._faults + 1, actions
                else:
                    self._faults = 0
                    taken.add(text)
                    pairs.append(Pair(self.task, text, actions, self.complexity))
        self._made += len(pairs)
        if not self._made or self._faults >= MAX_FAULTS_IN_A_ROW:
            self.fault = last_fault
        return pairs

    def _add_words(self, wordings: Wordings, variety: float) -> None:
        words = list(wordings)[: max(1, ceil(variety * len(wordings)))]
        chances = [wordings[word] for word in words]
        self._columns.append(words)
        self._weights.append(list(accumulate(chances)) if len(set(chances)) > 1 else None)

    def _draw(self, count: int, rng: Random) -> list[list[Any]]:
        """Up to `count` values for each column."""
        if self._walk is None and self._repeats > 16 + self._made:
            stride = rng.randrange(self._size) + 1
            while gcd(stride, self._size) > 1:
                stride += 1
            start = rng.randrange(self._size)
            self._walk = range(start, start + stride * self._size, stride)
        if self._walk is None:
            pairs = zip(self._columns, self._weights, strict=True)
            return [rng.choices(column, cum_weights=weights, k=count) for column, weights in pairs]
        indices, self._walk = self._walk[:count], self._walk[count:]
        drawn, place = [], 1
        for column in self._columns:
            size = len(column)
            drawn.append([column[index // place % size] for index in indices])
            place *= size
        return drawn

    def _fill(self, columns: list[list[Any]], count: int) -> Iterable[tuple[str, str, bool]]:
        """Each candidate's text and plan, and whether two of its variables are one entity."""
        entities = dict(zip(self._variables, columns, strict=False))
        words = iter(columns[len(entities) :])

        def joined(pieces: Iterable[object]) -> Iterable[str]:
            parts: list[Iterable[str]] = [repeat("", count)]
            for piece in pieces:
                if isinstance(piece, Slot):
                    variable, form = read_slot(piece.name)
                    parts.append(map(itemgetter(form), entities[variable]))
                else:
                    parts.append(repeat(piece) if isinstance(piece, str) else next(words))
            return map("".join, zip(*parts, strict=False))

        clashes: Iterable[bool] = repeat(False)
        for first, second in combinations(entities.values(), 2):
            if any(map(is_, first, second, strict=False)):
                clashes = map(or_, clashes, map(is_, first, second, strict=False), strict=False)
        return zip(map(tidy, joined(self._text)), joined(self._plan), clashes, strict=False)
