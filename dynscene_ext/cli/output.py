"""Results go to standard output, and progress to standard error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from dynscene_ext.core.records import Episode
    from dynscene_ext.core.run import Summary


def note(text: str) -> None:
    print(text, file=sys.stderr)


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[Episode], None]]:
    """A bar that advances with each verified episode."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        job = bar.add_task(label, total=total)
        yield lambda episode: bar.advance(job, episode.verdict.verified)


def show_summary(summary: Summary, as_json: bool) -> None:
    if as_json:
        print(json.dumps(summary.to_json()))
        return
    for task, attempted in summary.attempted.items():
        verified = summary.verified[task]
        percent = 100 * verified // attempted  # rounded down, so that 100% means all
        print(f"{task}: {verified} verified of {attempted} attempts ({percent}%)")
    for reason, count in summary.rejected.most_common():
        print(f"  rejected, {reason}: {count}")
    for task, count in summary.imported.items():
        print(f"{task}: {count} imported, not simulated")
    if summary.damaged:
        print(f"  damaged: {len(summary.damaged)}")
    elif not (summary.attempted or summary.imported):
        print("No attempts.")


def finish(summary: Summary, tasks: tuple[str, ...], count: int, as_json: bool) -> None:
    """Show a run's summary, and exit with 1 if a task has fewer than `count` episodes."""
    show_summary(summary, as_json)
    short = [task for task in tasks if summary.verified[task] < count]
    for task in short:
        reasons = summary.commonest_reasons(task) or "none"
        limit = "--patience" if task in summary.given_up else "--attempts"
        note(f"{task} has fewer than {count} (rejected: {reasons}); raise {limit} to go on.")
    if short:
        raise typer.Exit(1)
