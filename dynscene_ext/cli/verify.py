"""The command that asks for a second opinion."""

from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from dynscene_ext.cli import options, output

if TYPE_CHECKING:
    from dynscene_ext.core.records import Episode, Verdict


def verify(
    run: options.RunFolder,
    engine: Annotated[
        str, Option(help="mujoco, or physx, which plays each episode's USD stage.")
    ] = "mujoco",
    from_labels: Annotated[
        bool, Option("--from-labels", help="Move by ARNOLD's two labels alone.")
    ] = False,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Simulate a run's verified episodes again, and keep the verdicts in RUN/checks."""
    from dynscene_ext.core.run import Run, Summary
    from dynscene_ext.pipeline import verify as pipeline

    with output.progress("Verifying", Summary.of(Run(run).episodes()).verified.total()) as advance:

        def show(episode: Episode, verdict: Verdict) -> None:
            advance(episode)
            if verdict.reason:
                output.note(f"{episode.id}  {verdict.reason}")

        summary = pipeline.verify(run, engine.lower(), from_labels, workers, show)
    output.show_summary(summary, as_json)
    if not (summary.attempted or summary.damaged):
        output.note(f"{run} has no verified episode to check.")
    if summary.rejected or not summary.attempted:
        raise typer.Exit(1)
