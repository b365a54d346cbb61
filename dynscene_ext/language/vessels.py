"""Tells the cup that is poured from, the source, from the one that is poured into."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

from dynscene_ext.language.clauses import misplaced
from dynscene_ext.language.mentions import traits
from dynscene_ext.language.vocabulary import Firm, Refusal, Role, Token, has, spelled

SOURCE, RECEIVER = Role.STAND_IN, Role.RECEIVER

_NOUNS = (Role.OBJECT, Role.STAND_IN)
_MODIFIERS = (Role.ADJECTIVE, Role.OTHER)
_DETERMINERS = (Role.ARTICLE, Role.DETERMINER)
_STATES = (Role.AMOUNT, Role.WAY, Role.FULL, Role.MORE)
_PREDICATES = (Role.HOLDS, Role.IS, Role.GOAL, Role.PAUSE, Role.AMOUNT)


@dataclass(eq=False)
class _Cup:
    index: int
    """Of its one token, among those that are left."""
    words: Sequence[Token]
    side: Role | None = None

    @property
    def name(self) -> str:
        return next((t.text for t in reversed(self.words) if t.can_be(Role.STAND_IN)), "cup")


def take_vessels(tokens: Sequence[Token]) -> tuple[list[Token], tuple[str, ...], tuple[str, ...]]:
    """The tokens with each noun phrase made one SOURCE, RECEIVER or OBJECT; each cup's traits."""
    rest, cups = _sided(tokens)
    for side in (SOURCE, RECEIVER):
        same = [cup for cup in cups if cup.side is side]
        if len({cup.name for cup in same} - {"cup"}) > 1 or sum(_is_told(c) for c in same) > 1:
            raise Refusal("the instruction names more cups than an episode has")
    if any(cup.side is RECEIVER and has(cup.words, Role.OBJECT) for cup in cups):
        raise Firm("the other cup starts empty")
    _resolve_pronouns(rest)
    source, receiver = (
        traits([word for cup in cups if cup.side is side for word in cup.words])
        for side in (SOURCE, RECEIVER)
    )
    return rest, source, receiver


def vessel_phrases(tokens: Sequence[Token]) -> tuple[str | None, str | None]:
    """The words for the source, or else for its water, and those for the receiver."""
    first: dict[Role | None, str] = {}
    with suppress(Refusal):  # what only the learned reader understands
        first = {cup.side: spelled(cup.words) for cup in reversed(_sided(tokens)[1])}
    water = next((token.text for token in tokens if token.can_be(Role.OBJECT)), None)
    return first.get(SOURCE, water), first.get(RECEIVER)


def _sided(tokens: Sequence[Token]) -> tuple[list[Token], list[_Cup]]:
    rest, cups = _reduce(tokens)
    for cup in cups:
        cup.side = _marked_side(cup, rest)
    for cup in cups:
        cup.side = cup.side or _side_after_in(cup, cups, rest)
        rest[cup.index] = Token(cup.name).only(cup.side)
    return rest, cups


def _is_told(cup: _Cup) -> bool:
    """Whether an adjective tells it from other cups."""
    return any(word.trait and not word.can_be(Role.STAND_IN) for word in cup.words)


def _reduce(tokens: Sequence[Token]) -> tuple[list[Token], list[_Cup]]:
    rest: list[Token] = []
    cups: list[_Cup] = []
    index = 0
    while index < len(tokens):
        end = _phrase_end(tokens, index)
        if end == index:
            rest.append(tokens[index])
        elif has(words := tokens[index:end], Role.STAND_IN) or not has(words, Role.OBJECT):
            _check_cup(rest, words)
            cups.append(_Cup(len(rest), words))
            rest.append(Token(""))
            if has(words, Role.OBJECT):  # "the cup's water"
                rest.append(Token("water").only(Role.OBJECT))
        else:
            _check_water(words)
            rest.append(words[-1].only(Role.OBJECT))
        index = max(end, index + 1)
    return rest, cups


def _check_cup(before: Sequence[Token], words: Sequence[Token]) -> None:
    """Refuse what describes the cup and is no trait: "the half-full mug", "the glass mug"."""
    nouns = [word for word in words if word.can_be(Role.STAND_IN)]
    if len(nouns) > 1:
        raise Firm(misplaced(nouns[0]))
    if words[0].text in ("a", "an") and has(before[-1:], Role.AMOUNT):
        raise Firm(f'"{before[-1].text} a {words[1].text}" is a volume, not a share of the water')
    state = list(takewhile(lambda token: token.can_be(*_STATES), reversed(before)))
    if has(state, Role.AMOUNT, Role.FULL) and not words[0].can_be(*_DETERMINERS):
        text = " ".join(token.text for token in reversed(state))
        raise Firm(f'"{text:.40}" describes how the cup starts, which cannot be chosen')
    liquid = next((index for index, word in enumerate(words) if word.can_be(Role.OBJECT)), 0)
    if has(words[:liquid], Role.STAND_IN):  # "a cup of red liquid"
        _check_water(words[words.index(nouns[0]) + 1 :])


