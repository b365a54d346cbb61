"""Writes pairs as JSON Lines."""

import filecmp
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from json.encoder import encode_basestring as quoted
from pathlib import Path

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.files import atomic
from dynscene_ext.rdmm.filling import Pair

SYSTEM_PROMPT = "You control a household robot. Reply with its plan, one action on each line."


def write_pairs(
    files: Mapping[Path, Sequence[Pair]], chat: bool = False, overwrite: bool = False
) -> None:
    """Write every file or none. One that holds anything else stays, unless `overwrite`."""
    with ExitStack() as stack:
        for path, pairs in files.items():
            if path.exists() and not path.is_file():
                raise InputError(f"{path} is not a plain file; give a name such as pairs.jsonl.")
            try:
                scratch = stack.enter_context(atomic(path))
                with scratch.open("w", encoding="utf-8", newline="\n") as file:
                    file.writelines(_chat_lines(pairs) if chat else _plain_lines(pairs))
            except OSError as error:
                raise InputError(f"{path} cannot be written: {error.strerror}.") from error
            is_taken = path.exists() and path.stat().st_size and not overwrite
            if is_taken and not filecmp.cmp(scratch, path, shallow=False):
                raise InputError(f"{path} holds other data; choose a new name or add --overwrite.")


# Quoting only the strings is four times as fast as json.dumps on each record.
def _plain_lines(pairs: Iterable[Pair]) -> Iterator[str]:
    for task, instruction, actions, _ in pairs:
        yield (
            f'{{"task": {quoted(task)}, "instruction": {quoted(instruction)}, '
            f'"actions": [{", ".join(map(quoted, actions))}]}}\n'
        )


def _chat_lines(pairs: Iterable[Pair]) -> Iterator[str]:
    for task, instruction, actions, _ in pairs:
        turns = ("system", SYSTEM_PROMPT), ("user", instruction), ("assistant", "\n".join(actions))
        messages = (f'{{"role": "{role}", "content": {quoted(text)}}}' for role, text in turns)
        yield f'{{"task": {quoted(task)}, "messages": [{", ".join(messages)}]}}\n'
