"""Finds the object of an instruction and its part: "the top drawer of the wide dresser"."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from dynscene_ext.language.vocabulary import Firm, Refusal, Role, Token, has, spelled
from dynscene_ext.world.traits import LOOKS

NOUNS = (Role.OBJECT, Role.STAND_IN, Role.HOLDER)
_DETERMINERS = (Role.ARTICLE, Role.DETERMINER)
_MODIFIERS = (Role.ADJECTIVE, Role.PART)
_STATES = (Role.MORE, Role.LESS)
_AMOUNTS = (Role.AMOUNT, Role.FULLY, Role.WAY)


@dataclass(eq=False)
class _Mention:
    """A noun with its modifiers: `tokens[start:end]`."""

    noun: Token
    start: int
    end: int
    determined: bool = False
    is_definite: bool = False
    part: list[str] = field(default_factory=list)
    state: list[Token] = field(default_factory=list)
    """Words for how it starts, as in "the half-open drawer"."""


def take_object(tokens: Sequence[Token], parts: Sequence[str]) -> tuple[list[Token], str | None]:
    """The tokens with all talk of the object reduced to one OBJECT token, and the part named."""
    mentions = _mentions(tokens)
    heads = [m for m in mentions if m.noun.can_be(Role.OBJECT)]
    heads = heads or [m for m in mentions if m.noun.can_be(Role.STAND_IN)]
    if not heads:
        raise Refusal("the instruction does not name the object to handle")
    head = heads[0]
    if any(other.part or other.state or not other.is_definite for other in heads[1:]):
        raise Refusal("the instruction names more than one object, and an episode handles one")
    if len(mentions) == 1:
        _check_loose_noun(head, tokens)
    if parts:
        _check_sizes(mentions, tokens)
    rest: list[Token] = []
    index, part = 0, head.part
    for mention in mentions:
        rest += tokens[index : mention.start]
        index = mention.end
        if mention is not head and (mention.part or mention.state):
            # "The door of the left cabinet" is "the left cabinet door".
            if part or mention.state or not head.noun.can_be(Role.LOOSE):
                raise Firm(f"a place or state must describe the {head.noun.text} itself")
            part = mention.part
        between = tokens[mention.end : head.start]
        owns_head = mention.end <= head.start and not head.determined
        is_linked = has(rest[-1:], Role.LINK, *_STATES)
        if owns_head and all(token.can_be(Role.POSSESSIVE) for token in between):
            index = head.start
        elif mention in heads or (mention.noun.can_be(Role.STAND_IN) and not is_linked):
            _place_head(rest, mention)
        else:
            _drop_link(rest, mention)
    return [*rest, *tokens[index:]], named_part(part, parts)


def described(tokens: Sequence[Token]) -> list[Token]:
    """The words of noun phrases: "the wide dresser" has "wide", and "open it wide" does not."""
    return [token for m in _mentions(tokens) for token in tokens[m.start : m.end]]


def object_phrase(tokens: Sequence[Token]) -> tuple[str | None, None]:
    """The words for the object, with those for its furniture if they adjoin; no destination."""
    mentions = _mentions(tokens)
    head = next((m for m in mentions if m.noun.can_be(Role.OBJECT)), next(iter(mentions), None))
    if head is None:
        return None, None
    start, end = head.start, head.end
    for other in mentions:
        if other.end + 1 == head.start and tokens[other.end].can_be(Role.POSSESSIVE):
            start = other.start
        elif other.start == head.end + 1 and tokens[head.end].can_be(Role.LINK):
            end = other.end
    return spelled(tokens[start:end]), None


def traits(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(token.trait for token in tokens if token.trait))


def _check_loose_noun(head: _Mention, tokens: Sequence[Token]) -> None:
    """A door may be the room's, unless its furniture, its place or a share is named."""
    phrase = tokens[head.start : head.end]
    if not head.noun.can_be(Role.LOOSE) or has(phrase, Role.STAND_IN, Role.HOLDER):
        return
    is_qualified = any(token.roles == {Role.ADJECTIVE} for token in phrase)  # "the kitchen door"
    if is_qualified or not (head.part or has(tokens, Role.AMOUNT)):
        raise Firm(f"it is unclear which {head.noun.text} is meant")


def _check_sizes(mentions: Sequence[_Mention], tokens: Sequence[Token]) -> None:
    """Only the furniture is measured, and a wide dresser may have narrow drawers."""
    for mention in mentions:
        phrase = tokens[mention.start : mention.end]
        for token in phrase:
            if token.trait not in ("", *LOOKS) and not has(phrase, Role.STAND_IN, Role.HOLDER):
                raise Firm(
                    f'"{token.text}" can describe the furniture, not its {mention.noun.text}'
                )


