"""Reads how an object should be turned. Every angle counts from upright."""

from collections.abc import Sequence

from dynscene_ext.language.clauses import TWO_STEPS, misplaced
from dynscene_ext.language.meaning import Evidence, Meaning, in_unit
from dynscene_ext.language.mentions import described, take_object, traits
from dynscene_ext.language.numerals import DECIMALS
from dynscene_ext.language.vocabulary import Firm, Refusal, Role, Scale, Token, has
from dynscene_ext.tasks import Task

LEVEL = 90.0

_BREAKS = (Role.AND, Role.THEN, Role.PAUSE)
_TURNS = (Role.VERB, Role.IMPLIES)
_VERBS = (*_TURNS, Role.HINT, Role.MOVE, Role.AGAINST)
_ENDS = (Role.GOAL, Role.LEAVE, Role.TO, Role.BY)
_REFERENCES = (Role.MORE, Role.ABOVE_LEVEL, Role.BELOW_LEVEL)
_ANGLES = (Role.AMOUNT, Role.POSE)
_NEUTRAL = (Role.OBJECT, Role.PRONOUN, Role.ARTICLE, Role.AT, Role.FULLY, Role.OVER)


def read_angle(tokens: Sequence[Token], task: Task, scale: Scale) -> Meaning:
    rest, part = take_object(tokens, task.parts)
    _check_one_step(rest)
    phrase = described(tokens)
    starts = {token.quantity.value for token in phrase if token.quantity}  # "the lying bottle"
    goals: dict[float, bool] = {}  # whether each is said to count from upright
    tells_start = tells_end = False
    for index, token in enumerate(rest):
        following = rest[index + 1 : index + 2]
        is_verb = token.can_be(*_TURNS) and not has(rest[:index], Role.OBJECT)
        if token.can_be(*_ANGLES) and not is_verb:
            is_placed = has(rest[index - 1 : index], Role.TO, Role.AT, Role.BY, Role.FROM)
            angle = _angle(token, following, scale, is_placed or has(rest, *_TURNS))
            if tells_start or _describes_object(rest, index):
                starts.add(angle)
            else:
                is_named = token.can_be(Role.POSE)
                if has(rest, Role.AGAINST) and not (is_named or has(rest, Role.AND, *_TURNS)):
                    raise Refusal(f'"{token.text:.40}" is an angle, and lifting takes a length')
                is_absolute = has(rest[index - 1 : index], Role.TO, Role.AT) or tells_end
                goals[angle] = is_named or is_absolute or has(following, *_REFERENCES)
                if token.can_be(Role.SPIN) or (has(rest, Role.SPIN) and not goals[angle]):
                    _check_turn(token, angle, task)
        elif token.can_be(*_REFERENCES):
            if has(following, Role.TO) and token.can_be(Role.MORE):  # "from upright to level"
                starts.add(0.0)
            elif not has(rest[index - 1 : index], Role.AMOUNT) and not token.can_be(Role.MORE):
                raise Refusal(misplaced(token))
        elif token.can_be(*_VERBS, *_ENDS):
            # "The bottle is tilted 30 degrees" asks for nothing.
            if not (tells_start and has(rest[index - 1 : index], Role.IS, Role.START)):
                tells_start = False
            tells_end |= token.can_be(Role.GOAL, Role.LEAVE)
        elif token.can_be(Role.FROM, Role.START, Role.IS):
            tells_start = token.can_be(Role.FROM, Role.START) or not tells_end
        elif token.can_be(*_BREAKS):
            tells_start = tells_end = False
        elif not token.can_be(*_NEUTRAL):
            raise Refusal(misplaced(token))
    if len(goals) > 1 or len(starts) > 1:
        raise Firm("the instruction gives more than one angle")
    initial = starts.pop() if starts else None
    if initial and not all(goals.values()):
        raise Firm("the angle could count from upright or from how the object lies")
    value = next(iter(goals)) if goals else _implied(rest)
    evidence = Evidence.VERB if has(rest, *_TURNS) else Evidence.STATE
    return Meaning(value, initial, evidence, part, traits(phrase))


def _describes_object(tokens: Sequence[Token], index: int) -> bool:
    """Whether a pose is the start, as in "pick up the bottle lying on its side"."""
    before = [token for token in tokens[:index] if not token.can_be(Role.PAUSE)]
    if not (tokens[index].can_be(Role.POSE) and has(before[-1:], Role.OBJECT)):
        return False
    if tokens[index].can_be(Role.POSTURE):
        return not has(before[-2:], Role.GOAL, Role.LEAVE, Role.MOVE)
    return has(before[-2:], Role.AGAINST, Role.HINT)


def _check_turn(token: Token, angle: float, task: Task) -> None:
    """To "turn it 180 degrees" is untrue of a bottle that starts lying and ends upside down."""
    if abs(angle - task.skill.initial_range(angle)[0]) != angle:
        raise Firm(
            f'"{token.text:.40}" says how far to turn, but the bottle starts lying, '
            "so give its final angle from upright"
        )


def _angle(token: Token, following: Sequence[Token], scale: Scale, is_placed: bool) -> float:
    angle = in_unit(token, "degrees", scale, is_placed or has(following, *_REFERENCES))
    if has(following, Role.ABOVE_LEVEL, Role.BELOW_LEVEL):
        angle = LEVEL + (angle if has(following, Role.BELOW_LEVEL) else -angle)
    return round(angle, DECIMALS) + 0.0


def _implied(tokens: Sequence[Token]) -> float | None:
    """The goal of an instruction without an angle: "flip it", or "tip it over"."""
    roles = (Role.IMPLIES, Role.IMPLIES_WITH_OVER) if has(tokens, Role.OVER) else (Role.IMPLIES,)
    implied = {token.quantity.value for token in tokens if token.quantity and token.can_be(*roles)}
    if len(implied) > 1:
        raise Refusal(TWO_STEPS)
    if has(tokens, Role.IS, Role.START) and not has(_after_last(tokens), *_TURNS):
        raise Refusal("the text describes the object and asks for nothing")
    if implied:
        return implied.pop()
    if not has(tokens, Role.VERB) or has(tokens, Role.FULLY, Role.OVER, Role.TO, Role.BY):
        raise Refusal("the instruction does not say how far to turn the object")
    return None


def _after_last(tokens: Sequence[Token]) -> Sequence[Token]:
    """The last clause that has words."""
    breaks = [index for index, token in enumerate(tokens[:-1]) if token.can_be(*_BREAKS)]
    return tokens[breaks[-1] :] if breaks else tokens[:1]


def _check_one_step(tokens: Sequence[Token]) -> None:
    """Taking hold may come before the turn, and only holding still may come after it."""
    has_turned = has_break = False
    for index, token in enumerate(tokens):
        after_and = has(tokens[index - 1 : index], Role.AND, Role.THEN)
        if token.can_be(Role.THEN) and has(tokens[:index], *_TURNS, *_ANGLES, Role.AGAINST):
            raise Refusal(TWO_STEPS)
        if after_and and token.can_be(Role.PRONOUN, Role.OBJECT, *_ANGLES) and has_turned:
            raise Refusal(TWO_STEPS)
        if has_break and token.can_be(*_VERBS) and not token.can_be(*_ANGLES):
            raise Refusal(TWO_STEPS)
        if has_break and token.can_be(Role.GOAL) and not has(tokens[index:], *_ANGLES):
            raise Refusal(TWO_STEPS)  # "and put it down"
        has_break |= has_turned and token.can_be(*_BREAKS)
        has_turned |= token.can_be(*_TURNS) and not has(tokens[index - 1 : index], Role.IS)
