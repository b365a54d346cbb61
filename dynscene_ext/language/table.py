"""Reads an instruction for a task on a table, whose objects may have any names."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import cache
from itertools import chain, combinations
from typing import Any, NamedTuple

from dynscene_ext.core.captions import RELATION_WORDS
from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.core.records import Manner, Name, Request
from dynscene_ext.language.clauses import misplaced
from dynscene_ext.language.frames import Matcher
from dynscene_ext.language.learned import is_english
from dynscene_ext.language.lexicon import Lexicon, Text
from dynscene_ext.language.names import (
    DETERMINERS,
    Mention,
    head,
    is_anchor,
    is_surface,
    phrase,
)
from dynscene_ext.language.numerals import DECIMALS
from dynscene_ext.language.quantities import AMOUNT_WORDS
from dynscene_ext.language.spelling import MAX_SLIPS, respellings, slips
from dynscene_ext.language.task_files import load_task_file
from dynscene_ext.language.vocabulary import Refusal, Token
from dynscene_ext.tasks import TABLE_TASKS

PICK, PLACE, STAND, POUR = "pick_object", "place_object", "stand_object", "pour_into"
_SUPPORTED = ("on", "in")
_MENDED = ("filler", "speed", "wait", "relation", "onto", "source", "put", "which", "grammar")
"""The lists whose words are mended. Names never are, since any word may be one."""


class TableRefusal(Refusal):
    """`task` was most likely meant, or None if the words fit none. `nouns` are what they name."""

    def __init__(self, cause: str, task: str | None, nouns: Set[str] = frozenset()) -> None:
        super().__init__(cause)
        self.task, self.nouns = task, nouns


class _Reading(NamedTuple):
    request: Request
    slots: dict[str, Any]


@cache
def lexicon() -> Lexicon:
    return Lexicon(map(load_task_file, TABLE_TASKS))


def read_table(words: Sequence[str]) -> Request:
    """Raises `TableRefusal`. The amounts' ranges are not checked."""
    polite = slips(words, _known_words("polite"), set()).items()
    mended = {
        word: meant[0] for word, meant in polite if not lexicon().has(word, "speed", "filler")
    }
    text = Text([mended.get(word, word) for word in words], lexicon())
    begun = Matcher(text, load_task_file(PICK).grammar).skipped(0)
    readings: dict[Request, _Reading] = {}
    refusals = []
    likeliest, stopped = PLACE, (max(begun), False, "")
    for task in TABLE_TASKS:
        if task == POUR and not text.has("pour", "empty", "water"):
            continue  # "put all the cans" would get furthest as "put all the water"
        text.reached, text.cause = 0, ""
        for end, slots in Matcher(text, load_task_file(task).grammar).clauses(0):
            try:
                if end == len(words):
                    request = _request(text, task, slots)
                    readings.setdefault(request, _Reading(request, slots))
            except Refusal as refusal:
                refusals.append(TableRefusal(str(refusal), task, text.nouns))
        if (text.reached, bool(text.cause)) > stopped[:2]:
            likeliest, stopped = task, (text.reached, bool(text.cause), text.cause)
    if readings:
        return _choose(text, list(readings.values()))
    if refusals:
        raise refusals[0]
    index, _, cause = stopped
    if text.has("negation"):
        cause = "the instruction says what not to do, and an episode needs something to do"
    is_begun = (
        cause or index > max(begun) or (text.find(index, "rough") and text.has("relation", "onto"))
    )
    raise TableRefusal(cause or _cause(text, index), likeliest if is_begun else None, text.nouns)


def read_mended(words: Sequence[str]) -> Request | None:
    """The one reading with the fewest slips mended. A real word, such as "pack", is no slip."""
    clauses = (load_task_file(task).grammar.words("clause") for task in TABLE_TASKS)
    meant = slips(words, _known_words(*_MENDED).union(AMOUNT_WORDS, *clauses), set())
    for count in range(1, MAX_SLIPS + 1):
        found = set()
        for slipped in combinations(list(meant)[: 3 * MAX_SLIPS], count):
            for request in _read_each(respellings(words, {word: meant[word] for word in slipped})):
                try:
                    found |= set() if any(map(is_english, slipped)) else {request}
                except DynSceneError:  # there is no encoder
                    return None
        if found:
            return found.pop() if len(found) == 1 else None
    return None


