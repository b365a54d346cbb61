"""Commands that make and read episodes."""

import json
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from dynscene_ext.cli import options, output


def generate(
    out: options.OutRun,
    instruction: Annotated[
        str | None, Argument(help='Such as "open the top drawer halfway".')
    ] = None,
    task: Annotated[
        str | None, Option(help=f"In place of an instruction. {options.TASK_HELP}")
    ] = None,
    count: options.Count = 10,
    attempts: options.Attempts = None,
    seed: options.Seed = 0,
    actions_per_scene: Annotated[int, Option(help="Attempts that share each scene.")] = 1,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    patience: options.Patience = 200,
    goals: Annotated[
        Literal["arnold-train", "any"], Option(help="Where a goal comes from if none is stated.")
    ] = "arnold-train",
    start: Annotated[
        Literal["home", "generated"], Option(help="The gripper's starting pose.")
    ] = "home",
    split: Annotated[
        Literal["train", "novel"], Option(help="Objects and rooms that the models know, or not.")
    ] = "train",
    model: options.Model = None,
    assets: options.Assets = None,
    robot: options.Robot = "panda",
    clutter: options.Clutter = None,
    as_json: options.Json = False,
) -> None:
    """Generate episodes and verify them in physics. Run it again to resume."""
    from dynscene_ext.generation.reading import request_of
    from dynscene_ext.language import parser
    from dynscene_ext.pipeline import generate as pipeline
    from dynscene_ext.pipeline.settings import GenerateSettings, task_names

    tasks = () if task is None else task_names(task)
    settings = GenerateSettings(
        instruction=instruction,
        tasks=tasks,
        count=count,
        attempts=attempts,
        seed=seed,
        actions_per_scene=actions_per_scene,
        workers=workers,
        scheduler=scheduler,
        patience=patience,
        goals=goals,
        start=start,
        split=split,
        model=model,
        assets=assets,
        robot=robot,
        clutter=clutter,
    )
    if asked := request_of(settings):
        tasks = (asked.task,)
        output.note(f"Read as: {parser.reading(asked)}")
    with output.progress("Generating", count * len(tasks)) as advance:
        summary = pipeline.generate(settings, out, advance)
    output.finish(summary, tasks, count, as_json)


def augment(
    run: options.RunFolder,
    out: options.OutRun,
    actions_per_scene: Annotated[int, Option(help="Actions to try in each scene.")] = 10,
    goals: Annotated[
        Literal["arnold-train", "any"] | None,
        Option(help="The goals allowed. [default: the run's]"),
    ] = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Cross a run's scenes with its actions, and verify each pair. Run it again to resume."""
    from dynscene_ext.pipeline import augment as pipeline

    with output.progress("Augmenting", None) as advance:
        summary = pipeline.augment(run, out, actions_per_scene, goals, workers, advance, scheduler)
    output.show_summary(summary, as_json)
    if not summary.verified:
        raise typer.Exit(1)


def inspect(
    run: options.RunFolder,
    episodes: Annotated[bool, Option("--episodes", help="List every attempt.")] = False,
    as_json: options.Json = False,
) -> None:
    """Sum up a run, or list its attempts."""
    from dynscene_ext.core.run import Run, Summary
    from dynscene_ext.world.integrity import Integrity
    from dynscene_ext.world.inventory import inventory
    from dynscene_ext.world.world import world_of

    source = Run(run)
    integrity = Integrity(source, thorough=episodes and as_json)
    summary = Summary(damaged=integrity.skipped)
    for episode in source.episodes():
        summary.add(episode)
        is_intact = integrity.is_intact(episode)
        if episodes and is_intact and as_json:
            recording = source.recording(episode) if episode.verdict.engine else None
            things = inventory(world_of(episode, integrity.library), recording)
            print(json.dumps(episode.overview() | {"things": things}))
        elif episodes and is_intact:
            print(
                f"{episode.id}  {episode.verdict.reason or 'verified':<22}{episode.instruction!r}"
            )
    if not episodes:
        output.show_summary(summary, as_json)