def _place_head(before: list[Token], head: _Mention) -> None:
    if before and before[-1].can_be(Role.LINK, Role.TO, Role.AT, Role.BY, Role.FROM):
        word = before.pop()
        follows_verb = bool(before) and before[-1].can_be(Role.VERB, Role.HINT, Role.MOVE)
        follows_amount = bool(before) and before[-1].can_be(*_AMOUNTS)
        state = next((role for role in _STATES if word.can_be(role)), None)
        if state and (follows_verb or not word.can_be(Role.LINK)):  # "push in the drawer"
            before.append(word.only(state))
        elif not (follows_amount and word.roles == {Role.LINK}):  # "half of the drawer"
            raise Refusal(f'"{word.text} the {head.noun.text}" makes it a place, not the object')
    before.append(head.noun.only(Role.PRONOUN if has(before, Role.OBJECT) else Role.OBJECT))
    if head.state:
        before += [Token("that is").only(Role.START), *head.state, Token(",").only(Role.PAUSE)]


def _drop_link(before: list[Token], holder: _Mention) -> None:
    """Remove the "of" of "of the dresser", but keep the direction in "into the dresser"."""
    word = before.pop() if before else Token("")
    if before and (before[-1].text, word.text) == ("out", "of") and not has(before, Role.AMOUNT):
        raise Firm(f'"out of the {holder.noun.text}" asks to remove a part, which no task does')
    state = next((role for role in _STATES if word.can_be(role)), None)
    if state and not word.can_be(Role.LINK):
        before.append(word.only(state))
    # "25% in the dresser" may measure the part inside, or only say where the drawer is.
    elif not word.can_be(Role.LINK) or (state and before and before[-1].can_be(*_AMOUNTS)):
        raise Refusal(f"it is unclear what the {holder.noun.text} has to do with the task")


def _mentions(tokens: Sequence[Token]) -> list[_Mention]:
    mentions: list[_Mention] = []
    index = 0
    while index < len(tokens):
        if not tokens[index].can_be(*NOUNS):
            index += 1
            continue
        end = index + 1
        while end < len(tokens) and tokens[end].can_be(*NOUNS):
            end += 1
        mention = _Mention(tokens[end - 1], index, end)
        _extend_left(mention, tokens, mentions[-1].end if mentions else 0)
        _extend_right(mention, tokens)
        mentions.append(mention)
        index = mention.end
    return mentions


def _extend_left(mention: _Mention, tokens: Sequence[Token], limit: int) -> None:
    def reach(*roles: Role) -> int:
        start = mention.start
        while start > limit and (tokens[start - 1].can_be(*roles) or _in_list(tokens, start - 1)):
            start -= 1
        return start

    # Only after a determiner is "open" an adjective: "the open drawer", but "open drawer".
    start = reach(*_MODIFIERS, *_STATES, *_AMOUNTS)
    mention.determined = start > limit and tokens[start - 1].can_be(*_DETERMINERS)
    if not mention.determined:
        start = reach(*_MODIFIERS)
    for token in tokens[start : mention.start]:
        if token.can_be(Role.PART):
            mention.part.append(token.part)
        elif not token.can_be(Role.ADJECTIVE, Role.PAUSE, Role.AND):
            mention.state.append(token)
    if mention.state and not mention.state[-1].can_be(*_STATES):
        raise Firm(f'"{mention.state[-1].text}" describes the object, not the goal')
    mention.start = start - mention.determined
    mention.is_definite = tokens[mention.start].text in ("the", "its", "that")


def _in_list(tokens: Sequence[Token], index: int) -> bool:
    """The comma of "top, left" or the "and" of "tall and slim"; "top and left" is two parts."""
    if index == 0 or not tokens[index].can_be(Role.PAUSE, Role.AND):
        return False
    roles = _MODIFIERS if tokens[index].can_be(Role.PAUSE) else (Role.ADJECTIVE,)
    return tokens[index - 1].can_be(*roles) and tokens[index + 1].can_be(*roles)


def _extend_right(mention: _Mention, tokens: Sequence[Token]) -> None:
    """Take in "of water", "on the left" and ", top left"."""

    def skip(index: int, *roles: Role) -> int:
        while index < len(tokens) and tokens[index].can_be(*roles):
            index += 1
        return index

    while True:
        mention.end = skip(mention.end, Role.SUFFIX)
        first = skip(skip(skip(mention.end, Role.PAUSE, Role.START), Role.PLACE), Role.ARTICLE)
        last = skip(first, Role.PART)
        # With nothing between, "the drawer left open" names no part.
        if first == last or (first == mention.end and mention.determined):
            return
        if (after := skip(last, *_MODIFIERS)) < len(tokens) and tokens[after].can_be(*NOUNS):
            return
        mention.part += [token.part for token in tokens[first:last]]
        mention.end = skip(last, Role.SIDE)


def named_part(words: list[str], parts: Sequence[str]) -> str | None:
    if not words:
        return None
    for part in parts:
        if sorted(part.split()) == sorted(words):
            return part
    known = ", ".join(parts) or "none"
    raise Firm(f'there is no part "{" ".join(words):.40}" (the parts are: {known})')