def _read_each(texts: list[list[str]]) -> Iterator[Request]:
    for words in texts:
        try:
            yield read_table(words)
        except TableRefusal:
            continue


@cache
def _known_words(*kinds: str) -> frozenset[str]:
    listed = (words for words, senses in lexicon().phrases.items() if senses.keys() & kinds)
    return frozenset(chain.from_iterable(listed))


def _request(text: Text, task: str, slots: dict[str, Any]) -> Request:
    """What one clause asks for."""
    if "slow" in slots and "fast" in slots:
        raise Refusal("the instruction gives more than one speed")
    manner = Manner("slow" if "slow" in slots else "fast" if "fast" in slots else "usual")
    said: list[Mention | None] = [slots.get("target"), slots.get("destination")]
    target = _target(text, task, slots)
    names: tuple[Name, ...] = (target,)
    if said[1]:
        names += (_destination(text, target, said[1], said[0]),)
    value = round(slots["value"], DECIMALS) + 0.0 if "value" in slots else None
    relation = None
    if task == PLACE:
        relation = slots.get("relation", "on")
        if support := slots.get("support"):  # "put it on the table next to the plate"
            if relation in _SUPPORTED or names[1].anchor:
                raise Refusal("the instruction gives two places for the object")
            names = (target, replace(names[1], relation="on", anchor=support.name))
        _check_place(text, names, relation, slots)
    elif task == POUR:
        relation, value = "in", 100.0 if value is None and "empty" in slots else value
        if is_surface(text, names[1]):
            raise Refusal(f"{phrase(names[1])} holds no water")
        if " of " in names[1].noun:
            raise Refusal(f'"{names[1].noun:.40}" is not empty, and what is poured into must be')
    elif task == STAND:
        value = 0.0
    own, other = (mention and text.spelled(mention.start, mention.end) for mention in said)
    return Request(
        task,
        value,
        manner=replace(manner, hold=slots.get("seconds")),
        target=own or "water",
        destination=other,
        names=names,
        relation=relation,
    )


def _target(text: Text, task: str, slots: dict[str, Any]) -> Name:
    if "target" not in slots:  # "pour the water into the other mug"
        receiver = slots["destination"]
        is_alike = receiver.determiner == "other" and receiver.name.noun != "one"
        return Name(receiver.name.noun if is_alike else "cup")
    mention: Mention = slots["target"]
    name, said = mention.name, text.spelled(mention.start, mention.end)
    if mention.determiner == "other" or name.noun == "one":
        raise Refusal(f'"{said:.40}" does not say which object is meant')
    same = (name, Name(name.noun, name.traits), Name(name.noun), Name(head(name)))
    if (again := slots.get("again")) and (again.name not in same or again.determiner != "definite"):
        raise Refusal("the instruction names more than one object, and an episode handles one")
    if origin := slots.get("origin"):
        relation = slots.get("source", "on")
        if name.anchor:
            raise Refusal(f'"{said:.40}" already says where it starts; name one place')
        if not is_anchor(text, relation, origin):
            raise Refusal(f"nothing can be taken from {phrase(origin.name)} in this way")
        name = replace(name, relation=relation, anchor=origin.name)
    if task == STAND:
        first, _, rest = name.noun.partition(" ")
        name = replace(name, noun=rest) if rest and text.lexicon.has(first, "fallen") else name
        is_raised = (
            name.anchor and name.relation in _SUPPORTED and not is_surface(text, name.anchor)
        )
        if is_raised and not mention.is_marked:
            raise Refusal(f'"{said:.60}" could say where it lies or where it should stand')
    if task == POUR:
        if "vessel" in slots and not text.lexicon.has(head(name), "cup", "vessel"):
            raise Refusal(f'only water is poured, and "{said:.40}" is no known vessel')
        noun, _, contents = name.noun.partition(" of ")
        if contents and not text.lexicon.has(contents, "water"):
            raise Refusal(f'only water is poured, not "{contents:.40}"')
        if contents and mention.determiner != "definite":
            raise Refusal(f'"{said:.40}" is a volume, not a share of the water')
        name = replace(name, noun=noun)
    return name


