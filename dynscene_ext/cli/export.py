"""The command that writes episodes in other programs' formats."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from dynscene_ext.cli import options, output

if TYPE_CHECKING:
    from dynscene_ext.pipeline.export import ExportResult

_NAMED = 3


def export(
    run: options.RunFolder,
    format: Annotated[str, Option("--format", help="arnold, usd, lerobot or rlbench.")],
    out: Annotated[Path, Option("--out", metavar="DIR", help="The folder to export to.")],
    resolution: Annotated[
        str | None, Option(help="Of the images, such as 256 or 320x240. [default: 128]")
    ] = None,
    cameras: Annotated[
        str | None, Option(help="Names such as front,wrist, or a .json file that places cameras.")
    ] = None,
    fps: Annotated[
        int | None, Option(help="Frames a second, for lerobot and rlbench. [default: 10]")
    ] = None,
    all_goals: Annotated[
        bool, Option("--all-goals", help="For arnold: put its held-out goal into train too.")
    ] = False,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Export a run's verified episodes. Run it again to resume."""
    from dynscene_ext.core.run import Run, Summary
    from dynscene_ext.pipeline import export as pipeline

    imaging = pipeline.Imaging(
        cameras=() if cameras is None else pipeline.parse_cameras(cameras),
        resolution=() if resolution is None else pipeline.parse_resolution(resolution),
        fps=fps,
    )
    verified = Summary.of(Run(run).episodes()).verified.total()
    with output.progress("Exporting", verified) as advance:
        result = pipeline.export(
            run,
            format.lower(),
            out,
            on_episode=advance,
            imaging=imaging,
            workers=workers,
            all_goals=all_goals,
        )
    if as_json:
        print(json.dumps(result.to_json()))
    else:
        _show(result)
    if not result.exported:
        raise typer.Exit(1)


def _show(result: ExportResult) -> None:
    print(f"{result.exported} episodes in {result.folder}, as {result.format}")
    if result.already_there:
        print(f"  already there: {result.already_there}")
    for reason, count in result.left_out.items():
        print(f"  left out, {reason}: {count}")
    for split, count in result.details.get("splits", {}).items():
        if split != "train":
            option = "; --all-goals puts them there" * (split == "novel_state")
            print(f"  in {split}, not in train: {count}{option}")
    for task, share in result.details.get("share_of_draws", {}).items():
        print(f"  {task}: DynScene's episodes get {share:.0%} of ARNOLD's training draws")
    for task, goals in result.details.get("held_out_goals", {}).items():
        named = ", ".join(f"{name} ({goal:.4g})" for name, goal in list(goals.items())[:_NAMED])
        more = " and more; --json lists all" * (len(goals) > _NAMED)
        print(
            f"  {task}: {len(goals)} in train at other goals than ARNOLD trains on: {named}{more}"
        )
