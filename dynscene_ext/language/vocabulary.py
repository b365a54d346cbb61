"""The words that a task is known by, and the role that each plays in an instruction."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum, auto
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from dynscene_ext.core.errors import InputError
from dynscene_ext.language.quantities import Quantity, read_quantity, split_words
from dynscene_ext.language.task_files import TaskFile


class Role(StrEnum):
    """The keys of a `words` section. docs/instructions.md gives the meaning of each."""

    OBJECT = auto()
    LOOSE = auto()
    STAND_IN = auto()
    HOLDER = auto()
    PART = auto()
    SIDE = auto()
    ADJECTIVE = auto()
    TRAIT = auto()
    SUFFIX = auto()
    ARTICLE = auto()
    DETERMINER = auto()
    POSSESSIVE = auto()
    PRONOUN = auto()
    LINK = auto()
    PLACE = auto()

    VERB = auto()
    HINT = auto()
    MOVE = auto()
    AGAINST = auto()
    CUE = auto()
    IMPLIES = auto()
    MORE = auto()
    LESS = auto()

    AMOUNT = auto()
    FULLY = auto()
    WAY = auto()
    TO = auto()
    AT = auto()
    BY = auto()
    FROM = auto()
    GOAL = auto()
    LEAVE = auto()
    START = auto()
    IS = auto()

    AND = auto()
    THEN = auto()
    PAUSE = auto()
    FILLER = auto()
    GRAMMAR = auto()
    SPEED = auto()
    WAIT = auto()
    RELEASE = auto()
    NEGATION = auto()
    VAGUE = auto()
    PARTLY = auto()
    SEVERAL = auto()
    CONTENTS = auto()
    FOREIGN = auto()

    # Only for the reader "angle".
    POSE = auto()
    POSTURE = auto()
    SPIN = auto()
    OVER = auto()
    IMPLIES_WITH_OVER = auto()
    ABOVE_LEVEL = auto()
    BELOW_LEVEL = auto()

    # Only for the reader "liquid".
    OTHER = auto()
    RECEIVER = auto()
    TRANSFER = auto()
    FILL = auto()
    IN = auto()
    UNTIL = auto()
    KEEP = auto()
    REMAINS = auto()
    EXCEPT = auto()
    REST = auto()
    HOLDS = auto()
    RECEIVES = auto()
    FULL = auto()


NAME_ROLES = (Role.OBJECT, Role.STAND_IN, Role.HOLDER, Role.ADJECTIVE, Role.PART)
"""What a noun phrase is made of, after its determiner."""
_BEGIN_NAME = (Role.ARTICLE, Role.DETERMINER, Role.ADJECTIVE, Role.PART)
_NAMED_ROLES = (Role.PART, Role.TRAIT, Role.SPEED)
_NUMBERED_ROLES = (Role.AMOUNT, Role.POSE, Role.IMPLIES, Role.IMPLIES_WITH_OVER)
_Senses = dict[Role, str | float]
"""A phrase's roles, each with its name or number if it has one."""


class Token(NamedTuple):
    """A word or phrase with every role that it could play. An unknown word has none."""

    text: str
    roles: frozenset[Role] = frozenset()
    part: str = ""
    trait: str = ""
    speed: str = ""
    quantity: Quantity | None = None

    def can_be(self, *roles: Role) -> bool:
        return not self.roles.isdisjoint(roles)

    def only(self, role: Role) -> Token:
        return self._replace(roles=frozenset([role]))


def spelled(tokens: Iterable[Token]) -> str:
    """The tokens as text again."""
    return re.sub(r" (?=[,'])", "", " ".join(token.text for token in tokens))


def has(tokens: Iterable[Token], *roles: Role) -> bool:
    return any(token.can_be(*roles) for token in tokens)


def without(tokens: Iterable[Token], role: Role) -> list[Token]:
    """Each token loses this role, and goes if it had no other."""
    return [t._replace(roles=t.roles - {role}) for t in tokens if t.roles != {role}]


class Refusal(Exception):
    """Why an instruction is not one of a given task's. The message is a clause."""


class Firm(Refusal):
    """The words were understood and what they say cannot be done, so no other reader may try."""


@dataclass(frozen=True)
class Scale:
    """Landmarks of a task's state, in its unit. None is a landmark that the task lacks."""

    start: float | None = None
    """Where "by 25%" and a bare amount count from."""
    end: float | None = None
    """Where "fully" ends."""
    default: float | None = None
    """The goal that the task's verb implies when no amount is given."""
    degrees: float | None = None
    """The angle that equals 100%, for a hinged part."""

    @property
    def forward(self) -> Role:
        """The state that the task moves towards."""
        falls = self.start is not None and self.end is not None and self.end < self.start
        return Role.LESS if falls else Role.MORE

    def after(self, travel: float) -> float:
        """The state after so much travel from the start."""
        return (self.start or 0) + (travel if self.forward is Role.MORE else -travel)


