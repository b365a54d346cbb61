"""What the action model adds on a table: the same scenes, with the grasp chosen in four ways."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import batched
from typing import Any, NamedTuple

import numpy as np

from dynscene_ext.core.actions import to_waypoints
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.seeds import BATCH
from dynscene_ext.experiments.score_tables import markdown_table
from dynscene_ext.generation.options import SceneOptions
from dynscene_ext.generation.scenes import Scenes
from dynscene_ext.generation.table.actions import draw_choices, try_choice
from dynscene_ext.generation.table.choices import Choice, View
from dynscene_ext.generation.table.features import action_features
from dynscene_ext.generation.trial import Outcome
from dynscene_ext.geometry.grasps import family
from dynscene_ext.models.weights import ModelFolder, table_models
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.runtime.processes import process_pool, usable_cores
from dynscene_ext.tasks import TABLE_TASKS
from dynscene_ext.tasks.table import GRASP
from dynscene_ext.training.teacher import geometric_costs

WAYS = ("diffusion", "linear fit", "geometric score", "random valid grasp")
_A_FAMILY = 5
"""An object has a family of grasps if it has this many of them."""


class Trial(NamedTuple):
    way: str
    kind: str
    reason: str
    """Empty if it was verified."""
    family: str
    has_several: bool
    """Whether the object offered more than one family of grasps."""


@dataclass(frozen=True)
class GraspStudy:
    options: SceneOptions
    task: str

    def run(self, scenes: int, workers: int | None = 1) -> list[Trial]:
        """Raises InputError if the task is not on a table, or no scene can be made for it."""
        if self.task not in TABLE_TASKS:
            raise InputError(
                f"Grasps are compared on a table; choose from {', '.join(TABLE_TASKS)}."
            )
        workers = Quota(count=scenes, workers=workers).workers or usable_cores()
        self._scenes().load(self.task)
        batches = [
            range(one[0], one[-1] + 1) for one in batched(range(scenes), BATCH, strict=False)
        ]
        with process_pool(workers) as pool:
            return [
                one for some in (pool.map if pool else map)(self._batch, batches) for one in some
            ]

    def _scenes(self) -> Scenes:
        return Scenes(self.options, None, ModelFolder(self.options.model))

    def _batch(self, numbers: range) -> list[Trial]:
        """The diffusion model's attempts are those of `generate` with the same options."""
        scenes = self._scenes()
        drawn = list(scenes.stream(self.task, numbers))
        views = [View(one.world) for one in drawn]
        rngs = [scenes.rng(f"{self.task} actions", number) for number in numbers]
        choices = draw_choices(scenes.weights, views, rngs)
        model = table_models(scenes.weights, self.task).choice
        trials = []
        for (_, _, fault), view, choice, rng in zip(drawn, views, choices, rngs, strict=True):
            # The two baselines differ from the model only in their grasp.
            tries: dict[str, tuple[Choice, Array | None]] = {
                "diffusion": (choice, None),
                "linear fit": (
                    Choice.of_vector(model.linear_fit(action_features(view)[None])[0]),
                    None,
                ),
                "geometric score": (choice, geometric_costs(view)),
                "random valid grasp": (choice, 1e6 * rng.random(len(view.grasps))),
            }
            for way in WAYS:
                trials.append(_trial(way, view, fault or try_choice(view, *tries[way])))
        return trials


def _trial(way: str, view: View, outcome: Outcome | str) -> Trial:
    asset, grasps = view.target.asset, view.grasps
    families = list(map(partial(family, asset), grasps.widths, grasps.dips, strict=True))
    has_several = sum(count >= _A_FAMILY for count in Counter(families).values()) > 1
    if isinstance(outcome, str):
        return Trial(way, asset.nouns[0], str(outcome), "", has_several)
    tools = to_waypoints(outcome.actions, view.action_frame)
    used = families[view.nearest_grasp(tools[GRASP])] if len(tools) else ""
    return Trial(way, asset.nouns[0], str(outcome.verdict.reason or ""), used, has_several)


def results(trials: list[Trial]) -> dict[str, Any]:
    """By way. The families are those of verified episodes whose object offered several."""
    summary = {}
    for way in dict.fromkeys(trial.way for trial in trials):
        own, by_kind = [one for one in trials if one.way == way], defaultdict(list)
        for one in own:
            by_kind[one.kind].append(not one.reason)
        families = Counter(one.family for one in own if one.has_several and not one.reason)
        summary[way] = {
            "attempted": len(own),
            "verified": sum(not one.reason for one in own),
            "rejected": dict(Counter(one.reason for one in own if one.reason).most_common()),
            "families": dict(families.most_common()),
            "kinds": {kind: [sum(passed), len(passed)] for kind, passed in sorted(by_kind.items())},
        }
    return summary


def markdown(summary: dict[str, Any]) -> str:
    def rows() -> Iterator[list[str]]:
        for way, own in summary.items():
            counts = np.array(list(own["families"].values()))
            shares = zip(own["families"], 100 * counts / counts.sum(), strict=True)
            families = ", ".join(f"{name} {share:.0f}%" for name, share in shares)
            failed = 100 * (1 - own["verified"] / own["attempted"])
            yield [way, f"{own['verified']} of {own['attempted']}", f"{failed:.1f}%", families]

    return markdown_table(["Grasp", "Verified", "Failed", "Families"], list(rows()))
