"""Further verdicts on a run's episodes, kept beside the run's own: one file for each check."""

import re
from collections.abc import Container
from pathlib import Path
from typing import Any

from dynscene_ext.core.errors import InputError, file_error
from dynscene_ext.core.lines import append_line, read_lines, rewrite_lines
from dynscene_ext.core.records import Reason, Verdict
from dynscene_ext.core.run import Run

_NAME = re.compile(r"[a-z0-9-]+")


def check_names(run: Run) -> list[str]:
    stems = (path.stem for path in run.folder.glob("checks/*.jsonl"))
    return sorted(filter(_NAME.fullmatch, stems))


def read_checks(run: Run, name: str) -> dict[str, Verdict]:
    """The latest verdict of the check `name`, such as "physx", by episode id."""
    return dict(read_lines(_path(run, name), _entry))


def store_check(run: Run, name: str, episode_id: str, verdict: Verdict) -> None:
    path = _path(run, name)
    try:
        path.parent.mkdir(exist_ok=True)
        append_line(path, {"id": episode_id} | vars(verdict))
    except OSError as error:
        raise file_error(error, f"Could not write {path} ({error}).") from error


def drop_checks(run: Run, ids: Container[str]) -> None:
    for name in check_names(run):
        rewrite_lines(_path(run, name), lambda data: None if _entry(data)[0] in ids else data)


def _path(run: Run, name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise InputError(f"A check is named with a to z, digits and hyphens, not {name!r}.")
    return run.folder / "checks" / f"{name}.jsonl"


def _entry(data: Any) -> tuple[str, Verdict]:
    reason = data["reason"] and Reason(data["reason"])
    return str(data["id"]), Verdict(reason, data["engine"], data["reached"])