def _check_water(words: Sequence[Token]) -> None:
    for word in words:
        if word.trait or word.roles == {Role.OTHER}:
            raise Firm(f'"{word.text}" describes the water, which cannot be chosen')


def _phrase_end(tokens: Sequence[Token], start: int) -> int:
    """The end of a noun phrase that begins at `start`, or `start` if none does."""

    def skip(index: int, *roles: Role) -> int:
        while has(tokens[index : index + 1], *roles):
            index += 1
        return index

    # "Empty" is a verb in "empty cup", and an adjective in "the empty cup" or "into empty cup".
    if tokens[start].can_be(Role.VERB) and not has(tokens[start - 1 : start], Role.TO):
        return start
    modifiers = start + tokens[start].can_be(*_DETERMINERS)
    end = skip(modifiers, *_MODIFIERS, *_NOUNS)
    while has(tokens[end : end + 1], Role.PAUSE) and end > modifiers:  # "the tall, red cup"
        if has(tokens[modifiers:end], *_NOUNS) or not has(tokens[end + 1 : end + 2], *_MODIFIERS):
            break
        end = skip(end + 1, *_MODIFIERS, *_NOUNS)
    nouns = [index for index in range(modifiers, end) if tokens[index].can_be(*_NOUNS)]
    if not nouns:  # "the other", "that one", "in the first"
        is_one = end > start and [token.text for token in tokens[end : end + 1]] == ["one"]
        is_placed = end > modifiers > start and has(tokens[start - 1 : start], Role.IN, Role.FROM)
        is_other = has(tokens[modifiers:end], Role.OTHER) and not tokens[start].can_be(Role.VERB)
        return end + is_one if is_one or is_placed or is_other else start
    end = nouns[-1] + 1
    if tokens[end - 1].can_be(Role.STAND_IN):
        link = skip(end, Role.POSSESSIVE, Role.LINK)
        liquid = skip(link, Role.ADJECTIVE)
        if link > end and has(tokens[liquid : liquid + 1], Role.OBJECT):
            end = liquid + 1
    return skip(end, Role.SUFFIX)


def _marked_side(cup: _Cup, tokens: Sequence[Token]) -> Role | None:
    """None where "in" leaves it open."""
    before, after = tokens[cup.index - 1 : cup.index], tokens[cup.index + 1 : cup.index + 2]
    is_other = has(cup.words, Role.OTHER)
    if has(before, Role.TO, Role.FILL) or has(tokens[cup.index :][:3], Role.RECEIVES):
        return RECEIVER
    if not is_other or (has(before, Role.FROM) and cup.words[-1].can_be(Role.OTHER)):
        return None if has(before, Role.IN) else SOURCE
    is_subject = has(after, *_PREDICATES) and not has(before, Role.VERB, Role.HINT, Role.FROM)
    if has(before, Role.IN, Role.KEEP) or is_subject:
        return RECEIVER
    raise Refusal(f"the water starts in the first cup, not in the other {cup.name}")


def _side_after_in(cup: _Cup, cups: Sequence[_Cup], tokens: Sequence[Token]) -> Role:
    """The source in "the water in the cup", and the receiver in "put it in the cup"."""
    if any(other.side is RECEIVER for other in cups):
        return SOURCE
    sources = {other.name for other in cups if other.side is SOURCE}
    if has(tokens, Role.KEEP, Role.REMAINS, Role.EXCEPT) or cup.name in sources:
        return SOURCE
    if sources:
        return RECEIVER
    if has(tokens, Role.MORE):
        return SOURCE
    if has(tokens, Role.TRANSFER, Role.MOVE):
        return RECEIVER
    raise Firm(f'"in the {cup.name}" could be where the water is or where it should go')


def _resolve_pronouns(tokens: list[Token]) -> None:
    """In "until it holds half", "it" is the cup that was named last."""
    latest = None
    for index, token in enumerate(tokens):
        if token.roles in ({SOURCE}, {RECEIVER}):
            latest = token
        elif token.can_be(Role.PRONOUN) and latest:
            follows_until = has(tokens[index - 1 : index], Role.UNTIL, Role.IN, Role.FROM)
            if follows_until and (
                has(tokens[index:], Role.HOLDS, Role.FULL) or latest.can_be(SOURCE)
            ):
                tokens[index] = latest
