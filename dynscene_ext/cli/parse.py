"""The command that shows how instructions are read."""

import json
import re
import sys
from typing import Annotated

import typer
from typer import Argument, Option

from dynscene_ext.cli import options, output
from dynscene_ext.core.errors import InputError

_NOT_UTF8 = "The input is not UTF-8 text; it may be UTF-16 or Windows-1252. Save it as UTF-8."
_LIST_MARK = re.compile(
    r"^\s*(?:\d+\t|(?:\(?\d+[.):]|#\d+|\d+ -|[a-z][.)]|[-*+•◦▪\u2013])\s+(?:\[[ x]] )?)"
)


def parse(
    text: Annotated[str, Argument(help='An instruction, or "-" to read one on each input line.')],
    as_json: options.Json = False,
    table: Annotated[
        bool, Option("--table", help="Read it as a task on a table, never on the floor.")
    ] = False,
) -> None:
    """Show how an instruction is read."""
    from dynscene_ext.language import parser
    from dynscene_ext.tasks import get_task

    lines = _typed_lines() if text == "-" else [text]
    refused = False
    for line in lines:
        try:
            goal = parser.parse(line, table)
        except InputError as error:
            refused = True
            if as_json:
                print(json.dumps({"text": line, "error": str(error)}))
            else:
                output.note(f"{line}: {error}" if text == "-" else str(error))
            continue
        task = get_task(goal.task)
        relation = goal.relation if goal.names else task.relation
        step = {"skill": task.skill.name, "target": goal.target, "relation": relation}
        read = {
            "task": goal.task,
            "goal": goal.value,
            "initial": goal.initial,
            "part": goal.part,
            "traits": goal.traits,
            "receiver_traits": goal.receiver_traits,
            "manner": vars(goal.manner),
            "steps": [step | {"destination": goal.destination, "goal": goal.value}],
        }
        print(json.dumps({"text": line} | read) if as_json else parser.reading(goal))
    if refused:
        raise typer.Exit(2)


def _typed_lines() -> list[str]:
    """The lines of standard input, without the numbers or bullets of a list."""
    try:
        typed = sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(_NOT_UTF8) from error
    if "\0" in typed:
        raise InputError(_NOT_UTF8)
    lines = (_LIST_MARK.sub("", line).strip() for line in typed.splitlines())
    return [line for line in lines if line]
