"""Reads wording that the rules cannot, with the networks of `models.reader`.

They choose the task and the sense of each amount, and so free only the order of words. Every word
must be one of the task's, and numbers, units, parts and traits come from the text by rule.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise, product
from math import prod

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.language.meaning import Evidence, Meaning
from dynscene_ext.language.mentions import described, take_object, traits
from dynscene_ext.language.sketches import (
    GOAL_TAGS,
    LANDMARKS,
    START_TAGS,
    Sketch,
    Tag,
    sketch,
    value_of,
)
from dynscene_ext.language.vessels import RECEIVER, take_vessels
from dynscene_ext.language.vocabulary import Refusal, Role, Token, Vocabulary, has, without
from dynscene_ext.tasks import Task

MIN_CHANCE = 0.9
MAX_WORDS = 60
_PAUSES = frozenset(",.;!?")
_VERBS = (Role.VERB, Role.HINT, Role.TRANSFER, Role.IMPLIES, Role.MOVE)
_AMOUNTS = (Role.AMOUNT, Role.FULLY)
_LED_TO = (*_AMOUNTS, *_VERBS, RECEIVER)
_STATES = (Role.MORE, Role.LESS)
_READ = (
    *(*_VERBS, *_STATES, *_AMOUNTS, Role.WAY),
    *(Role.OBJECT, Role.STAND_IN, RECEIVER, Role.PRONOUN, Role.ARTICLE, Role.LINK, Role.PAUSE),
    *(Role.TO, Role.AT, Role.BY, Role.FROM, Role.IN, Role.GOAL, Role.UNTIL, Role.IS),
    *(Role.LEAVE, Role.KEEP, Role.REMAINS, Role.HOLDS),
)
"""The roles that bear on task and amount alone. The networks could pass over any other."""


def outline(tokens: Sequence[Token], task: Task, vocabulary: Vocabulary) -> Meaning:
    """The part and the traits. Raises `Refusal` if a word is left that the networks do not read."""
    tokens = without(tokens, Role.GRAMMAR)
    meaning = Meaning(None, None, Evidence.VERB)
    if vocabulary.reader == "liquid":
        rest, source, receiver = take_vessels(tokens)
        if has(rest, RECEIVER, Role.TRANSFER) != (len(task.kinds) > 1):
            raise Refusal
        meaning = meaning._replace(traits=source, receiver_traits=receiver)
    else:
        rest, part = take_object(tokens, task.parts)
        phrase = described(tokens)
        if any(token.quantity for token in phrase):  # "the lying bottle"
            raise Refusal
        meaning = meaning._replace(part=part, traits=traits(phrase))
    if not _is_one_claim(rest):
        raise Refusal
    return meaning


def _is_one_claim(tokens: Sequence[Token]) -> bool:
    """One amount, at most one verb and one direction, and nothing about the start or a place."""
    amounts = [token for token in tokens if token.can_be(*_AMOUNTS)]
    verbs = [token for token in tokens if token.can_be(*_VERBS) and not token.can_be(*_STATES)]
    if len(amounts) != 1 or len(verbs) > 1 or all(has(tokens, state) for state in _STATES):
        return False
    for token, following in pairwise([*tokens, Token("")]):
        if token.can_be(Role.SPIN) or not token.can_be(*_READ):
            return False
        if token.can_be(Role.IS, Role.FROM) and following.can_be(*_STATES, *_AMOUNTS):
            return False
        if token.can_be(Role.TO, Role.AT, Role.BY) and not following.can_be(*_LED_TO):
            return False
    return True


def clauses_with_amounts(words: Sequence[str]) -> list[Sequence[str]]:
    """The runs of whole clauses that hold every amount, longest first."""
    seen = sketch(words)
    inside = [index for index, place in enumerate(seen.places) if place in seen.amounts]
    if not inside:
        return []
    pauses = [-1, *(index for index, word in enumerate(words) if word in _PAUSES), len(words)]
    runs = [words[a + 1 : b] for a in pauses for b in pauses if a < inside[0] and b > inside[-1]]
    return sorted(runs, key=len, reverse=True)


def is_english(word: str) -> bool:
    """Whether the encoder has the word as one token, so that it is no misspelling."""
    from dynscene_ext.models.reader import token_count  # torch takes seconds to import

    return token_count(word) == 1


def read_learned(
    words: Sequence[str], vocabularies: Mapping[Task, Vocabulary]
) -> tuple[Task, float | None, float | None] | None:
    """The task among these, with its goal and start, if there is a sure reading."""
    from dynscene_ext.models.reader import load_reader

    seen = sketch(words)
    if not vocabularies or len(seen.amounts) > 1 or len(words) > MAX_WORDS:
        return None
    reader = load_reader()
    tags, tasks, goals, starts = reader.chances(seen.words)
    chances = dict(zip(reader.tasks, tasks, strict=False))  # the last is that of refusing
    task = max(vocabularies, key=lambda task: chances.get(task.name, 0))
    vocabulary = vocabularies[task]
    spans = _spans(seen, tags, goals, LANDMARKS[starts.argmax()], vocabulary)
    for (value, initial), chance in spans.items():
        if chance * chances.get(task.name, 0) >= MIN_CHANCE:
            return task, value, initial
    return None


def _spans(
    seen: Sketch, tags: Array, goals: Array, start: float | None, vocabulary: Vocabulary
) -> dict[tuple[float | None, float | None], float]:
    """The chance of each goal and start. Senses that agree add up, as all do for "halfway"."""
    spans: dict[tuple[float | None, float | None], float] = defaultdict(float)
    likely = (np.flatnonzero(row > 0.005).tolist() for row in (goals, *tags[list(seen.amounts)]))
    for goal, *choices in product(*likely):
        senses = dict(zip(seen.amounts, map(Tag, choices), strict=True))
        chance = goals[goal] * prod(tags[index, tag] for index, tag in senses.items())
        with suppress(Refusal):
            spans[_span(seen, senses, LANDMARKS[goal], start, vocabulary)] += chance
    return spans


def _span(
    seen: Sketch,
    senses: Mapping[int, Tag],
    goal: float | None,
    start: float | None,
    vocabulary: Vocabulary,
) -> tuple[float | None, float | None]:
    scale = vocabulary.scale
    goals, starts = {goal} - {None}, {start} - {None}
    for index, tag in senses.items():
        amount = seen.amounts[index]
        if tag in (*GOAL_TAGS, *START_TAGS):
            (goals if tag in GOAL_TAGS else starts).add(
                value_of(amount, tag, vocabulary.unit, scale)
            )
        else:
            raise Refusal
        if tag in GOAL_TAGS and "by" in seen.words[max(index - 2, 0) : index]:
            starts |= {scale.start} - {None} if tag is Tag.TRAVEL else set()
    is_relative = Tag.TRAVEL in senses.values() and starts - {scale.start or 0}
    if len(goals) > 1 or len(starts) > 1 or is_relative or (senses and not goals):
        raise Refusal
    return next(iter(goals), None), next(iter(starts), None)
