"""Files of labelled instructions: `[task]` or `[refuse]`, then lines of `goal part | text`."""

from collections.abc import Iterator
from pathlib import Path

from dynscene_ext.core.records import Request
from dynscene_ext.runtime.documents import read_text


def read_labelled(path: Path) -> Iterator[tuple[str, Request | None]]:
    """Each text with its goal, or with None if it should be refused. A goal of "-" is any."""
    task = "refuse"
    for line in read_text(path).splitlines():
        if line.startswith("["):
            task = line.strip("[]")
        elif not line.startswith("#"):
            label, _, text = line.partition("| ")
            goal, _, part = label.strip().partition(" ")
            value = None if goal in ("-", "") else float(goal)
            yield text, None if task == "refuse" else Request(task, value, part=part or None)