class Vocabulary:
    def __init__(self, file: TaskFile, unit: str) -> None:
        self.unit = unit
        self.example: str = file.section("example", str)
        self.name: str = file.section("name", str)
        self.reader: str = file.section("reader", str, "travel")
        self.scale = _scale(file)
        self._phrases: dict[tuple[str, ...], _Senses] = defaultdict(dict)
        for path, document in file.documents.items():
            for name, body in document.get("words", {}).items():
                origin = f"{path}: words {name!r}"
                if name not in list(Role):
                    raise InputError(f"{origin} is not a role; use {', '.join(Role)}.")
                role = Role(name)
                is_mapping = role in (*_NAMED_ROLES, *_NUMBERED_ROLES)
                if isinstance(body, dict) != is_mapping:
                    raise InputError(f"{origin} must be a {'mapping' if is_mapping else 'list'}.")
                for meaning, templates in body.items() if isinstance(body, dict) else [("", body)]:
                    if role is Role.SPEED and meaning not in ("slow", "fast"):
                        raise InputError(f"{origin} has the key {meaning!r}; give slow or fast.")
                    if role in _NUMBERED_ROLES and not isinstance(meaning, int | float):
                        raise InputError(f"{origin} has the key {meaning!r}; give a number.")
                    for phrase in file.grammar.phrases(templates, origin):
                        self._phrases[split_phrase(phrase)][role] = meaning
        self._longest = max(map(len, self._phrases), default=0)

    @cached_property
    def words(self) -> set[str]:
        return {word for phrase in self._phrases for word in phrase}

    @cached_property
    def trait_words(self) -> set[str]:
        return {phrase[0] for phrase, senses in self._phrases.items() if Role.TRAIT in senses}

    def tag(self, words: Sequence[str]) -> list[Token]:
        """Longest match first, among phrases and amounts. Fillers are dropped."""
        tokens, kept = self._tag(words)
        if len(kept) < len(words) and not all(token.roles for token in tokens):
            return self._tag(kept)[0]  # a filler may have split a phrase: "I really want"
        return tokens

    def _tag(self, words: Sequence[str]) -> tuple[list[Token], list[str]]:
        """The tokens, and the words that they cover."""
        found = list(self._matches(words))
        edged = [Token(""), *(token for token, _ in found), Token("")]
        tokens: list[Token] = []
        kept: list[str] = []
        for before, (token, covered), after in zip(edged, found, edged[2:], strict=False):
            qualifies = before.can_be(*_BEGIN_NAME) and after.can_be(*NAME_ROLES)
            if qualifies and token.roles <= {Role.FILLER, Role.CUE}:
                token = Token(token.text)  # "the back drawer"
            if token.roles != {Role.FILLER}:
                tokens.append(token)
                kept += covered
        return tokens, kept

    def _matches(self, words: Sequence[str]) -> Iterator[tuple[Token, Sequence[str]]]:
        start = 0
        while start < len(words):
            token, end = Token(words[start]), start + 1
            if found := read_quantity(words, start):
                quantity, end = found
                text = " ".join(words[start:end]).replace(" %", "%").replace(" / ", "/")
                token = Token(text, quantity=quantity).only(Role.AMOUNT)
            for stop in range(min(start + self._longest, len(words)), end - 1, -1):
                if senses := self._phrases.get(tuple(words[start:stop])):
                    token, end = self._token(words[start:stop], senses), stop
                    break
            yield token, words[start:end]
            start = end

    def _token(self, words: Sequence[str], senses: _Senses) -> Token:
        roles = {*senses, Role.ADJECTIVE} if Role.TRAIT in senses else senses
        numbers = [float(senses[role]) for role in senses if role in _NUMBERED_ROLES]
        return Token(
            " ".join(words).replace(" '", "'"),
            frozenset(roles),
            part=str(senses.get(Role.PART, "")),
            trait=str(senses.get(Role.TRAIT, "")),
            speed=str(senses.get(Role.SPEED, "")),
            quantity=Quantity(numbers[-1], self.unit) if numbers else None,
        )


@cache  # tasks share most of their phrases
def split_phrase(phrase: str) -> tuple[str, ...]:
    return tuple(chain.from_iterable(map(_split_word, phrase.split())))


_split_word = cache(split_words)  # tens of thousands of phrases have few words between them


def _scale(file: TaskFile) -> Scale:
    landmarks = file.section("scale", dict, {})
    names = [field.name for field in fields(Scale)]
    for name, value in landmarks.items():
        if name not in names or not isinstance(value, int | float):
            raise InputError(
                f"{file.path}: scale has {name!r}: {value!r}; give numbers for {', '.join(names)}."
            )
    return Scale(**landmarks)
