"""Reads an instruction for a task on the floor, or refuses it.

Every task tries to account for every word by rule; where only their order is odd, `learned` may.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from dynscene_ext.core.errors import DynSceneError, InputError
from dynscene_ext.core.records import Manner, Request
from dynscene_ext.language.accounting import accounted
from dynscene_ext.language.angles import read_angle
from dynscene_ext.language.asides import without_asides
from dynscene_ext.language.clauses import misplaced
from dynscene_ext.language.learned import clauses_with_amounts, is_english, outline, read_learned
from dynscene_ext.language.liquids import OtherTask, read_liquid
from dynscene_ext.language.manner import take_hold, take_speed
from dynscene_ext.language.meaning import Evidence, Meaning, read_travel
from dynscene_ext.language.mentions import object_phrase
from dynscene_ext.language.quantities import AMOUNT_WORDS, split_words
from dynscene_ext.language.spelling import respellings, slips
from dynscene_ext.language.task_files import INSTRUCTIONS, TaskFile, load_task_file
from dynscene_ext.language.vessels import vessel_phrases
from dynscene_ext.language.vocabulary import (
    Firm,
    Refusal,
    Role,
    Scale,
    Token,
    Vocabulary,
    has,
    without,
)
from dynscene_ext.tasks import Task

MAX_CHARACTERS = 1000

_NOUNS = (Role.OBJECT, Role.STAND_IN)
_ACTIONS = (Role.VERB, Role.HINT, Role.TRANSFER, Role.IMPLIES, Role.AMOUNT, Role.POSE)
_Reader = Callable[[Sequence[Token], Task, Scale], Meaning]
_READERS: dict[str, _Reader] = {"travel": read_travel, "angle": read_angle, "liquid": read_liquid}


def words_of(text: str, task: str, folder: Path = INSTRUCTIONS) -> list[str]:
    if len(text) > MAX_CHARACTERS:
        cause = f"the instruction is over {MAX_CHARACTERS:,} characters long"
        raise refusal_with(cause, example(task, folder))
    if not (words := split_words(text)):
        raise refusal_with("the instruction is empty", example(task, folder))
    return without_asides(words)


def example(task: str, folder: Path = INSTRUCTIONS) -> str:
    return str(load_task_file(task, folder).section("example", str))


def refusal_with(cause: str, working: str) -> InputError:
    return InputError(f'{cause[0].upper()}{cause[1:]}; try "{working}".')


class _Reading(NamedTuple):
    goal: Request
    evidence: Evidence
    task: Task


class NotUnderstood(InputError):
    """The rules found no meaning, which is not to say that there is none."""


class NoTask(NotUnderstood):
    """The words are far from those of every task."""


class Parser:
    """A parser for some tasks on the floor, each with a template file in `folder`."""

    def __init__(
        self, tasks: Iterable[Task], folder: Path = INSTRUCTIONS, others: str = ""
    ) -> None:
        """`others` follows the list of these tasks in a refusal."""
        self._tasks, self._folder, self._others = list(tasks), folder, others
        files = {task.name: load_task_file(task.name, folder) for task in self._tasks}
        self._vocabularies = {t.name: Vocabulary(files[t.name], t.skill.unit) for t in self._tasks}
        self._readers = {n: _reader(files[n], v.reader) for n, v in self._vocabularies.items()}

    def parse(self, text: str) -> Request:
        words = words_of(text, self._tasks[0].name, self._folder)
        try:
            return self.by_rule(words)
        except NotUnderstood:
            if (goal := self.freely(words)) is None:
                raise
            return goal

    def handles(self, nouns: Iterable[str], skill: str | None = None) -> bool:
        """Whether each is the object of some task, or of one with this skill."""
        known = [self._vocabularies[task.name] for task in self._with(skill)]
        return all(any(has(each.tag([noun]), *_NOUNS) for each in known) for noun in nouns)

    def refusal(self, unknown: Sequence[Token], skill: str) -> InputError:
        return self._error(misplaced(*unknown), self._with(skill)[0])

    def _with(self, skill: str | None) -> list[Task]:
        return [task for task in self._tasks if skill in (None, task.skill.name)]

    def has_slip(self, words: Sequence[str], nouns: Iterable[str]) -> bool:
        """Whether the rules read the words once a letter is changed. `nouns` name things."""
        meant = slips(words, self._known_words, self._trait_words)
        for word in {word for before, word in pairwise(words) if before == "the"} & set(nouns):
            # "The plate" is no slip of "the place".
            if not any(one == "other" or self.handles([one]) for one in meant.get(word, [])):
                meant.pop(word, None)
        return any(self._each_by_rule(respellings(words, meant), InputError))

    def freely(self, words: list[str]) -> Request | None:
        """The one goal that the words have once slips are mended, by rule or else as learned."""
        meant = slips(words, self._known_words, self._trait_words)
        # Loading the encoder takes seconds, so first see whether mending could help at all.
        if not any(map(self._is_worded, respellings(words, meant))):
            return None
        try:
            meant = {word: options for word, options in meant.items() if not is_english(word)}
            mended = respellings(words, meant)
            unmeant = InputError if len(mended) > 1 else NotUnderstood
            goals = {repr(goal): goal for goal in self._each_by_rule(mended, unmeant)}
            if not goals and len(mended) == 1:
                return self._parse_learned(mended[0])
        except InputError:
            raise
        except DynSceneError:  # there is no encoder
            return None
        return goals.popitem()[1] if len(goals) == 1 else None

    def _parse_learned(self, words: Sequence[str]) -> Request | None:
        outlines = {}
        for task in self._tasks:
            with suppress(Refusal):
                tokens, manner = self._tokens(task, words)
                outlines[task] = (
                    outline(tokens, task, self._vocabularies[task.name]),
                    manner,
                    tokens,
                )
        if not outlines:
            return None
        if not (found := read_learned(words, {t: self._vocabularies[t.name] for t in outlines})):
            return None
        task, value, initial = found
        meaning, manner, tokens = outlines[task]
        reading = _as_reading(task, meaning._replace(value=value, initial=initial), manner, tokens)
        goal = self._choose([reading])
        # Where the rules understand the clauses with the amounts, they must not be contradicted.
        ruled = next(self._each_by_rule(clauses_with_amounts(words), NotUnderstood), goal)
        return goal if (ruled.task, ruled.value) == (goal.task, goal.value) else None

    def _each_by_rule(
        self, texts: Iterable[Sequence[str]], skipped: type[InputError]
    ) -> Iterator[Request]:
        for words in texts:
            with suppress(skipped):
                yield self.by_rule(words)

    def _is_worded(self, words: Sequence[str]) -> bool:
        """Whether some task knows every word."""
        for task in self._tasks:
            with suppress(Refusal):
                self._tokens(task, words)
                return True
        return False

    @cached_property
    def _trait_words(self) -> set[str]:
        return {word for known in self._vocabularies.values() for word in known.trait_words}

    @cached_property
    def _known_words(self) -> frozenset[str]:
        return AMOUNT_WORDS.union(*(vocabulary.words for vocabulary in self._vocabularies.values()))

    def by_rule(self, words: Sequence[str]) -> Request:
        readings, refusals = [], []
        for task in self._tasks:
            try:
                readings.append(self._read(task, words))
            except Refusal as refusal:
                refusals.append((task, refusal))
        if readings:
            return self._choose(readings)
        raise self._closest(words, refusals)

    def _closest(self, words: Sequence[str], refusals: list[tuple[Task, Refusal]]) -> InputError:
        """The refusal of the task that was most likely meant, or that there is no such task."""
        ranked = []
        for task, refusal in refusals:
            tokens = (vocabulary := self._vocabularies[task.name]).tag(words)
            closeness = _closeness(tokens, vocabulary.scale.forward, refusal)
            ranked.append((closeness, tokens, task, refusal))
        _, tokens, task, refusal = max(ranked, key=lambda entry: entry[0])
        names = ", ".join(vocabulary.name for vocabulary in self._vocabularies.values())
        names += self._others
        cause, is_strange = str(refusal), not all(token.roles for token in tokens)
        acts = has(tokens, *_ACTIONS) or has(without(tokens, Role.PAUSE)[-1:], Role.MORE, Role.LESS)
        kind: type[InputError] = NoTask
        if is_strange and not (has(tokens, *_NOUNS) and acts):
            text = shorten(" ".join(filter(str.isalnum, words)), 80, placeholder="…")
            cause = f'there is no task for "{text}" (the tasks are: {names})'
        elif not has(tokens, *_NOUNS):
            cause = f"the instruction names no object of a known task ({names})"
        else:
            kind = NotUnderstood
        error = self._error(cause, task)
        return error if isinstance(refusal, Firm) else kind(str(error))

    def _tokens(self, task: Task, words: Sequence[str]) -> tuple[list[Token], Manner]:
        tokens, hold = take_hold(words, self._vocabularies[task.name])
        tokens, speed = take_speed(tokens)
        return accounted(tokens, self._known_words), Manner(speed, hold)

    def _read(self, task: Task, words: Sequence[str]) -> _Reading:
        vocabulary = self._vocabularies[task.name]
        tokens, manner = self._tokens(task, words)
        meaning = self._readers[task.name](tokens, task, vocabulary.scale)
        if has(vocabulary.tag(words), Role.CUE):
            meaning = meaning._replace(evidence=max(meaning.evidence, Evidence.CUE))
        return _as_reading(task, meaning, manner, tokens)

    def _choose(self, readings: list[_Reading]) -> Request:
        """Ranges are checked last, so that an impossible goal never turns into another task."""
        plainest = max(reading.evidence for reading in readings)
        best = [reading for reading in readings if reading.evidence == plainest]
        # "Set the drawer to 30%" is true of opening and of closing; any other tie is a guess.
        values = {reading.goal.value for reading in best}
        if len(best) > 1 and (plainest > Evidence.AMOUNT or len(values) > 1):
            names = " or ".join(self._vocabularies[reading.task.name].name for reading in best)
            raise self._error(f"the instruction could mean {names}", best[0].task)
        errors = []
        for goal, _, task in best:
            try:
                task.check(goal)
            except InputError as error:
                errors.append(self._error(str(error).rstrip("."), task))
            else:
                return goal
        raise errors[0]

    def _error(self, cause: str, task: Task | None = None) -> InputError:
        return refusal_with(cause, self._vocabularies[(task or self._tasks[0]).name].example)


def _as_reading(task: Task, meaning: Meaning, manner: Manner, tokens: Sequence[Token]) -> _Reading:
    value, initial, evidence, part, traits, receiver_traits = meaning
    goals = task.goal_range if value is None else (*task.goal_range, value)
    if all(task.skill.initial_range(goal) == (initial, initial) for goal in goals):
        initial = None  # the task has no other start, so nothing was chosen
    names = (vessel_phrases if any(task.fill_range) else object_phrase)(tokens)
    goal = Request(task.name, value, initial, part, traits, manner, receiver_traits, *names)
    return _Reading(goal, evidence, task)


def _reader(file: TaskFile, name: str) -> _Reader:
    if name not in _READERS:
        raise InputError(f"{file.path} has the reader {name!r}; use {', '.join(_READERS)}.")
    return _READERS[name]


def _closeness(tokens: Sequence[Token], forward: Role, refusal: Refusal) -> tuple[int, ...]:
    """Ranks refusals, so that the user hears from the task that they most likely meant."""
    return (
        has(tokens, *_NOUNS),
        has(tokens, Role.VERB),
        -sum(not token.roles for token in tokens),
        has(tokens, Role.HINT, Role.POSE),
        has(tokens, forward),
        not isinstance(refusal, OtherTask),
    )
