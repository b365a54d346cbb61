"""The command that shows how instructions are read."""

import json
import sys
from typing import Annotated

import typer
from typer import Argument

from dynscene_ext.cli import options, output
from dynscene_ext.core.errors import InputError


def parse(
    text: Annotated[str, Argument(help='An instruction, or "-" to read one on each input line.')],
    as_json: options.Json = False,
) -> None:
    """Show how an instruction is read."""
    from dynscene_ext.language import parser

    lines = [text]
    if text == "-":
        typed = sys.stdin.buffer.read().decode("utf-8-sig", "replace").splitlines()
        lines = [line for line in typed if line.strip()]
    refused = False
    for line in lines:
        try:
            goal = parser.parse(line)
        except InputError as error:
            refused = True
            if as_json:
                print(json.dumps({"text": line, "error": str(error)}))
            else:
                output.note(f"{line}: {error}" if text == "-" else str(error))
            continue
        read = {"task": goal.task, "goal": goal.value, "initial": goal.initial, "part": goal.part}
        print(json.dumps({"text": line} | read) if as_json else parser.reading(goal))
    if refused:
        raise typer.Exit(2)
