"""Reads travel along a line or an arc into a goal and a start, as docs/instructions.md says."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from dynscene_ext.language.clauses import TWO_STEPS, Clause, split_clauses
from dynscene_ext.language.mentions import described, take_object, traits
from dynscene_ext.language.numerals import DECIMALS
from dynscene_ext.language.vocabulary import Firm, Refusal, Role, Scale, Token, has
from dynscene_ext.tasks import Task

FULL = 100.0

_UNIT_NAMES = {"cm": "a length", "percent": "a percentage or fraction", "degrees": "an angle"}
_NO_DIRECTION = "the instruction does not say which way to move the object"


class Evidence(IntEnum):
    """How plainly an instruction names a task. The plainest reading wins."""

    AMOUNT = 0
    STATE = 1
    CUE = 2
    HINT = 3
    VERB = 4


class Meaning(NamedTuple):
    value: float | None
    initial: float | None
    evidence: Evidence
    part: str | None = None
    traits: tuple[str, ...] = ()
    receiver_traits: tuple[str, ...] = ()


def read_travel(tokens: Sequence[Token], task: Task, scale: Scale) -> Meaning:
    """Raises `Refusal` unless the tokens have exactly one meaning for a task on this scale."""
    tokens = [  # "the wide open drawer" is not wide
        token.only(Role.FULLY)._replace(trait="")
        if token.trait and token.can_be(Role.FULLY) and has(tokens[index + 1 :][:1], Role.MORE)
        else token
        for index, token in enumerate(tokens)
    ]
    rest, part = take_object(tokens, task.parts)
    meaning = _interpret(rest, scale, task.skill.unit)
    if meaning.value is None and not has(tokens, Role.OBJECT):
        raise Firm("it is unclear what should move")  # "push the dresser"
    return meaning._replace(part=part, traits=traits(described(tokens)))


def _interpret(tokens: Sequence[Token], scale: Scale, unit: str) -> Meaning:
    forward = scale.forward
    clauses = split_clauses(tokens, scale)
    initial = _initial([clause for clause in clauses if clause.is_start], scale, unit)
    clauses = [clause for clause in clauses if not clause.is_start]
    values: set[float] = set()
    directed = False  # whether the latest verb, with its particles, says which way to go
    for clause in clauses:
        _check_direction(clause, forward)
        if clause.verb:
            if values:
                raise Refusal(TWO_STEPS)
            directed = clause.verb in (Role.VERB, Role.HINT)
        directed |= forward in clause.states
        if not clause.amount:
            continue
        if _counts_from_start(clause):
            if not directed:
                raise Firm(_NO_DIRECTION)
            if clause.amount.quantity and initial not in (None, scale.start):
                raise Firm(f'"{clause.amount.text}" could be the distance or the goal')
            if clause.preposition is Role.BY:
                if scale.start is None:
                    raise Refusal('"by" needs a known start, which this task does not have')
                initial = scale.start
        values.add(_value(clause, clause.amount, scale, unit))
    if len(values) > 1:
        raise Firm("the instruction gives more than one amount")
    evidence = _evidence(clauses, forward)
    value = values.pop() if values else _implied(clauses, evidence, scale)
    return Meaning(value, initial, evidence)


def _evidence(clauses: Sequence[Clause], forward: Role) -> Evidence:
    verbs = {clause.verb for clause in clauses}
    if Role.VERB in verbs:
        return Evidence.VERB
    if Role.HINT in verbs:
        return Evidence.HINT
    return Evidence.STATE if any(forward in c.states for c in clauses) else Evidence.AMOUNT


def _implied(clauses: Sequence[Clause], evidence: Evidence, scale: Scale) -> float | None:
    """The goal of an instruction without an amount."""
    # "Leave it closed" asks for no motion at all.
    heading = [c for c in clauses if scale.forward in c.states and c.frame is not Role.LEAVE]
    if evidence < Evidence.HINT and not any(c.verb or scale.default is not None for c in heading):
        raise Refusal("the instruction does not say what to do with the object")
    return scale.default if evidence is Evidence.VERB or heading else None


def _check_direction(clause: Clause, forward: Role) -> None:
    """A word for the other direction may measure the goal, but may not be a second request."""
    if clause.verb is Role.AGAINST:  # "push it open"
        raise Refusal("the robot pulls to open and pushes to close, not the other way round")
    if clause.states <= {forward}:
        return
    measures = clause.frame or (
        not clause.before
        and clause.preposition is not Role.BY
        and (clause.preposition or clause.verb is Role.VERB)
    )
    if forward in clause.states or not (clause.amount and measures):
        raise Refusal(TWO_STEPS)


def _counts_from_start(clause: Clause) -> bool:
    if clause.preposition is Role.BY:
        return not (clause.frame and clause.states)
    if clause.amount and clause.amount.can_be(Role.FULLY) and not clause.states:
        return True
    return not (clause.preposition or clause.frame or clause.after)


def _initial(clauses: Sequence[Clause], scale: Scale, unit: str) -> float | None:
    starts = set()
    for clause in clauses:
        # "The drawer that is open to 25%" may be how it starts or how it should end.
        unclear = clause.preposition in (Role.TO, Role.BY) or len(clause.states) > 1
        if unclear or not clause.has_content:
            raise Firm("it is unclear how the object starts")
        if clause.amount:
            starts.add(_value(clause, clause.amount, scale, unit))
        elif Role.LESS in clause.states:  # "closed" is one position, while "open" is many
            starts.add(0.0)
        elif scale.forward is Role.MORE:  # the scene could start shut
            raise Firm('"open" does not say how far open the object starts')
    if len(starts) > 1:
        raise Refusal("the instruction gives more than one start")
    return starts.pop() if starts else None


def _value(clause: Clause, token: Token, scale: Scale, unit: str) -> float:
    """The state that a clause's amount stands for."""
    is_framed = bool(clause.preposition or clause.frame or clause.after)
    amount = in_unit(token, unit, scale, may_lack_unit=is_framed)
    travelled = scale.after(amount)
    if clause.states:
        readings = {amount if Role.MORE in clause.states else FULL - amount}
    elif _counts_from_start(clause):
        readings = {travelled}
    else:
        readings = {amount, travelled} if clause.way else {amount}
        if clause.frame is Role.LEAVE and not clause.preposition and scale.end is not None:
            readings.add(FULL - travelled)  # "leaving 25%" may be the part not yet done
    readings = {round(reading, DECIMALS) + 0.0 for reading in readings}
    if len(readings) > 1:
        raise Firm(f'"{token.text}" could be counted from either end here')
    return readings.pop()


def in_unit(token: Token, unit: str, scale: Scale, may_lack_unit: bool) -> float:
    value, given = token.quantity or (FULL, "percent")
    if value < 0:
        raise Firm("an amount cannot be negative")
    if given is None:
        if unit == "percent" and 0 < value < 1:
            return FULL * value
        # A bare number could be a drawer's number, inches, or 1 for "fully".
        if unit == "cm" or value == 1 or not may_lack_unit:
            raise Firm(f'"{token.text:.40}" needs a unit')
        return value
    if given == "degrees" and scale.degrees:
        return FULL * value / scale.degrees
    if given != unit:
        raise Refusal(f'"{token.text:.40}" does not fit this task, which takes {_UNIT_NAMES[unit]}')
    return value
