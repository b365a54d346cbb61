"""One pass over a run's index, which keeps a few numbers of each attempt and a few whole ones."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import chain, zip_longest

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Episode, Reason
from dynscene_ext.core.run import Run, Summary
from dynscene_ext.world.integrity import Integrity

SAMPLE = 40
"""Verified episodes of each task that are kept whole: its first, which are as random as any."""


@dataclass
class TaskSurvey:
    sample: list[Episode] = field(default_factory=list)
    objects: set[str] = field(default_factory=set)
    rooms: set[str] = field(default_factory=set)
    _results: array = field(default_factory=lambda: array("d"))
    _scenes: array = field(default_factory=lambda: array("d"))

    def add(self, episode: Episode) -> None:
        scene, verdict = episode.scene, episode.verdict
        if verdict.reached is not None:
            self._results.extend((episode.step.goal, verdict.reached, verdict.verified))
        if not verdict.verified:
            return
        target = scene.thing(episode.step.target)
        self._scenes.extend((*scene.base, *target.pose[:3], max(target.size[:2]), target.size[2]))
        self.objects.add(target.asset)
        self.rooms.update(filter(None, [scene.room]))

    def results(self, verified: bool) -> Array:
        """Goal and final state of the simulated attempts with this outcome: (N, 2)."""
        results = np.reshape(self._results, (-1, 3))
        return results[results[:, 2] == verified, :2]

    @property
    def median_error(self) -> float | None:
        goals, reached = self.results(True).T
        return float(np.median(np.abs(reached - goals))) if len(goals) else None

    @property
    def places(self) -> Array:
        """Where each verified episode's object stands in the base frame: (N, 3)."""
        scenes = np.reshape(self._scenes, (-1, 12))
        return poses.relative(scenes[:, :7], poses.pose(scenes[:, 7:10]))[:, :3]

    @property
    def sizes(self) -> Array:
        """Its width and height: (N, 2)."""
        return np.reshape(self._scenes, (-1, 12))[:, 10:]


class Survey:
    def __init__(self, run: Run, ids: Collection[str]) -> None:
        self.summary = Summary()
        self.tasks: dict[str, TaskSurvey] = defaultdict(TaskSurvey)
        self.named: dict[str, Episode] = {}
        """The episodes among `ids`."""
        self.imported: Counter[str] = Counter()
        """By task. These are no attempts of ours, so they stay out of the yield."""
        self.sources: Counter[str] = Counter()
        self.ids: set[str] = set()
        self._failures: dict[str, Episode] = {}
        quick, thorough = Integrity(run), Integrity(run, thorough=True)
        for episode in run.episodes():
            verdict = episode.verdict
            self.ids.add(episode.id)
            if episode.id in ids:
                self.named[episode.id] = episode
                thorough.is_intact(episode)
            is_intact = quick.is_intact(episode)
            if verdict.reason == Reason.NOT_SIMULATED:
                self.imported[episode.task] += 1
                continue
            self.summary.add(episode)
            self.sources[episode.source] += 1
            task = self.tasks[episode.task]
            task.add(episode)
            if not (is_intact and verdict.engine):
                continue
            if not verdict.reason:
                if len(task.sample) < SAMPLE and thorough.is_intact(episode):
                    task.sample.append(episode)
            elif verdict.reason not in self._failures and thorough.is_intact(episode):
                self._failures[verdict.reason] = episode
        self.damaged = quick.skipped | thorough.skipped

    def examples(self, count: int) -> list[Episode]:
        """Each task's verified episodes in turn, and up to a third for the commonest failures."""
        reasons = [reason for reason, _ in self.summary.rejected.most_common()]
        failures = [self._failures[reason] for reason in reasons if reason in self._failures]
        turns = zip_longest(*(task.sample for task in self.tasks.values()))
        verified = [episode for episode in chain(*turns) if episode]
        failures = failures[: max(count // 3, count - len(verified))]
        return verified[: count - len(failures)] + failures
