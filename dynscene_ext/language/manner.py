"""Reads how a task is to be done: how fast, and for how long its goal is held."""

from collections.abc import Sequence

from dynscene_ext.core.records import Speed
from dynscene_ext.language.quantities import read_quantity
from dynscene_ext.language.vocabulary import Firm, Role, Token, Vocabulary, has, without

_SECONDS = dict.fromkeys(["s", "sec", "secs", "second", "seconds"], 1)
_SECONDS |= dict.fromkeys(["min", "minute", "minutes"], 60)
_SPEEDS: tuple[Speed, ...] = ("slow", "fast")
_BREAKS = (Role.AND, Role.THEN, Role.PAUSE)


def take_hold(words: Sequence[str], vocabulary: Vocabulary) -> tuple[list[Token], float | None]:
    """The tokens without "and hold it for 10 seconds", and those seconds."""
    for start in (index for index, word in enumerate(words) if word == "for"):
        if found := read_duration(words, start + 1):
            seconds, end = found
            tokens = vocabulary.tag(words[:start])
            # Only a final hold is timed. A cup that is "held" for a time may be pouring.
            holds = has(tokens[-1:], Role.WAIT) or (
                vocabulary.reader != "liquid" and has(_last_clause(tokens), Role.WAIT, Role.LEAVE)
            )
            is_last = all(token.can_be(Role.PAUSE) for token in _after(words[end:], vocabulary))
            if not (holds and is_last and seconds > 0):
                text = " ".join(words[start:end])
                raise Firm(f'"{text:.40}" must be how long to hold the goal, at the end')
            return _without_wait(tokens) + vocabulary.tag(words[end:]), seconds
    return _without_wait(vocabulary.tag(words)), None


def take_speed(tokens: Sequence[Token]) -> tuple[list[Token], Speed]:
    """The tokens without "slowly", and the speed. A verb such as "ease" stays a verb."""
    speeds = [speed for speed in _SPEEDS if any(token.speed == speed for token in tokens)]
    if len(speeds) > 1:
        raise Firm("the instruction gives more than one speed")
    kept = []
    for before, token, after in zip(
        [Token(""), *tokens], tokens, [*tokens[1:], Token("")], strict=False
    ):
        if token.roles == {Role.SPEED} and before.can_be(Role.ARTICLE, Role.DETERMINER):
            raise Firm(f'"{token.text}" describes the object, not the motion')
        if not (before.speed and token.can_be(*_BREAKS) and after.roles == {Role.SPEED}):
            kept.append(token)
    return without(kept, Role.SPEED), speeds[0] if speeds else "usual"


def read_duration(words: Sequence[str], start: int) -> tuple[float, int] | None:
    """The seconds that begin at `words[start]`, and the index after them."""
    start += words[start : start + 1] in (["about"], ["around"], ["roughly"])
    number, end = 1.0, start + 1
    if found := read_quantity(words, start):
        (number, unit), end = found
        if unit:
            return None
    elif words[start : start + 1] != ["a"]:
        return None
    factor = _SECONDS.get("".join(words[end : end + 1]))
    return (number * factor, end + 1) if factor else None


def _after(words: Sequence[str], vocabulary: Vocabulary) -> list[Token]:
    return without(vocabulary.tag(words), Role.SPEED)


def _last_clause(tokens: Sequence[Token]) -> Sequence[Token]:
    starts = (index for index, token in enumerate(tokens) if token.can_be(*_BREAKS, Role.WAIT))
    return tokens[max(starts, default=0) :]


def _without_wait(tokens: Sequence[Token]) -> list[Token]:
    """Every episode ends by holding still. Before more words, "and hold it" leads up to a goal."""
    kept: list[Token] = []
    for index, token in enumerate(tokens):
        if not token.can_be(Role.WAIT):
            kept.append(token)
        elif not all(later.can_be(Role.PAUSE, Role.SPEED) for later in tokens[index + 1 :]):
            kept += [Token(",").only(Role.PAUSE), token.only(Role.LEAVE)]
    return kept
