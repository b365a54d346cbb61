"""Actions on a table: drawn, refined and tried."""

from collections.abc import Sequence

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Reason
from dynscene_ext.core.seeds import BATCH, noise
from dynscene_ext.generation.table.choices import Choice, View
from dynscene_ext.generation.table.features import action_features
from dynscene_ext.generation.table.refine import Planner, choice_of
from dynscene_ext.generation.trial import Outcome, run_to_rest
from dynscene_ext.models.threads import one_thread
from dynscene_ext.models.weights import ModelFolder, table_models
from dynscene_ext.world.world import World

_TEMPERATURE = 0.6
"""Less noise keeps the draws from the rim of what the teacher did, where grasps are poor."""


def draw_choices(
    weights: ModelFolder,
    views: Sequence[View],
    rngs: Sequence[np.random.Generator],
    first_row: int = 0,
) -> list[Choice]:
    """For up to `BATCH` worlds of one task, sampled in a batch of that size."""
    model = table_models(weights, views[0].world.step.task).choice
    rows = slice(first_row, first_row + len(views))
    start, scenes = np.zeros((BATCH, model.size)), np.zeros((BATCH, len(model.scene_mean)))
    start[rows], scenes[rows] = noise(rngs, model.size), [action_features(view) for view in views]
    with one_thread():
        return [
            Choice.of_vector(vector) for vector in model.sample(_TEMPERATURE * start, scenes)[rows]
        ]


def try_choice(view: View, choice: Choice, costs: Array | None = None) -> Outcome:
    """Refine, simulate once, and judge. `costs` ranks the grasps in place of the drawn one."""
    if not (found := Planner(view).refine(choice, costs)):
        return Outcome.rejected(Reason.UNREACHABLE)
    return Outcome(found[0], *run_to_rest(view.world, found[1]))


def try_crossed(world: World, own: Array, origin: World, actions: Array) -> Outcome:
    """`origin`'s actions, refined for `world`. The amount stays that of the world's `own`."""
    view = View(world)
    kept, choice = choice_of(view, own), choice_of(View(origin), actions)
    rise = kept.rise if world.step.goal else choice.rise
    return try_choice(view, choice._replace(rise=rise, tilt=kept.tilt))
