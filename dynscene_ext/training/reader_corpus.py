"""The reader's examples, drawn from `config/reader` and from files of labelled instructions."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from math import isclose
from typing import NamedTuple

import numpy as np

from dynscene_ext.core.paths import CONFIG
from dynscene_ext.core.records import Request
from dynscene_ext.language.grammar import Grammar
from dynscene_ext.language.quantities import AMOUNT_WORDS, split_words
from dynscene_ext.language.sketches import GOAL_TAGS, LANDMARKS, Sketch, Tag, sketch, value_of
from dynscene_ext.language.task_files import load_task_file
from dynscene_ext.language.vocabulary import Refusal, Vocabulary
from dynscene_ext.models.reader import common_words
from dynscene_ext.runtime.documents import read_document
from dynscene_ext.tasks import TASKS

NAMES = list(TASKS)
REFUSE = len(NAMES)
ANY = -1
_DRESSED = 0.15
"""The share of examples that come from labelled instructions."""
_PIECE = re.compile(r"@(?:[-+()]|\w+(?:=\d+)?)|[^\s@]+")
_PAST = {"shut": "shut", "put": "put", "set": "set", "get": "got", "make": "made", "take": "took"}


class Example(NamedTuple):
    """Each label is a set of right answers, as bits."""

    words: list[str]
    tags: list[int]
    answers: tuple[int, int, int]
    """The task, and the landmarks named as the goal and as the start."""


def examples(
    labelled: Sequence[tuple[str, Request | None]], rng: np.random.Generator
) -> Iterator[Example]:
    paths = sorted((CONFIG / "reader").glob("*.yaml"))
    grammar = Grammar({path: read_document(path, ["symbols"]) for path in paths})
    known = AMOUNT_WORDS.union(*(_vocabulary(task).words for task in NAMES))
    strangers = [word for word in common_words() if word not in known]
    while True:
        drawn = rng.integers(len(strangers), size=3)
        slots = {name: strangers[index] for name, index in zip("abc", drawn, strict=True)}
        if labelled and rng.random() < _DRESSED:
            text, goal = labelled[int(rng.integers(len(labelled)))]
            task = goal.task if goal else NAMES[rng.integers(len(NAMES))]
            slots["sentence"] = text.rstrip(".!").replace("@", "at")
            example, seen = marked(grammar.sample("dressed", rng, slots, task.split("_")), task)
            if example.answers[0] == 1 << REFUSE:
                yield example
            else:
                yield _inferred(seen, goal) if goal else _refused(seen)
        else:
            task = NAMES[rng.integers(len(NAMES))]
            yield marked(grammar.sample("text", rng, slots, task.split("_")), task)[0]


def marked(text: str, task: str) -> tuple[Example, Sketch]:
    """The example that a text's @ marks describe."""
    words: list[str] = []
    marks: list[tuple[str, int]] = []
    for piece in _PIECE.findall(text):
        if piece.startswith("@"):
            marks.append((piece[1:], len(words)))
        else:
            words += _split(piece)
    for mark, index in marks:
        if mark in ("ing", "s", "ed"):
            words[index] = _inflect(words[index], mark)
    seen = sketch(words)
    places = [*seen.places, len(seen.words)]
    marks = [(mark, places[index]) for mark, index in marks]
    if any(mark == "refuse" for mark, _ in marks):
        # The word before the mark offends too, unless the mark comes first.
        last = [place - 1 for mark, place in marks if mark == "refuse" and place]
        return _refused(seen, [*last, *_between(marks, "+", "-")]), seen
    tags = [1 << Tag.NONE] * len(seen.words)
    for place in _between(marks, "(", ")"):
        tags[place] = 1 << Tag.DESCRIBES
    named = {"goal": 1, "start": 1}
    for mark, place in marks:
        name, _, number = mark.partition("=")
        if number:
            named[name] = 1 << LANDMARKS.index(float(number))
        elif name.upper() in Tag.__members__:
            tags[place] = 1 << Tag[name.upper()]
    answers = 1 << NAMES.index(task), named["goal"], named["start"]
    return Example(seen.words, tags, answers), seen


def _between(marks: Sequence[tuple[str, int]], opener: str, closer: str) -> Iterator[int]:
    """The places inside the innermost pairs of these marks."""
    bounds = [(mark, place) for mark, place in marks if mark in (opener, closer)]
    for (first, start), (second, end) in pairwise(bounds):
        if (first, second) == (opener, closer):
            yield from range(start, end)


def _refused(seen: Sketch, offending: Collection[int] = ()) -> Example:
    tags = [1 << Tag.OFFENDS if place in offending else ANY for place in range(len(seen.words))]
    return Example(seen.words, tags, (1 << REFUSE, ANY, ANY))


def _inferred(seen: Sketch, goal: Request) -> Example:
    """A goal alone labels every sense that leads to it, and leaves the rest open."""
    vocabulary = _vocabulary(goal.task)
    tags = [~(1 << Tag.OFFENDS)] * len(seen.words)
    named = [index for index, landmark in enumerate(LANDMARKS) if landmark == goal.value]
    senses: list[int] = []
    if len(seen.amounts) == 1 and goal.value is not None:
        ((index, amount),) = seen.amounts.items()
        for tag in GOAL_TAGS:
            with suppress(Refusal):
                value = value_of(amount, tag, vocabulary.unit, vocabulary.scale)
                senses += [tag] * isclose(value, goal.value, abs_tol=0.5)
        tags[index] = _bits(senses)
    if seen.amounts:
        named = [*named, 0] if senses else []
    return Example(seen.words, tags, (1 << NAMES.index(goal.task), _bits(named), ANY))


def _bits(answers: Collection[int]) -> int:
    return sum(1 << answer for answer in set(answers)) or ANY


@cache
def _vocabulary(task: str) -> Vocabulary:
    return Vocabulary(load_task_file(task), TASKS[task].skill.unit)


_split = cache(split_words)


def _inflect(verb: str, ending: str) -> str:
    if ending == "s":
        return verb + ("es" if verb.endswith(("sh", "ch", "ss", "o")) else "s")
    if ending == "ed" and verb in _PAST:
        return _PAST[verb]
    if re.fullmatch(r"[^aeiou]+[aeiou][bdgmnpt]", verb):
        verb += verb[-1]
    return verb.removesuffix("e") + ending
