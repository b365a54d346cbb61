"""Reads how much of a liquid should leave its cup, and whether into another."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from dynscene_ext.language.clauses import TWO_STEPS, misplaced
from dynscene_ext.language.meaning import FULL, Evidence, Meaning, in_unit
from dynscene_ext.language.numerals import DECIMALS
from dynscene_ext.language.vessels import RECEIVER, SOURCE, take_vessels
from dynscene_ext.language.vocabulary import Firm, Refusal, Role, Scale, Token, has
from dynscene_ext.tasks import Task

_POURS = (Role.VERB, Role.TRANSFER, Role.FILL)
_VERBS = (*_POURS, Role.HINT, Role.MOVE)
_BREAKS = (Role.AND, Role.THEN, Role.PAUSE)
_STATIVE = (Role.IS, Role.START, Role.HOLDS)
_KEEPS = (Role.KEEP, Role.REMAINS, Role.EXCEPT)
_PLAIN_REMARK = (*_STATIVE, SOURCE, Role.OBJECT, Role.PRONOUN, Role.IN)
"""All that may be said of the start: "there is water in the cup"."""
_KNOWN = (
    *(*_VERBS, *_BREAKS, *_STATIVE, *_KEEPS, SOURCE, RECEIVER),
    *(Role.OBJECT, Role.PRONOUN, Role.ARTICLE, Role.LINK, Role.TO, Role.BY, Role.FROM, Role.IN),
    *(Role.AMOUNT, Role.FULLY, Role.WAY, Role.MORE, Role.FULL, Role.REST, Role.GOAL, Role.UNTIL),
)


class OtherTask(Refusal):
    """The instruction is about the liquid, with another number of cups."""


@dataclass
class _Clause:
    opener: Token = field(default_factory=lambda: Token(""))
    tokens: list[Token] = field(default_factory=list)

    def has(self, *roles: Role) -> bool:
        return has([self.opener, *self.tokens], *roles)

    @property
    def is_goal(self) -> bool:
        return self.has(Role.UNTIL, Role.GOAL)

    @property
    def is_remark(self) -> bool:
        """Such as "the cup is full", which tells how things start."""
        first = next((token for token in self.tokens if token.can_be(*_STATIVE, *_VERBS)), None)
        is_stative = first is not None and not first.can_be(*_VERBS)
        return is_stative and not self.is_goal and not self.opener.can_be(Role.KEEP, Role.EXCEPT)

    @property
    def amounts(self) -> list[Token]:
        return [t for t in self.tokens if t.can_be(Role.AMOUNT, Role.FULLY)]


def read_liquid(tokens: Sequence[Token], task: Task, scale: Scale) -> Meaning:
    """The value is the percent of the liquid that leaves the first cup."""
    rest, *traits = take_vessels(tokens)
    if has(rest, RECEIVER, Role.TRANSFER) != (len(task.kinds) > 1):
        raise OtherTask("the instruction names another number of cups")
    for token in rest:
        if not token.can_be(*_KNOWN):
            raise Refusal(misplaced(token))
    clauses = _split(rest)
    for clause in clauses:
        if claims := [t.text for t in _of_the_start(clause) if not t.can_be(*_PLAIN_REMARK)]:
            text = " ".join(claims)
            raise Firm(f'"{text:.40}" describes how a cup starts, which cannot be chosen')
    clauses = [clause for clause in clauses if not clause.is_remark]
    _check_one_step(clauses)
    value = _value(clauses, scale)
    if has(tokens, Role.LINK) and value is None and not has(rest, Role.MORE, Role.FROM, RECEIVER):
        raise Firm("the instruction could ask to fill a cup")  # "pour a glass of water"
    rest = [token for clause in clauses for token in (clause.opener, *clause.tokens)]
    is_named = has(rest, Role.OBJECT, SOURCE, RECEIVER)
    is_directed = has(rest, Role.MORE, Role.FROM, RECEIVER, *_KEEPS, Role.HOLDS, Role.FULL)
    if has(rest, Role.VERB, Role.TRANSFER):
        is_request = is_named or value is not None
        is_request &= value is not None or any(_pours_plainly(token, rest) for token in rest)
    elif value is None:
        is_request = has(rest, Role.MOVE) and has(rest, Role.OBJECT) and has(rest, RECEIVER)
    else:
        is_request = is_named and is_directed
    if not is_request or (has(rest, Role.FILL) and not has(rest, RECEIVER)):
        raise Refusal("the instruction does not say to pour, and there is no other task for a cup")
    # "Put the cup into the other cup" moves no water.
    if not has(rest, Role.VERB, Role.OBJECT) and (value is None or _moves_the_cup(rest)):
        raise Refusal("the instruction moves the cup, not the water in it")
    return Meaning(value, None, Evidence.VERB, None, *traits)


def _of_the_start(clause: _Clause) -> Sequence[Token]:
    """A remark, or what follows a cup and describes it: "the mug that is half full"."""
    if clause.is_remark:
        return clause.tokens
    if clause.is_goal or clause.has(Role.FILL, Role.KEEP, Role.EXCEPT):
        return []
    for index, token in enumerate(clause.tokens):
        if token.can_be(SOURCE, RECEIVER):
            after = clause.tokens[index + 1 :]
            is_with = [later.text for later in after[:1]] == ["with"] and not clause.has(
                Role.TRANSFER
            )
            if is_with or has(after[:2], Role.START, Role.HOLDS, Role.FULL):
                return after
    is_level = clause.has(Role.FULL) and not clause.has(Role.TO)
    return clause.tokens[-2:] if is_level else []


def _pours_plainly(token: Token, tokens: Sequence[Token]) -> bool:
    """To "tip the cup" may spill nothing, while to "tip the water out" must."""
    others = (other for other in tokens if other is not token)  # "remove the cup" pours nothing
    is_clear = not token.can_be(Role.HINT) or has(others, Role.OBJECT, Role.MORE, RECEIVER)
    return token.can_be(Role.VERB, Role.TRANSFER) and is_clear


def _moves_the_cup(tokens: Sequence[Token]) -> bool:
    pairs = pairwise(tokens)
    is_handled = any(verb.can_be(*_VERBS) and noun.can_be(SOURCE) for verb, noun in pairs)
    return is_handled and not has(tokens, Role.UNTIL, Role.MORE, *_KEEPS)


def _split(tokens: Sequence[Token]) -> list[_Clause]:
    clauses = [_Clause()]
    for token in tokens:
        if token.text == "but" and clauses[-1].has(Role.FULLY):  # "all the water but a quarter"
            token = token.only(Role.EXCEPT)
        is_predicate = token.can_be(Role.REMAINS) or has(clauses[-1].tokens[-1:], Role.GOAL)
        if token.can_be(*_BREAKS, Role.UNTIL, Role.EXCEPT):
            clauses.append(_Clause(token))
        elif token.can_be(Role.KEEP) and not is_predicate:
            clauses.append(_Clause(token.only(Role.KEEP)))
        else:
            clauses[-1].tokens.append(token)
    for clause in clauses:
        if has(clause.tokens[-1:], Role.TO, Role.BY, Role.LINK) and not clause.has(Role.MORE):
            raise Refusal(misplaced(clause.tokens[-1]))
    return [clause for clause in clauses if clause.tokens]


def _check_one_step(clauses: Sequence[_Clause]) -> None:
    """Taking hold or tilting may come first, and what is to stay may be said anywhere."""
    has_poured = False
    for clause in clauses:
        if clause.opener.can_be(Role.UNTIL, Role.KEEP, Role.EXCEPT):
            continue
        joined = clause.opener.can_be(Role.AND, Role.THEN) and clause.opener.text != "but"
        if has_poured and (clause.has(*_VERBS) or (joined and not clause.has(*_KEEPS))):
            raise Refusal(TWO_STEPS)
        pours = any(t.can_be(*_POURS) and _pours_plainly(t, clause.tokens) for t in clause.tokens)
        has_poured |= pours or (bool(clause.amounts) and clause.has(Role.MORE, RECEIVER))


def _value(clauses: Sequence[_Clause], scale: Scale) -> float | None:
    moved: set[float] = set()
    kept: set[float] = set()
    means_all = False
    for clause in clauses:
        for token in clause.amounts:
            stays = _stays(clause, token)
            if token.quantity is None and not stays:
                means_all = True
                continue
            amount = in_unit(token, "percent", scale, may_lack_unit=False)
            (kept if stays else moved).add(round(FULL - amount if stays else amount, DECIMALS))
        if not clause.amounts:
            if clause.has(Role.FULL) and clause.has(RECEIVER, Role.UNTIL):
                raise Firm("a level in a cup is not a share of the water")
            if clause.opener.can_be(Role.KEEP, Role.EXCEPT) and not clause.has(Role.REST):
                raise Refusal("the instruction does not say how much should stay")
    if means_all and not kept:  # "all of it but a quarter" is not all
        moved.add(FULL)
    if len(moved | kept) > 1:
        raise Firm("the instruction gives more than one amount")
    for clause in clauses:  # "the rest" is the other side of an amount
        if clause.has(Role.REST) and not (moved if clause.has(*_KEEPS) else kept):
            raise Refusal(TWO_STEPS)
    implied = (t.quantity for c in clauses for t in c.tokens if t.can_be(Role.IMPLIES))
    values = moved | kept or {quantity.value for quantity in implied if quantity}
    return values.pop() + 0.0 if values else None


def _stays(clause: _Clause, amount: Token) -> bool:
    """Whether the amount is what stays in the first cup, and not what leaves it."""
    index = clause.tokens.index(amount)
    before, after = clause.tokens[:index], clause.tokens[index + 1 :]
    is_share = has(after, Role.OBJECT, Role.PRONOUN, SOURCE) or has(before, Role.WAY)
    if clause.opener.can_be(Role.EXCEPT):
        return True
    if clause.has(RECEIVER):
        fills = has(before, Role.FILL) and not is_share
        if fills or clause.has(Role.FULL):
            raise Firm("a level in the receiving cup is not a share of the water")
        return clause.has(Role.REMAINS) and has(after, SOURCE) and not has(after, RECEIVER)
    if clause.has(Role.KEEP, Role.REMAINS, Role.FULL):
        return True
    if clause.has(Role.MORE, Role.TRANSFER) and not has(before[-1:], Role.TO):
        return False
    if clause.has(SOURCE) and (clause.has(Role.HOLDS) or not clause.has(*_VERBS)):
        if clause.has(Role.HOLDS, Role.IN):
            return True
        if clause.has(Role.FROM):
            return False
    if has(before[-1:], Role.TO) or (clause.is_goal and not clause.has(*_VERBS)):
        raise Firm(f'"{amount.text}" could be what is poured or what stays')
    return False
