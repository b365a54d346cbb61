"""How a folder in ARNOLD's layout takes episodes in, each in the split that it belongs to."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Episode, Reason
from dynscene_ext.formats import arnold
from dynscene_ext.formats.arnold import container
from dynscene_ext.formats.arnold.names import ANNOTATOR
from dynscene_ext.formats.arnold.samples import read_samples
from dynscene_ext.formats.imaging import Imaging
from dynscene_ext.pipeline.export.takes import Job, Take
from dynscene_ext.pipeline.export.targets import Target
from dynscene_ext.tasks import TABLE_TASKS, get_task
from dynscene_ext.world.library import NOVEL
from dynscene_ext.world.robots import panda

LABELS_FAIL, HELD_OUT = "labels_fail", "held_out"
_TRAIN, _NOVEL_STATE = "train", "novel_state"


class Arnold(Target):
    name = "arnold"
    defaults = Imaging(cameras=panda().cameras, resolution=(arnold.RESOLUTION,) * 2)
    has_fixed_views = True
    holds_any_robot = False
    holds_tables = False
    worth_a_process = 10

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._splits: Counter[str] = Counter()
        self._other_goals: dict[str, dict[str, float]] = {}
        self._is_shared = cache(_holds_others)

    @classmethod
    def imaging(cls, asked: Imaging) -> Imaging:
        if len(set(asked.resolution)) > 1:
            raise InputError("ARNOLD's loader needs square images; give one side, such as 256.")
        return super().imaging(asked)

    def imaging_found(self) -> Iterator[tuple[Path, dict[str, Any]]]:
        """From one file of each author in each split."""
        groups = defaultdict[tuple[Path, bool], list[Path]](list)
        for path in sorted(self.out.glob("*/*/*.npz")):
            groups[path.parent, _is_ours(path)].append(path)
        for paths in groups.values():
            for path in paths:
                with suppress(InputError):
                    _, [(seen, _), *_] = read_samples(path)
                    size = list(seen.images[0].depth.shape[::-1])
                    yield path, container.note(path) | {"resolution": size}
                    break

    def refuses(self, take: Take) -> str | None:
        """ARNOLD scores on every file in a held-out split, and cannot rebuild our scenes."""
        if take.episode.task in TABLE_TASKS:
            return f"{take.episode.task}_not_in_arnold"
        path = self._path(take)
        if path.parent.name == _TRAIN or not self._is_shared(path.parent):
            return None
        self._path(take, _TRAIN).unlink(missing_ok=True)
        return HELD_OUT

    def has(self, take: Take) -> bool:
        path = self._path(take)
        for elsewhere in {self._path(take, _TRAIN), self._path(take, _NOVEL_STATE)} - {path}:
            if elsewhere.exists():
                _move(elsewhere, path)
        if not path.exists():
            return False
        if not (is_whole := container.is_whole(path)):
            self._make_way(path, container.SIGNATURE)
        return is_whole

    @staticmethod
    def stage(take: Take) -> str | None:
        from dynscene_ext.envs.labels import check_labels

        if reason := check_labels(take.world, take.recording).reason:
            return reason.value if reason == Reason.OUTSIDE_WORKSPACE else LABELS_FAIL
        views = [take.look(step) for step in arnold.keyframe_steps(take.world, take.recording)]
        arnold.write(take.staged, take.world, take.episode, take.recording, views)
        container.set_note(take.staged, take.job.imaging.to_json())
        return None

    def add(self, take: Take) -> None:
        _move(take.staged, self._path(take))

    def note(self, episode: Episode) -> None:
        split, step = self._split(episode), episode.step
        self._splits[split] += 1
        if split == _TRAIN:
            other_goals = self._other_goals.setdefault(episode.task, {})
            if step.goal not in get_task(episode.task).train_goals:
                other_goals[episode.id] = step.goal

    def close(self) -> dict[str, Any]:
        return {
            "splits": dict(self._splits),
            "share_of_draws": {
                task: arnold.share_of_draws(self.out, task) for task in self._other_goals
            },
            "held_out_goals": {task: goals for task, goals in self._other_goals.items() if goals},
        }

    def _split(self, episode: Episode) -> str:
        """Read from the scene, so that it holds however the episode was derived."""
        scene = episode.scene
        if any(thing.asset in NOVEL for thing in scene.things):
            return "novel_object"
        if scene.room in NOVEL:
            return "novel_scene"
        if self._job.run.manifest["settings"].get("split") == "novel":  # with own assets alone
            return "novel_object"
        is_held_out = (
            episode.step.goal == get_task(episode.task).novel_goal and not self._job.all_goals
        )
        return _NOVEL_STATE if is_held_out else _TRAIN

    def _path(self, take: Take, split: str | None = None) -> Path:
        split = split or self._split(take.episode)
        return self.out / arnold.relative_path(take.episode, take.fingerprint, split)


def _move(path: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    path.replace(to)


def _is_ours(path: Path) -> bool:
    return path.name.startswith(f"{ANNOTATOR}-")


def _holds_others(split: Path) -> bool:
    return not all(map(_is_ours, split.glob("*.npz")))
