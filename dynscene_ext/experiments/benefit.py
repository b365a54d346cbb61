"""Whether generated episodes help an agent: the paper's tables 5 and 7. A rerun resumes."""

import json
import logging
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from dynscene_ext.agents.policy import Agent
from dynscene_ext.agents.scoring import Trial
from dynscene_ext.agents.training import train_agent
from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.core.files import atomic
from dynscene_ext.core.run import Run, Summary
from dynscene_ext.core.seeds import derived_seed
from dynscene_ext.core.stores import Store, versions
from dynscene_ext.experiments.benefit_settings import BenefitSettings
from dynscene_ext.experiments.score_tables import ARMS, benefit_tables
from dynscene_ext.experiments.splits import SEEN, make_split, score_runs
from dynscene_ext.models.threads import one_thread
from dynscene_ext.pipeline.export import export
from dynscene_ext.pipeline.generate import generate
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import GenerateSettings, Quota
from dynscene_ext.runtime.folders import writing
from dynscene_ext.runtime.processes import process_pool, usable_cores
from dynscene_ext.training.demos import Demonstrations
from dynscene_ext.training.settings import TrainSettings
from dynscene_ext.training.train import train

_LOG = logging.getLogger(__name__)
EXPERIMENTS = Store("experiment", version=1, made_by="dynscene agent experiment --out")
_FIXED = ("demos", "extra", "scenes", "preset")
_MOST_ATTEMPTS = 10
"""For each generated episode: a generator that saw few demonstrations fails more often."""


def measure_benefit(settings: BenefitSettings, out: Path) -> list[dict[str, Any]]:
    """Every result in `out`, also those of earlier calls. Also writes `tables.md` there."""
    recipe = {name: getattr(settings, name) for name in _FIXED}
    recipe |= {"tasks": sorted(settings.tasks), "steps": settings.training().total_steps}
    quota, seeds = Quota(count=settings.scenes, workers=settings.workers), range(settings.seeds)
    with writing(EXPERIMENTS, out, recipe, versions("mujoco-core", "torch")):
        for split in settings.splits:
            make_split(split, settings.tasks, 0, quota, out / "scenes" / split)
        stages = (
            (_episodes, product(seeds, ["demos"])),
            (_episodes, [(seed, arm) for arm in ("generated", "scripted") for seed in seeds]),
            (_agent, product(seeds, ARMS)),
        )
        with process_pool(min(settings.workers or usable_cores(), len(seeds) * len(ARMS))) as pool:
            for work, jobs in stages:
                list(
                    (pool.map if pool else map)(
                        partial(work, settings, out), *zip(*jobs, strict=True)
                    )
                )
        results = [json.loads(path.read_bytes()) for path in sorted(out.glob("results/*.json"))]
        _write(out / "tables.md", benefit_tables(results))
    return results


def _episodes(settings: BenefitSettings, out: Path, seed: int, arm: str) -> None:
    """Make and export what an arm adds."""
    home, own_seed = out / f"seed-{seed}" / arm, derived_seed(seed, arm)
    if arm == "generated":
        summary = _generate(settings, home, own_seed)
    else:
        quota = Quota(count=settings.demos if arm == "demos" else settings.extra, workers=1)
        summary = fill(Demonstrations(own_seed, SEEN), settings.tasks, quota, home / "run")
    if not summary.verified.total():
        raise DynSceneError(f"No attempt in {home / 'run'} was verified; raise --demos.")
    exported = export(home / "run", "arnold", home / "arnold").exported
    _LOG.info("%s: %d episodes from %d attempts", home, exported, summary.attempted.total())


def _generate(settings: BenefitSettings, home: Path, seed: int) -> Summary:
    """With new models, which have seen this seed's demonstrations and nothing else."""
    demos, model = home.parent / "demos" / "run", home / "model"
    train(TrainSettings(runs=(demos,), seed=seed, workers=1), model)
    wanted = GenerateSettings(
        tasks=settings.tasks,
        count=settings.extra,
        attempts=_MOST_ATTEMPTS * settings.extra,
        seed=seed,
        model=model,
        workers=1,
    )
    return generate(wanted, home / "run")


def _agent(settings: BenefitSettings, out: Path, seed: int, arm: str) -> None:
    """Train one, and score it on each split."""
    home = out / f"seed-{seed}" / arm
    training = settings.training(home.parent / "demos" / "arnold", home / "arnold", seed=seed)
    with one_thread():
        episodes = train_agent(training, home / settings.agent)["episodes"]
    made, quota = Summary.of(Run(home / "run").episodes()), Quota(count=settings.scenes, workers=1)
    for split in settings.splits:
        path = out / "results" / f"{settings.agent}-{split}-{arm}-{seed}.json"
        if path.exists():
            continue
        scenes = {split: Run(out / "scenes" / split)}
        scores = score_runs(Trial(Agent(home / settings.agent)), scenes, settings.tasks, quota)[
            split
        ]
        result = {"agent": settings.agent, "split": split, "arm": arm, "seed": seed}
        result |= {"episodes": episodes, "made": made.to_json()}
        _write(path, json.dumps(result | {"tasks": {t: s.to_json() for t, s in scores.items()}}))
        _LOG.info("%s: %s", path.stem, ", ".join(f"{s.percent:.0f}%" for s in scores.values()))


def _write(path: Path, text: str) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text + "\n", encoding="utf-8")
