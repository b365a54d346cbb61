"""Commands that make training data and train on it."""

import json
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from dynscene_ext.cli import options, output
from dynscene_ext.training.settings import TrainSettings


def demos(
    out: options.OutRun,
    task: Annotated[str, Option(help=options.TASK_HELP)] = "all",
    count: options.Count = 3000,
    attempts: options.Attempts = None,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    patience: options.Patience = 200,
    robot: options.Robot = "panda",
    assets: options.Assets = None,
    as_json: options.Json = False,
) -> None:
    """Make scripted demonstrations to train on, and verify them in physics."""
    from dynscene_ext.pipeline.runner import fill
    from dynscene_ext.pipeline.settings import Quota, task_names
    from dynscene_ext.training.demos import Demonstrations

    tasks = task_names(task)
    quota = Quota(
        count=count, attempts=attempts, workers=workers, scheduler=scheduler, patience=patience
    )
    source = Demonstrations(seed, robot=robot, assets=assets)
    source.check(tasks)
    with output.progress("Demonstrating", count * len(tasks)) as advance:
        summary = fill(source, tasks, quota, out, advance, source.library)
    output.finish(summary, tasks, count, as_json)


def train(
    runs: Annotated[list[Path], Argument(metavar="RUN...", help="Run folders to learn from.")],
    out: Annotated[Path, Option("--out", metavar="DIR", help="The model folder to make.")],
    seed: options.Seed = 0,
    shape_steps: Annotated[int, Option(help="For the shape code.")] = TrainSettings.shape_steps,
    scene_steps: Annotated[
        int | None, Option(help="For each task's scenes. [default: 6 an episode, 100 to 3000]")
    ] = None,
    action_steps: Annotated[
        int, Option(help="For each task's actions.")
    ] = TrainSettings.action_steps,
    text_encoder: options.TextEncoder = TrainSettings.text_encoder,
    predicts: Annotated[
        Literal["velocity", "noise"], Option(help="noise is the paper's slower setting.")
    ] = "velocity",
    start_from: Annotated[
        str | None,
        Option("--from", metavar="DIR", help='A model folder to fine-tune, or "shipped".'),
    ] = None,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Train the models on the verified or imported episodes of runs. Run it again to resume."""
    from dynscene_ext.models.weights import SHIPPED
    from dynscene_ext.runtime.processes import show_progress
    from dynscene_ext.training import train as training

    settings = TrainSettings(
        runs=tuple(runs),
        seed=seed,
        shape_steps=shape_steps,
        scene_steps=scene_steps,
        action_steps=action_steps,
        text_encoder=text_encoder,
        predicts=predicts,
        start_from=SHIPPED if start_from == "shipped" else Path(start_from) if start_from else None,
        workers=workers,
    )
    show_progress()
    counts = training.train(settings, out)
    plain = f"Trained {', '.join(counts)}. Use the models with `generate --model {out}`."
    print(json.dumps({"model": str(out), "episodes": counts}) if as_json else plain)


def evaluate(
    demos: Annotated[Path, Argument(metavar="RUN", help="The run that the model was trained on.")],
    out: Annotated[Path, Option("--out", metavar="DIR", help="The folder for the results.")],
    task: Annotated[str, Option(help=options.TASK_HELP)] = "all",
    attempts: Annotated[int, Option(help="For each task and each row.")] = 100,
    seed: options.Seed = 0,
    model: options.Model = None,
    baseline: Annotated[
        Path | None, Option(metavar="DIR", help="Weights from `train --predicts noise`.")
    ] = None,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Measure the paper's tables for a model. Run it again to resume."""
    from dynscene_ext.experiments import evaluate as experiment
    from dynscene_ext.experiments.tables import markdown
    from dynscene_ext.pipeline.settings import task_names
    from dynscene_ext.runtime.processes import show_progress

    settings = experiment.EvaluateSettings(
        demos=demos,
        tasks=task_names(task),
        attempts=attempts,
        seed=seed,
        model=model,
        baseline=baseline,
        workers=workers,
    )
    show_progress()
    results = experiment.evaluate(settings, out)
    print(json.dumps(results) if as_json else markdown(results))


def compare_grasps(
    task: Annotated[str, Option(help="A task on a table.")] = "place_object",
    attempts: Annotated[int, Option(help="Scenes, each tried in four ways.")] = 200,
    seed: options.Seed = 0,
    clutter: options.Clutter = 5,
    split: Annotated[Literal["train", "novel"], Option(help="The catalogue's objects.")] = "novel",
    assets: options.Assets = None,
    robot: options.Robot = "panda",
    model: options.Model = None,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Set the action model's grasps beside its linear fit's, a score's and random ones."""
    from dynscene_ext.experiments import grasp_study
    from dynscene_ext.generation.options import SceneOptions

    chosen = SceneOptions(
        seed=seed, split=split, model=model, assets=assets, robot=robot, clutter=clutter
    )
    results = grasp_study.results(grasp_study.GraspStudy(chosen, task).run(attempts, workers))
    print(json.dumps(results) if as_json else grasp_study.markdown(results))