def _destination(text: Text, target: Name, mention: Mention, first: Mention | None) -> Name:
    """It is never the target, so "the other cup" is "the cup" once more."""
    name, said = mention.name, text.spelled(mention.start, mention.end)
    if name.noun == "one":
        name = replace(name, noun=target.noun)
    if mention.determiner == "other":
        kinds = {head(name), head(target)}
        if len(kinds) > 1 and not all(text.lexicon.has(kind, "cup") for kind in kinds):
            raise Refusal(f'"{said:.40}" does not say which object is meant')
    elif first and name == target and mention.determiner != "indefinite":
        raise Refusal(f'"{said:.40}" is named twice; say "the other" or tell the two apart')
    return name


def _check_place(text: Text, names: Sequence[Name], relation: str, slots: dict[str, Any]) -> None:
    target, destination, said = names[0], names[-1], slots["target"]
    starts = (relation, "from") if relation in _SUPPORTED else (relation,)
    follows_pause = text.find(slots.get("relation_start", 1) - 1, "pause")
    if len(names) == 1:
        if target.anchor and is_surface(text, target.anchor):  # it is picked up, and not put back
            raise Refusal("the instruction does not say where the object should go")
    elif is_surface(text, destination) and relation != "on":
        raise Refusal(f"things can only be put on {phrase(destination)}")
    elif target.anchor == destination and target.relation in starts:
        raise Refusal(f"the object is {RELATION_WORDS[relation]} {phrase(destination)} already")
    elif said.name.anchor and not said.is_marked and follows_pause:
        raise Refusal("the instruction gives two places for the object")  # "on it, next to that"


def _choose(text: Text, readings: list[_Reading]) -> Request:
    """Of the ways to attach a relation, the one that people plainly mean, if there is one."""

    def is_plain(reading: _Reading) -> bool:
        (target, *others), relation = reading.request.names, reading.request.relation
        if "support" in reading.slots:
            return True
        if target.anchor or not others or not (anchor := others[0].anchor):
            return False
        if relation in _SUPPORTED:  # "put the apple in the bowl next to the plate"
            is_roomy = text.lexicon.has(head(others[0]), "roomy")
            return "put" in reading.slots and others[0].relation not in _SUPPORTED and not is_roomy
        return is_surface(text, anchor)  # "put the apple next to the bowl on the table"

    plain = [reading for reading in readings if len(readings) == 2 and is_plain(reading)]
    if len(plain or readings) == 1:
        return (plain or readings)[0].request
    one, other = (reading.request for reading in readings[:2])
    cause = f'the object could be "{one.target:.60}" or "{other.target:.60}"'
    remedy = 'write "that is" before the place where a thing starts'
    is_attached = one.target != other.target
    cause = f"{cause}: {remedy}" if is_attached else "the text has two readings"
    raise TableRefusal(cause, one.task, text.nouns)


def _cause(text: Text, stopped: int) -> str:
    """Why no reading got past `stopped`."""
    # A reading that ran out of words may have passed the fault: "the can lying on the table".
    for index in range(stopped if stopped < len(text.words) else 0, len(text.words)):
        kinds = ["refused", "rough", "floor_verb"] if index == stopped else ["refused"]
        for message, end in text.find(index, *kinds)[:1]:
            if index != stopped and text.word(index) in ("and", "then", "it", "all"):
                continue  # they may well be in order
            return message.format(text.spelled(index, end))
    if stopped == len(text.words):
        return "the instruction lacks an object, or the place where it should go"
    is_link = stopped > 0 and bool(text.find(stopped, "relation", "onto", *DETERMINERS))
    return misplaced(Token(text.spelled(stopped - is_link, stopped + 1 + is_link)))
