"""Commands that train agents on exported episodes, and score them."""

import json
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option, Typer

from dynscene_ext.agents.settings import AgentSettings, Kind, PresetName
from dynscene_ext.cli import options, output
from dynscene_ext.core.errors import InputError
from dynscene_ext.experiments.benefit_settings import BenefitSettings

app = Typer(help="Train PerAct and its baselines, and score them in closed loop.")

AgentKind = Annotated[Kind, Option(case_sensitive=False, help="The network.")]
Preset = Annotated[PresetName, Option(case_sensitive=False, help="full needs a GPU.")]
Steps = Annotated[int | None, Option(help="Training steps. [default: the preset's]")]
Splits = Annotated[
    str,
    Option(help='Any of test, novel_object, novel_scene, novel_state and any_state, or "all".'),
]


@app.command()
def train(
    folders: Annotated[list[Path], Argument(metavar="DIR...", help="Episodes in ARNOLD's format.")],
    out: Annotated[Path, Option("--out", metavar="AGENT", help="The agent's folder to make.")],
    agent: AgentKind = AgentSettings.agent,
    preset: Preset = AgentSettings.preset,
    steps: Steps = None,
    batch: Annotated[int | None, Option(help="Samples a step. [default: the preset's]")] = None,
    seed: options.Seed = 0,
    text_encoder: options.TextEncoder = AgentSettings.text_encoder,
    as_json: options.Json = False,
) -> None:
    """Train an agent. Run it again to resume."""
    settings = AgentSettings(
        folders=tuple(folders),
        agent=agent,
        preset=preset,
        steps=steps,
        batch=batch,
        seed=seed,
        text_encoder=text_encoder,
    )
    from dynscene_ext.agents.training import train_agent
    from dynscene_ext.formats.arnold.names import ANNOTATOR
    from dynscene_ext.runtime.processes import show_progress

    show_progress()
    result = train_agent(settings, out)
    skipped = f", and skipped {len(result['skipped'])} files" * bool(result["skipped"])
    plain = f"Trained on {sum(result['episodes'].values())} episodes{skipped}."
    print(
        json.dumps({"agent": str(out)} | result)
        if as_json
        else f"{plain} Score it with `dynscene agent eval {out}`."
    )
    # ARNOLD's own data holds a few unreadable files, which are no fault of the user's.
    if any(Path(path).name.startswith(f"{ANNOTATOR}-") for path in result["skipped"]):
        output.note("Some exported files are damaged; export again to rewrite them.")
        raise Exit(1)


@app.command("eval")
def score(
    agent: Annotated[Path | None, Argument(metavar="AGENT", help="From `agent train`.")] = None,
    policy: Annotated[
        str | None, Option(metavar="MODULE:NAME", help="Your own policy, in place of an agent.")
    ] = None,
    task: Annotated[str | None, Option(help=f"{options.TASK_HELP} [default: the agent's]")] = None,
    split: Splits = "",
    scenes: Annotated[
        Path | None, Option(metavar="RUN", help="Use this run's scenes, in place of a split.")
    ] = None,
    count: Annotated[int, Option("-n", "--count", help="Scenes for each task and split.")] = 100,
    control: Annotated[
        Literal["poses", "joints"],
        Option(
            case_sensitive=False, help="What the policy gives: two poses, or LeRobot's actions."
        ),
    ] = "poses",
    cameras: Annotated[str | None, Option(help='For joints: as in `export`, or "none".')] = None,
    resolution: Annotated[str | None, Option(help="For joints: as in `export`.")] = None,
    fps: Annotated[int | None, Option(help="For joints: as in `export`.")] = None,
    clips: Annotated[Path | None, Option(metavar="DIR", help="Save a clip of each try.")] = None,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Score an agent or a policy by task and split; by default on the test split."""
    if (agent is None) == (policy is None):
        raise InputError("Give either an agent's folder or --policy.")
    if split and scenes:
        raise InputError("Give either --split or --scenes.")
    if agent and control == "joints":
        raise InputError("An agent from `agent train` gives poses; leave --control out.")
    from dynscene_ext.agents.policy import Agent, import_policy
    from dynscene_ext.agents.scoring import Trial
    from dynscene_ext.core.run import Run
    from dynscene_ext.experiments.score_tables import split_table
    from dynscene_ext.experiments.splits import score_runs, score_splits, split_names
    from dynscene_ext.pipeline.settings import Quota, task_names

    splits, quota = split_names(split or "test"), Quota(count=count, workers=workers)
    actor = Agent(agent) if agent else import_policy(str(policy))
    asked = task_names(task) if task else actor.tasks if isinstance(actor, Agent) else ()
    trial = Trial.of(actor, control, cameras=cameras, resolution=resolution, fps=fps)
    tasks = trial.tasks(asked, Run(scenes) if scenes else None)
    with output.progress(
        "Scoring", None if scenes else count * len(tasks) * len(splits)
    ) as advance:
        if scenes:
            scores = score_runs(trial, {str(scenes): Run(scenes)}, tasks, quota, advance, clips)
        else:
            scores = score_splits(trial, splits, tasks, seed, quota, advance, clips)
    plain = {name: {t: one.to_json() for t, one in each.items()} for name, each in scores.items()}
    print(json.dumps(plain) if as_json else split_table(plain))


@app.command()
def experiment(
    out: Annotated[Path, Option("--out", metavar="DIR", help="The folder for all that it makes.")],
    task: Annotated[str, Option(help=options.TASK_HELP)] = ",".join(BenefitSettings.tasks),
    demos: Annotated[int, Option(help="Demonstrations of each task.")] = BenefitSettings.demos,
    extra: Annotated[int, Option(help="Episodes added to each task.")] = BenefitSettings.extra,
    scenes: Annotated[int, Option(help="Scored for each task and split.")] = BenefitSettings.scenes,
    agent: AgentKind = BenefitSettings.agent,
    preset: Preset = BenefitSettings.preset,
    steps: Steps = None,
    seeds: Annotated[int, Option(help="Repeats of it all.")] = BenefitSettings.seeds,
    split: Splits = "test",
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Measure what generated episodes add to an agent. Run it again to resume."""
    from dynscene_ext.envs.arnold import drivable
    from dynscene_ext.experiments.benefit import measure_benefit
    from dynscene_ext.experiments.score_tables import benefit_tables
    from dynscene_ext.experiments.splits import split_names
    from dynscene_ext.pipeline.settings import task_names
    from dynscene_ext.runtime.processes import show_progress

    settings = BenefitSettings(
        tasks=drivable(task_names(task)),
        demos=demos,
        extra=extra,
        scenes=scenes,
        agent=agent,
        preset=preset,
        steps=steps,
        seeds=seeds,
        splits=split_names(split),
        workers=workers,
    )
    show_progress()
    results = measure_benefit(settings, out)
    print(json.dumps(results) if as_json else benefit_tables(results))
