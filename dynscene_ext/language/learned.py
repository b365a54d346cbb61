"""Reads wording that the rules cannot, with the networks of `models.reader`.

They choose the task and the sense of each amount. Numbers, units, parts and traits still come from
the text by rule, and a reading counts only if it is nearly certain and passes the guards here.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby, product
from math import prod

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.language.meaning import Evidence, Meaning
from dynscene_ext.language.mentions import named_part, traits
from dynscene_ext.language.sketches import (
    GOAL_TAGS,
    LANDMARKS,
    START_TAGS,
    Sketch,
    Tag,
    sketch,
    value_of,
)
from dynscene_ext.language.vocabulary import Refusal, Role, Token, Vocabulary, has
from dynscene_ext.tasks import Task

MIN_CHANCE = 0.9
MAX_WORDS = 60
MAX_AMOUNTS = 4
_HOMONYMS = ("left", "right", "lower")  # "right now", "20% left"
_IDLE_NUMBER = re.compile(
    r"\b(cup|glass|mug|task|step|episode|trial|test|scene|run|demo|number) number\b"
    r"|\bnumber (cups|glasses|mugs|seconds?)\b"
)
"""The only amounts that may go unused."""
_ARITHMETIC = frozenset("/^\u00d7\u00f7\u00b1<>\u2264\u2265\u03c0") | {
    "pi",
    "times",
    "plus",
    "minus",
}
_PAUSES = frozenset(",.;!?")
_VERBS = (Role.VERB, Role.HINT, Role.TRANSFER, Role.IMPLIES)


def may_read(words: Sequence[str], vocabulary: Vocabulary) -> bool:
    """The guards that need no network, so that most refusals never load one."""
    tokens = vocabulary.tag(words)
    names_object = has(tokens, Role.OBJECT, Role.STAND_IN, Role.TRANSFER)
    names_object |= vocabulary.reader == "liquid" and has(tokens, Role.VERB)  # "pour 30% out"
    if not names_object or len(words) > MAX_WORDS or has(tokens, Role.FOREIGN):
        return False
    if any(token.roles >= {Role.OBJECT, Role.SEVERAL} for token in tokens):
        return False
    if has(tokens, Role.PARTLY) and not has(tokens, Role.AMOUNT):
        return False
    for first, second, third in zip(tokens, tokens[1:], [*tokens[2:], None], strict=False):
        is_placed = first.text in ("at", "with") and second.can_be(Role.AMOUNT)
        if is_placed and third and not third.roles:  # "at 40% briskness"
            return False
        if first.can_be(Role.VAGUE) and second.can_be(Role.AMOUNT) and first.text != "over":
            return False
    verb = next((index for index, token in enumerate(tokens) if token.can_be(*_VERBS)), 0)
    is_corrected = has(tokens, Role.FULLY) and has(tokens, Role.AMOUNT)  # "not fully, just 20%"
    return is_corrected or not has(tokens[max(verb - 2, 0) : verb], Role.NEGATION)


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
) -> tuple[Task, Meaning] | None:
    """The reading among these tasks, if there is a sure one."""
    from dynscene_ext.models.reader import load_reader

    seen = sketch(words)
    if not vocabularies or len(seen.amounts) > MAX_AMOUNTS or _ARITHMETIC & set(seen.words):
        return None
    reader = load_reader()
    tags, tasks, goals, starts = reader.chances(seen.words)
    chances = dict(zip(reader.tasks, tasks, strict=False))  # the last is that of refusing
    task = max(vocabularies, key=lambda task: chances.get(task.name, 0))
    vocabulary = vocabularies[task]
    spans = _spans(seen, tags, goals, LANDMARKS[starts.argmax()], vocabulary)
    for (value, initial), chance in spans.items():
        if chance * chances.get(task.name, 0) >= MIN_CHANCE:
            with suppress(Refusal):
                phrase = _description(seen.words, tags[:, Tag.DESCRIBES], vocabulary)
                part = named_part(list({t.part: 0 for t in phrase if t.part}), task.parts)
                return task, Meaning(value, initial, Evidence.VERB, part, traits(phrase))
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
        elif not _IDLE_NUMBER.search(" ".join(seen.words[max(index - 1, 0) : index + 2])):
            raise Refusal
        if tag in GOAL_TAGS and "by" in seen.words[max(index - 2, 0) : index]:
            starts |= {scale.start} - {None} if tag is Tag.TRAVEL else set()
    if (
        (needed := _sense_beside_rest(seen.words, vocabulary))
        and senses
        and needed not in senses.values()
    ):
        raise Refusal
    is_relative = Tag.TRAVEL in senses.values() and starts - {scale.start or 0}
    if len(goals) > 1 or len(starts) > 1 or is_relative or (senses and not goals):
        raise Refusal
    return next(iter(goals), None), next(iter(starts), None)


def _sense_beside_rest(words: Sequence[str], vocabulary: Vocabulary) -> Tag | None:
    """Where "the rest" is kept, an amount is what is poured; where it is not, what stays."""
    tokens = vocabulary.tag(words)
    for index, token in enumerate(tokens):
        if token.can_be(Role.REST):
            is_kept = has(tokens[max(index - 1, 0) : index], Role.KEEP)
            is_kept |= has(tokens[index + 1 : index + 3], Role.REMAINS)
            return Tag.STATE if is_kept else Tag.REST
    return None


def _description(words: Sequence[str], chances: Array, vocabulary: Vocabulary) -> list[Token]:
    """The words for the object's part and traits, all of which the task must know."""
    phrase: list[Token] = []
    for describes, run in groupby(zip(words, chances, strict=True), lambda pair: pair[1] > 0.5):
        pairs = list(run)
        if describes:
            phrase += vocabulary.tag([word for word, _ in pairs])
        for word, chance in pairs:
            is_sure = chance > 0.5 or (word in _HOMONYMS and 1 - chance > MIN_CHANCE)
            if has(vocabulary.tag([word]), Role.PART) and not is_sure:
                raise Refusal
    if not all(t.can_be(Role.PART, Role.ADJECTIVE, Role.PAUSE, Role.AND) for t in phrase):
        raise Refusal
    return phrase
