"""Reads a typed instruction into a request, as a task on the floor or on a table, or refuses it.

A wrong reading mislabels a whole dataset, so a second possible meaning is a refusal.
"""

from functools import cache

from dynscene_ext.core.captions import RELATION_WORDS
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Request
from dynscene_ext.language.floor import (
    NoTask,
    NotUnderstood,
    Parser,
    example,
    refusal_with,
    words_of,
)
from dynscene_ext.language.names import head, phrase
from dynscene_ext.language.table import (
    PICK,
    PLACE,
    TableRefusal,
    lexicon,
    read_mended,
    read_table,
)
from dynscene_ext.language.task_files import load_task_file
from dynscene_ext.language.vocabulary import (
    Token,
)
from dynscene_ext.tasks import TABLE_TASKS, TASKS, get_task


def parse(text: str, table: bool = False) -> Request:
    """Raises `InputError` with one sentence: the cause, and an instruction that would work.

    A task on the floor is preferred, unless `table` rules those out.
    """
    words = words_of(text, PLACE if table else next(iter(TASKS)))
    try:
        return _on_table(words) if table else _anywhere(words)
    except TableRefusal as refusal:
        raise refusal_with(str(refusal), example(refusal.task or PLACE)) from None


def examples() -> list[str]:
    """An instruction for each task."""
    return [example(task) for task in (*TASKS, *TABLE_TASKS)]


def reading(goal: Request) -> str:
    """The line that shows users what was understood: "open drawer, top left, to 50%"."""
    task = get_task(goal.task)
    ends = [("from", goal.initial), ("to", goal.value)]
    span = " ".join(f"{word} {task.skill.amount(end)}" for word, end in ends if end is not None)
    free = "any amount" if goal.value is None else None
    name = load_task_file(goal.task).section("name", str)
    receiver = f"into {' '.join(goal.receiver_traits)}" if goal.receiver_traits else None
    speed = {"slow": "slowly", "fast": "quickly"}.get(goal.manner.speed)
    hold = f"held for {goal.manner.hold:g} s" if goal.manner.hold else None
    said = [name, " ".join(goal.traits), receiver, goal.part, span, free]
    if goal.names:
        said = [f"{name} {phrase(goal.names[0], 'that is')}", _table_goal(goal)]
    return ", ".join(filter(None, [*said, speed, hold]))


def _table_goal(goal: Request) -> str | None:
    skill = get_task(goal.task).skill
    amount = None if goal.value is None else skill.amount(goal.value)
    where = phrase(goal.names[1], "that is") if goal.names[1:] else "the table"
    if goal.names[1:] == goal.names[:1]:
        where = where.replace("the", "the other", 1)
    return {
        "pick": f"by {amount}" if amount else "any height",
        "place": f"{RELATION_WORDS[goal.relation or 'on']} {where}",
        "pour": f"into {where}, {f'{amount} of the water' if amount else 'any amount'}",
    }.get(skill.name)


def _on_table(words: list[str]) -> Request:
    try:
        request = read_table(words)
    except TableRefusal:
        if (mended := read_mended(words)) is None:
            raise
        request = mended
    try:
        get_task(request.task).check(request)
    except InputError as error:
        nouns = set(map(head, request.names))
        raise TableRefusal(str(error).rstrip("."), request.task, nouns) from None
    return request


def _anywhere(words: list[str]) -> Request:
    floor = _installed()
    try:
        return floor.by_rule(words)
    except InputError as error:
        refused = error
    is_open = isinstance(refused, NotUnderstood)
    try:
        request = _on_table(words)
    except TableRefusal as refusal:
        if is_open and (goal := floor.freely(words)):
            return goal
        # "Pick up the mug by its handle" is no pouring, though the floor has mugs.
        is_picked = refusal.task == PICK and not lexicon().has(words[0], "definite")
        meant = get_task(PICK).skill.name if is_picked else None
        is_foreign = isinstance(refused, NoTask) or not floor.handles(refusal.nouns, meant)
        if refusal.task and is_foreign:
            raise
        raise refused from None
    skill = get_task(request.task).skill.name
    nouns = [head(name) for name in request.names]
    is_handled = floor.handles(nouns, skill)
    # Other texts cannot be the floor's, and are spared the encoder.
    if is_open and (is_handled or floor.has_slip(words, nouns)) and (goal := floor.freely(words)):
        return goal
    # "The heavy bottle" is the floor's bottle with a word that no scene can make true.
    others = (word for name in request.names for word in name.noun.split() if word != head(name))
    unknown = [Token(word) for word in others if not lexicon().has(word, "kind")]
    if unknown and is_handled:
        raise refused if unknown[0].text in str(refused) else floor.refusal(unknown, skill)
    return request


@cache
def _installed() -> Parser:
    return Parser(TASKS.values(), others="; on a table: pick up, place, stand up, pour")
