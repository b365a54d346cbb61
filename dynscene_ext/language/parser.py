"""Reads a typed instruction into a goal, or refuses it.

By rule, every task tries to account for every word; where none can, `learned` may. A wrong reading
mislabels a whole dataset, so a second possible meaning is a refusal.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from dynscene_ext.core.errors import DynSceneError, InputError
from dynscene_ext.core.records import Goal
from dynscene_ext.language.angles import read_angle
from dynscene_ext.language.clauses import TWO_STEPS, misplaced
from dynscene_ext.language.learned import clauses_with_amounts, is_english, may_read, read_learned
from dynscene_ext.language.liquids import OtherTask, read_liquid
from dynscene_ext.language.meaning import Evidence, Meaning, read_travel
from dynscene_ext.language.quantities import AMOUNT_WORDS, split_words
from dynscene_ext.language.spelling import respellings, slips
from dynscene_ext.language.task_files import INSTRUCTIONS, TaskFile, load_task_file
from dynscene_ext.language.vocabulary import Firm, Refusal, Role, Scale, Token, Vocabulary, has
from dynscene_ext.tasks import TASKS, Task, get_task

MAX_CHARACTERS = 1000

_REFUSED_ROLES = {
    Role.NEGATION: '"{}" says what not to do, and an episode needs something to do',
    Role.SEVERAL: '"{}" does not pick out one object or part by its place',
    Role.VAGUE: '"{}" is not a definite amount',
    Role.PARTLY: '"{}" is not a definite amount',
    Role.FOREIGN: '"{}" asks for something that no task does',
}
_Reader = Callable[[Sequence[Token], Task, Scale], Meaning]
_READERS: dict[str, _Reader] = {"travel": read_travel, "angle": read_angle, "liquid": read_liquid}


def parse(text: str) -> Goal:
    """Raises `InputError` with one sentence: the cause, and an instruction that would work."""
    return _installed().parse(text)


def reading(goal: Goal) -> str:
    """The line that shows users what was understood: "open drawer, top left, to 50%"."""
    task = get_task(goal.task)
    ends = [("from", goal.initial), ("to", goal.value)]
    span = " ".join(f"{word} {task.amount(end)}" for word, end in ends if end is not None)
    free = "any amount" if goal.value is None else None
    name = load_task_file(goal.task).section("name", str)
    return ", ".join(filter(None, [name, " ".join(goal.traits), goal.part, span, free]))


class _Reading(NamedTuple):
    goal: Goal
    evidence: Evidence
    task: Task


class _NotUnderstood(InputError):
    """The rules found no meaning, which is not to say that there is none."""


class Parser:
    """A parser for some tasks, each with a template file in `folder`."""

    def __init__(self, tasks: Iterable[Task], folder: Path = INSTRUCTIONS) -> None:
        self._tasks = list(tasks)
        files = {task.name: load_task_file(task.name, folder) for task in self._tasks}
        self._vocabularies = {t.name: Vocabulary(files[t.name], t.unit) for t in self._tasks}
        self._readers = {n: _reader(files[n], v.reader) for n, v in self._vocabularies.items()}

    def parse(self, text: str) -> Goal:
        if len(text) > MAX_CHARACTERS:
            raise self._error(f"the instruction is over {MAX_CHARACTERS:,} characters long")
        words = split_words(text)
        if not words:
            raise self._error("the instruction is empty")
        try:
            return self._parse_words(words)
        except _NotUnderstood:
            if (goal := self._parse_freely(words)) is None:
                raise
            return goal

    def _parse_freely(self, words: list[str]) -> Goal | None:
        """The one goal that the words have once slips are mended, by rule or else as learned."""
        meant = slips(words, self._known_words)
        if not any(map(self._candidates, [words, *respellings(words, meant)])):
            return None
        try:
            meant = {word: options for word, options in meant.items() if not is_english(word)}
        except DynSceneError:
            return None
        mended = respellings(words, meant)
        unmeant = InputError if len(mended) > 1 else _NotUnderstood
        if goals := {(goal, goal.traits) for goal in self._by_rule(mended, unmeant)}:
            return goals.pop()[0] if len(goals) == 1 else None
        words = mended[0] if len(mended) == 1 else words
        if (found := read_learned(words, self._candidates(words))) is None:
            return None
        goal = self._choose([_as_reading(*found)])
        # Where the rules understand the clauses with the amounts, they must not be contradicted.
        ruled = next(self._by_rule(clauses_with_amounts(words), _NotUnderstood), goal)
        return goal if (ruled.task, ruled.value) == (goal.task, goal.value) else None

    def _by_rule(self, texts: Iterable[Sequence[str]], skipped: type[InputError]) -> Iterator[Goal]:
        for words in texts:
            with suppress(skipped):
                yield self._parse_words(words)

    def _candidates(self, words: Sequence[str]) -> dict[Task, Vocabulary]:
        pairs = ((task, self._vocabularies[task.name]) for task in self._tasks)
        return {task: vocabulary for task, vocabulary in pairs if may_read(words, vocabulary)}

    @cached_property
    def _known_words(self) -> frozenset[str]:
        return AMOUNT_WORDS.union(*(vocabulary.words for vocabulary in self._vocabularies.values()))

    def _parse_words(self, words: Sequence[str]) -> Goal:
        readings, refusals = [], []
        for task in self._tasks:
            vocabulary = self._vocabularies[task.name]
            tokens = vocabulary.tag(words)
            try:
                readings.append(self._read(task, tokens))
            except Refusal as refusal:
                closeness = _closeness(tokens, vocabulary.scale.forward, refusal)
                refusals.append((closeness, refusal, task))
        if readings:
            return self._choose(readings)
        (names_object, *_), closest, task = max(refusals, key=lambda refusal: refusal[0])
        cause = str(closest)
        if not names_object:
            names = ", ".join(vocabulary.name for vocabulary in self._vocabularies.values())
            cause = f"the instruction names no object of a known task ({names})"
        error = self._error(cause, task)
        raise error if isinstance(closest, Firm) else _NotUnderstood(str(error))

    def _read(self, task: Task, tokens: Sequence[Token]) -> _Reading:
        is_cued = has(tokens, Role.CUE)
        tokens = _without_hedges([token for token in tokens if not token.can_be(Role.CUE)])
        _check_words(tokens)
        scale = self._vocabularies[task.name].scale
        meaning = self._readers[task.name](tokens, task, scale)
        if is_cued:
            meaning = meaning._replace(evidence=max(meaning.evidence, Evidence.CUE))
        return _as_reading(task, meaning)

    def _choose(self, readings: list[_Reading]) -> Goal:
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
        example = self._vocabularies[(task or self._tasks[0]).name].example
        return InputError(f'{cause[0].upper()}{cause[1:]}; try "{example}".')


@cache
def _installed() -> Parser:
    return Parser(TASKS.values())


def _as_reading(task: Task, meaning: Meaning) -> _Reading:
    value, initial, evidence, part, traits = meaning
    goals = task.goal_range if value is None else (*task.goal_range, value)
    if all(task.initial_range(goal) == (initial, initial) for goal in goals):
        initial = None  # the task has no other start, so nothing was chosen
    return _Reading(Goal(task.name, value, initial, part, traits), evidence, task)


def _reader(file: TaskFile, name: str) -> _Reader:
    if name not in _READERS:
        raise InputError(f"{file.path} has the reader {name!r}; use {', '.join(_READERS)}.")
    return _READERS[name]


def _without_hedges(tokens: Sequence[Token]) -> Sequence[Token]:
    """In "open it partly, say 30%", the number settles what "partly" means."""
    if any(token.quantity and token.roles == {Role.AMOUNT} for token in tokens):
        return [token for token in tokens if not token.can_be(Role.PARTLY)]
    return tokens


def _check_words(tokens: Sequence[Token]) -> None:
    for role, cause in _REFUSED_ROLES.items():
        for token in tokens:
            if token.can_be(role):
                raise Refusal(cause.format(token.text))
    for previous, token in zip([Token(""), *tokens], tokens, strict=False):
        if not token.roles:
            raise Refusal(TWO_STEPS if previous.can_be(Role.AND, Role.THEN) else misplaced(token))


def _closeness(tokens: Sequence[Token], forward: Role, refusal: Refusal) -> tuple[int, ...]:
    """Ranks refusals, so that the user hears from the task that they most likely meant."""
    return (
        has(tokens, Role.OBJECT, Role.STAND_IN),
        has(tokens, Role.VERB),
        -sum(not token.roles for token in tokens),
        has(tokens, Role.HINT),
        has(tokens, forward),
        not isinstance(refusal, OtherTask),
    )
