"""The public Python interface. `docs/python.md` describes it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import Dataset

from dynscene_ext.agents import training as _training
from dynscene_ext.agents.policy import Agent
from dynscene_ext.agents.scoring import Trial
from dynscene_ext.agents.settings import AgentSettings
from dynscene_ext.core.errors import DynSceneError, InputError
from dynscene_ext.core.observations import Observation
from dynscene_ext.core.recording import Recording
from dynscene_ext.core.records import Episode
from dynscene_ext.core.run import Run, Summary
from dynscene_ext.experiments import splits as _splits
from dynscene_ext.importers.fitting import Hints
from dynscene_ext.pipeline import assets as _assets
from dynscene_ext.pipeline import export as _export
from dynscene_ext.pipeline import generate as _generate
from dynscene_ext.pipeline.settings import GenerateSettings, Quota, task_names
from dynscene_ext.tasks import ALL_TASKS, skill_of
from dynscene_ext.world.integrity import Integrity
from dynscene_ext.world.world import world_of

__all__ = [
    "Agent",
    "DynSceneError",
    "Episode",
    "EpisodeDataset",
    "InputError",
    "Observation",
    "Recording",
    "Run",
    "Summary",
    "add_asset",
    "export",
    "generate",
    "read",
    "score",
    "train_agent",
]

Tasks = str | Sequence[str]
"""Names in a list or separated by commas, where "all" is ARNOLD's and "table" the others."""


def generate(
    instruction: str | None = None,
    *,
    out: Path | str,
    tasks: Tasks = (),
    on_episode: Callable[[Episode], None] | None = None,
    **settings: Any,
) -> Summary:
    """Make, resume or extend the run in `out`. `settings` are those of `GenerateSettings`.

    It works in this process unless `workers` or `scheduler` is given, since new processes import
    the calling script. Falling short of `count` raises nothing: the summary tells.
    """
    if not settings.get("scheduler"):
        settings.setdefault("workers", 1)
    chosen = GenerateSettings(instruction=instruction, tasks=_names(tasks), **settings)
    return _generate.generate(chosen, Path(out), on_episode)


def read(run: Path | str) -> Run:
    """Open a run folder, also one that is being written."""
    return Run(run)


def export(run: Path | str, format: str, out: Path | str, **options: Any) -> _export.ExportResult:
    """Export a run's verified episodes. `options` are those of `pipeline.export.export`."""
    return _export.export(Path(run), format, Path(out), **options)


def add_asset(
    source: Path | str,
    *,
    kind: str = "object",
    out: Path | str,
    workers: int | None = 1,
    **hints: Any,
) -> list[dict[str, Any]]:
    """Add a file, or each model in a folder, to the assets in `out`. `hints` are those of `Hints`.

    Returns what was found of each. In a folder, a file that cannot be used has an `error`.
    """
    path, given = Path(source), Hints(**hints)
    if not path.is_dir():
        return [_assets.add(path, kind, Path(out), given)]
    return list(_assets.add_all(_assets.models_in(path, kind), kind, Path(out), given, workers))


def train_agent(*folders: Path | str, out: Path | str, **settings: Any) -> Agent:
    """Train, or resume, on folders in ARNOLD's format. `settings` are those of `AgentSettings`."""
    _training.train_agent(AgentSettings(folders=tuple(map(Path, folders)), **settings), Path(out))
    return Agent(out)


def score(
    policy: Callable[[Any], Any],
    tasks: Tasks,
    splits: str | Sequence[str] = "test",
    *,
    count: int = 100,
    seed: int = 0,
    workers: int | None = 1,
    control: str = "poses",
    scenes: Path | str | None = None,
    clips: Path | str | None = None,
    **views: Any,
) -> _splits.Scores:
    """Try a policy in closed loop on `count` scenes of each task and split, or of the run `scenes`.

    With `control="joints"` it acts as in the gymnasium environment, whose `cameras`, `resolution`
    and `fps` are the `views`. `clips` is a folder for a clip of each try.
    """
    names = _splits.split_names(splits if isinstance(splits, str) else ",".join(splits))
    trial, quota = Trial.of(policy, control, **views), Quota(count=count, workers=workers)
    chosen = trial.tasks(_names(tasks), Run(scenes) if scenes else None)
    folder = Path(clips) if clips else None
    if scenes:
        return _splits.score_runs(trial, {str(scenes): Run(scenes)}, chosen, quota, clips=folder)
    return _splits.score_splits(trial, names, chosen, seed, quota, clips=folder)


class EpisodeDataset(Dataset[dict[str, Any]]):
    """The episodes that were verified and intact when it was made.

    Each recording is read when asked for. `damaged` tells by id why any was passed over.
    """

    def __init__(self, run: Path | str, tasks: Tasks = ()) -> None:
        self.run, wanted = Run(run), _names(tasks) or ALL_TASKS
        integrity = Integrity(self.run)
        chosen = (e for e in self.run.episodes() if e.verdict.verified and e.task in wanted)
        self.episodes = list(integrity.intact(chosen))
        self.damaged, self._library = integrity.skipped, integrity.library
        if not self.episodes:
            which = f" of the tasks {tasks!r}" if tasks else ""
            raise InputError(f"{run} holds no verified episode{which}.")

    def __len__(self) -> int:
        return len(self.episodes)

    def __getitem__(self, index: int) -> dict[str, Any]:
        episode = self.episodes[index]
        world, recording = world_of(episode, self._library), self.run.recording(episode)
        arrays = {
            "goal": episode.step.goal,
            "actions": episode.actions,
            "targets": recording.plan.targets,
            "joints": recording.joints[:, : len(world.robot.joints)],
            "states": skill_of(world).state(world, recording),
        }
        texts = {"id": episode.id, "task": episode.task, "instruction": episode.instruction}
        return texts | {key: torch.tensor(one, dtype=torch.float32) for key, one in arrays.items()}

    @staticmethod
    def collate(items: Sequence[dict[str, Any]]) -> dict[str, Any]:
        """A `collate_fn` that pads with zeros, and adds masks that are true where it did not."""
        batch: dict[str, Any] = {key: [item[key] for item in items] for key in items[0]}
        for mask, key in {"step_mask": "targets", "action_mask": "actions"}.items():
            batch[mask] = [torch.ones(len(rows), dtype=torch.bool) for rows in batch[key]]
        for key in ("actions", "targets", "joints", "states", "step_mask", "action_mask"):
            batch[key] = pad_sequence(batch[key], batch_first=True)
        return batch | {"goal": torch.stack(batch["goal"])}


def _names(tasks: Tasks) -> tuple[str, ...]:
    return task_names(tasks if isinstance(tasks, str) else ",".join(tasks)) if tasks else ()
