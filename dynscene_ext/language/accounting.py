"""Accounts for every word: it is honoured, it claims nothing, or the text is refused for it."""

from collections.abc import Sequence, Set
from itertools import pairwise

from dynscene_ext.language.clauses import misplaced
from dynscene_ext.language.vocabulary import NAME_ROLES, Firm, Refusal, Role, Token, without

_REFUSED_ROLES = {
    Role.FOREIGN: '"{}" asks for something that no task does',
    Role.CONTENTS: '"{}" says what the object holds, which cannot be chosen',
    Role.RELEASE: 'no task on the floor lets go of the object, as "{}" asks',
    Role.NEGATION: '"{}" says what not to do, and an episode needs something to do',
    Role.SEVERAL: '"{}" does not pick out one object or part by its place',
    Role.VAGUE: '"{}" is not a definite amount',
    Role.PARTLY: '"{}" is not a definite amount',
}
_WEAK = (Role.SEVERAL, Role.VAGUE, Role.PARTLY)
"""Beside a strange word these often mean something else: "over the sink"."""
_DESCRIBES = (Role.ARTICLE, Role.DETERMINER, Role.IS, Role.START)
_VERBS = {Role.VERB, Role.HINT, Role.MOVE, Role.AGAINST, Role.IMPLIES, Role.SPIN, Role.LEAVE}
_LEAD_TO_NOUN = (Role.ARTICLE, Role.DETERMINER, Role.POSSESSIVE, Role.VERB, Role.HINT, Role.MORE)
_MOST_NAMED = 4


def accounted(tokens: Sequence[Token], known: Set[str]) -> list[Token]:
    """The tokens that a reader must then use. `known` holds the words of all tasks.

    The rules and the learned reader both get their tokens here, so neither sees an unknown word.
    """
    tokens = _without_hedges([token for token in tokens if not token.can_be(Role.CUE)])
    unknown = [token for token in tokens if not token.roles]
    # In "off the table", it is the table that no task has.
    strange = [token for token in unknown if token.text not in known]
    for role, cause in _REFUSED_ROLES.items():
        for token in tokens:
            if token.can_be(role) and (role not in _WEAK or not strange):
                raise Refusal(cause.format(token.text))
    if strange:
        raise Refusal(misplaced(*strange[:_MOST_NAMED]))
    if unknown:
        span = tokens[tokens.index(unknown[0]) : tokens.index(unknown[-1]) + 1]
        raise Refusal(misplaced(Token(" ".join(token.text for token in span))))
    _check_participles(tokens)
    return tokens


def _check_participles(tokens: Sequence[Token]) -> None:
    """In "the raised bottle", a verb describes the object, where no reader would look for it."""
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_inside = before.can_be(*_LEAD_TO_NOUN, *NAME_ROLES) and after.can_be(*NAME_ROLES)
        if is_inside and token.roles <= _VERBS:
            raise Firm(f'"{token.text}" describes the object in a way that cannot be chosen')


def _without_hedges(tokens: list[Token]) -> list[Token]:
    """In "open it partly, say 30%", the number settles what "partly" means."""
    for before, token in pairwise(tokens):
        if token.can_be(Role.PARTLY) and before.can_be(*_DESCRIBES):
            raise Firm(f'"{token.text}" is not a definite amount')  # "the partly open drawer"
    if any(token.quantity and token.roles == {Role.AMOUNT} for token in tokens):
        return without(tokens, Role.PARTLY)
    return tokens
