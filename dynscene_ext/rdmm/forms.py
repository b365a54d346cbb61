"""Stage one: expands nested templates until only slots and choices of words remain.

What is left, a `Form`, has one plan, and its instructions are a plain Cartesian product. So its
size is known, and it can be filled in bulk.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from pathlib import Path
from typing import NamedTuple

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.paths import CONFIG
from dynscene_ext.language.grammar import Grammar
from dynscene_ext.language.syntax import Alternative, Choice, Pieces, Reference, Slot
from dynscene_ext.rdmm.ontology import Entity, read_list
from dynscene_ext.runtime.documents import read_document, section

TEMPLATES = (CONFIG / "commands" / "tasks.yaml", CONFIG / "commands" / "phrases.yaml")
MAX_FORMS = 100_000
"""Of all symbols together."""

type Wordings = dict[str, float]
"""Interchangeable words, each with its chance."""


class Form(NamedTuple):
    pieces: tuple[str | Slot | Wordings, ...]
    actions: tuple[Pieces, ...] = ()
    chance: float = 1.0

    @property
    def slots(self) -> list[Slot]:
        pieces = [*self.pieces, *(piece for action in self.actions for piece in action)]
        return [piece for piece in pieces if isinstance(piece, Slot)]


class Template(NamedTuple):
    """One alternative of a task's symbol: a sentence pattern."""

    origin: str
    forms: list[Form]


@dataclass(frozen=True)
class Templates:
    weights: dict[str, float]
    by_task: dict[str, list[Template]]
    lists: dict[str, list[Entity]]
    """Values for slots that do not depend on the home, such as colours."""


def load_templates(paths: Sequence[Path] = TEMPLATES) -> Templates:
    documents = {path: read_document(path, ("tasks", "lists", "symbols")) for path in paths}
    grammar = Grammar(documents)
    expander = _Expander(grammar)
    templates = Templates({}, {}, {})
    for path, document in documents.items():
        for task, weight in section(document, path, "tasks", dict, {}).items():
            if task in templates.weights:
                raise InputError(f"{path} lists the task {task!r} again.")
            templates.weights[task] = checked_weight(weight, f"{path}: task {task!r}")
            symbol = grammar.resolve(Reference(task), f"{path}: 'tasks'")
            templates.by_task[task] = expander.templates(symbol)
        for name, entries in section(document, path, "lists", dict, {}).items():
            if name in templates.lists:
                raise InputError(f"{path} defines the list {name!r} again.")
            templates.lists[name] = read_list(entries, f"{path}: list {name!r}")
    if not templates.weights:
        raise InputError(f"{paths[0]} needs the section 'tasks', with a weight for each.")
    return templates


def checked_weight(weight: object, origin: str) -> float:
    if not (isinstance(weight, int | float) and 0 <= weight <= 1e9):
        raise InputError(f"{origin} has the weight {weight!r:.40}; give 0 to 1,000,000,000.")
    return weight


class _Expander:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._forms: dict[Choice, list[Form]] = {}
        self._count = 0

    def templates(self, choice: Choice) -> list[Template]:
        return [
            Template(f"{choice.origin}, alternative {index + 1}", forms)
            for index, forms in enumerate(self._alternatives(choice))
        ]

    def _alternatives(self, choice: Choice) -> list[list[Form]]:
        pairs = zip(choice.alternatives, choice.chances, strict=True)
        return [self._expand(alternative, chance, choice.origin) for alternative, chance in pairs]

    def _expand(self, alternative: Alternative, chance: float, origin: str) -> list[Form]:
        if alternative.when:
            raise InputError(f"{origin} has a 'when', and commands have no facts; remove it.")
        columns = [
            [Form((piece,))]
            if isinstance(piece, str | Slot)
            else self._choice(self._grammar.resolve(piece, origin))
            for piece in alternative.pieces
        ]
        self._count += prod(map(len, columns))
        if self._count > MAX_FORMS:
            raise InputError(f"{origin} takes the templates over {MAX_FORMS:,} forms.")
        return [
            Form(
                tuple(piece for part in parts for piece in part.pieces),
                (*(action for part in parts for action in part.actions), *alternative.actions),
                chance * prod(part.chance for part in parts),
            )
            for parts in product(*columns)
        ]

    def _choice(self, choice: Choice) -> list[Form]:
        if choice not in self._forms:
            forms = [form for group in self._alternatives(choice) for form in group]
            if not any(form.actions or form.slots for form in forms):
                forms = [Form((self._grammar.wordings(choice),))]
            self._forms[choice] = forms
        return self._forms[choice]
