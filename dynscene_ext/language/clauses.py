"""Cuts an instruction into clauses of at most one amount each, and checks that it is one step."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from dynscene_ext.language.vocabulary import Firm, Refusal, Role, Scale, Token

TWO_STEPS = "the instruction asks for more than one thing, and an episode is one step"

_VERBS = (Role.VERB, Role.HINT, Role.MOVE, Role.AGAINST)
_FRAMES = (Role.GOAL, Role.LEAVE, Role.START, Role.FROM, Role.IS)
_PREPOSITIONS = (Role.TO, Role.AT, Role.BY)
_STATES = (Role.MORE, Role.LESS)
_AMOUNTS = (Role.AMOUNT, Role.FULLY)
_BREAKS = (Role.AND, Role.THEN, Role.PAUSE)
_PRECEDENCE = (
    *(Role.OBJECT, Role.PRONOUN, Role.WAY),
    *(*_VERBS, *_STATES, *_AMOUNTS, *_FRAMES, *_PREPOSITIONS, *_BREAKS),
)


@dataclass
class Clause:
    verb: Role | None = None
    frame: Role | None = None
    """GOAL or LEAVE if it describes the end; START or FROM if it describes the beginning."""
    preposition: Role | None = None
    amount: Token | None = None
    way: bool = False
    """Whether the amount is "of the way"."""
    before: set[Role] = field(default_factory=set)
    """The states, MORE or LESS, named before the amount."""
    after: set[Role] = field(default_factory=set)

    @property
    def states(self) -> set[Role]:
        return self.before | self.after

    @property
    def has_content(self) -> bool:
        return bool(self.amount or self.states)

    @property
    def is_start(self) -> bool:
        return self.frame in (Role.START, Role.FROM)


def split_clauses(tokens: Sequence[Token], scale: Scale) -> list[Clause]:
    tagged = _settle_roles(tokens)
    _check_one_step([role for role, _ in tagged], verb_completes=scale.default is not None)
    clauses = [Clause()]
    for role, token in tagged:
        if (opened := _opening(clauses[-1], role, scale.forward)) is not None:
            if role in _VERBS and not clauses[-1].has_content:
                clauses[-1].preposition = None  # "push it to close it"
            clauses.append(opened)
        clause = clauses[-1]
        if role in _VERBS:
            clause.verb = role
            if not clause.amount:  # "to" was the mark of an infinitive
                clause.preposition = None
        elif role in _PREPOSITIONS:
            clause.preposition = role
        elif role in _AMOUNTS:
            clause.amount = token
        elif role in _STATES:
            (clause.after if clause.amount else clause.before).add(role)
        elif role is Role.WAY:
            if not clause.amount:
                raise Refusal(misplaced(token))
            clause.way = True
    if any(clause.preposition and not clause.has_content for clause in clauses):
        raise Firm('an amount is missing after "to", "at" or "by"')
    for clause, following in pairwise(clauses):
        ends_at = clause.frame or clause.preposition in (Role.TO, Role.AT)
        from_an_end = following.frame is Role.FROM and following.states
        if clause.amount and ends_at and from_an_end and not clause.after:
            raise Firm(f'"{clause.amount.text} from" could be a distance or the goal')
    return clauses


def misplaced(*tokens: Token) -> str:
    quoted = list(dict.fromkeys(f'"{repr(token.text[:40])[1:-1]}"' for token in tokens))
    named = f"{' and '.join(quoted)} {'are' if quoted[1:] else 'is'}"
    return f"{named} not understood here, and every word must be true of the episode"


def _opening(clause: Clause, role: Role, forward: Role) -> Clause | None:
    """The clause that a word of this role begins, or None if it continues the present one."""
    if role in _VERBS:
        if clause.is_start and not clause.has_content:
            raise Firm("the text describes the object and asks for nothing")
        return Clause() if clause.verb or clause.frame else None
    awaits_state = clause.frame in (Role.GOAL, Role.LEAVE) and not clause.states
    if role is Role.IS:
        return None if awaits_state else Clause(frame=Role.START)
    if role is Role.LEAVE and awaits_state and clause.amount:  # "until 20% remains open"
        clause.frame = role
        return None
    if role in _FRAMES:
        return Clause(frame=role)
    if role in _PREPOSITIONS:
        if clause.amount or (clause.frame is Role.FROM and clause.has_content):
            return Clause()
        # In "push it in to 25%", "in" is the direction and not the scale of the amount.
        if clause.states == {forward} and not clause.is_start:
            return Clause(frame=clause.frame)
    if (role in _AMOUNTS and clause.amount) or (role in _BREAKS and clause.has_content):
        return Clause()
    return None


def _settle_roles(tokens: Sequence[Token]) -> list[tuple[Role, Token]]:
    tokens = [token for token in tokens if not token.can_be(Role.ARTICLE)]
    tagged: list[tuple[Role, Token]] = []
    for token, following in zip(tokens, [*tokens[1:], Token("")], strict=True):
        roles = [role for role in _PRECEDENCE if token.can_be(role)]
        if not roles:
            raise Refusal(misplaced(token))
        state = next((role for role in roles if role in _STATES), None)
        if state and not _verb_fits([role for role, _ in tagged], following):
            roles = [state]
        tagged.append((roles[0], token))
    return tagged


def _verb_fits(earlier: list[Role], following: Token) -> bool:
    """Whether a word such as "open" is the verb here, and not a state as in "pull it open"."""
    if earlier[-1:] == [Role.TO]:
        return following.can_be(Role.OBJECT, Role.PRONOUN)
    since_break = max((i + 1 for i, role in enumerate(earlier) if role in _BREAKS), default=0)
    recent = set(earlier[since_break:])
    if not recent.isdisjoint((*_VERBS, *_FRAMES, *_PREPOSITIONS)):
        return False
    return recent.isdisjoint(_AMOUNTS) or set(earlier).isdisjoint(_VERBS)


def _check_one_step(roles: list[Role], verb_completes: bool) -> None:
    """`verb_completes`: the verb alone is a whole step, so that nothing may follow "then"."""
    if Role.PRONOUN in roles[: roles.index(Role.OBJECT)]:
        raise Refusal('it is unclear what "it" refers to')
    if Role.AGAINST in roles and (Role.VERB in roles or Role.HINT in roles):
        raise Refusal(TWO_STEPS)
    for index, role in enumerate(roles):
        earlier = set(roles[:index])
        later = [other for other in roles[index + 1 :] if other not in _BREAKS]
        if role not in (Role.AND, Role.THEN) or earlier <= set(_BREAKS):
            continue
        if role is Role.THEN and verb_completes and Role.VERB in earlier:
            raise Refusal(TWO_STEPS)
        while later and later[0] in (*_AMOUNTS, Role.WAY):  # "and fully open it"
            later = later[1:]
            if not earlier.isdisjoint(_AMOUNTS):
                raise Refusal(TWO_STEPS)
        if not later:
            continue
        if later[0] not in (*_VERBS, *_PREPOSITIONS, Role.GOAL, Role.LEAVE):
            raise Refusal(TWO_STEPS)
        # "and move it", with no word of where, is a step of its own.
        if later[0] in (Role.MOVE, Role.GOAL) and set(later).isdisjoint((*_AMOUNTS, *_STATES)):
            raise Refusal(TWO_STEPS)
