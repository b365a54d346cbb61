"""New actions for one given scene, such as one that the user has rearranged."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import isclose
from pathlib import Path
from typing import Any

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Attempt, Episode, Request, Scene, Step
from dynscene_ext.core.run import Run, Summary
from dynscene_ext.core.seeds import attempt_rng
from dynscene_ext.envs.arnold import until_settled
from dynscene_ext.generation.sampler import outcomes
from dynscene_ext.language.parser import parse, reading
from dynscene_ext.models.weights import ModelFolder
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import GenerateSettings
from dynscene_ext.tasks import TABLE_TASKS, build_world, task_of
from dynscene_ext.tasks.rule import MAX_OVERLAP, MAX_SETTLING
from dynscene_ext.world import clearance, footprints, naming
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.traits import is_as_described, sized
from dynscene_ext.world.world import World


@dataclass(frozen=True)
class _OneScene:
    """A source of attempts for `runner.fill`."""

    world: World
    instruction: str
    seed: int
    weights: ModelFolder

    def settings(self) -> dict[str, Any]:
        own = {"instruction": self.instruction, "seed": self.seed, "model": self.weights.digest}
        if self.world.support:
            own["table_model"] = self.weights.table_digest
        scene = repr((self.world.scene, self.world.steps))
        return {"source": "generated", **own, "robot": self.world.robot.name, "scene": scene}

    def attempts(self, task: str, indices: range) -> Iterator[Attempt]:
        rngs = [attempt_rng(self.seed, f"{task} edited", index) for index in indices]
        tried = outcomes(self.weights, [self.world] * len(rngs), [None] * len(rngs), rngs)
        for index, (actions, verdict, recording) in zip(indices, tried, strict=True):
            setting = self.instruction, self.world.scene, self.world.steps
            yield Episode(index, "generated", *setting, actions, verdict), recording


def _is_true(asked: Request, world: World) -> bool:
    step = world.step
    amounts = [(asked.value, step.goal), (asked.initial, task_of(world).initial(world))]
    return (
        asked.task == step.task
        and asked.part in (None, step.part)
        and all(said is None or isclose(said, given, abs_tol=0.01) for said, given in amounts)
        and (
            _names_fit(asked, world)
            if world.support
            else is_as_described(sized(world.assets), asked)
        )
    )


def _names_fit(asked: Request, world: World) -> bool:
    step, things = world.step, naming.placed_things(world)
    nouns = [noun for asset in world.assets for noun in asset.nouns]
    keys = filter(None, (step.target, step.destination))
    names = {k: naming.spelled_out(n, nouns) for k, n in zip(keys, asked.names, strict=False)}
    return asked.relation == step.relation and all(
        naming.fits_alone(k, names, things) for k in names
    )


def _check_table(world: World) -> None:
    """Raises InputError unless the arm is still mounted, and each thing lies still and apart."""
    x, y, z = world.scene.base[:3]
    fixed = (one.bodies[0] for one in world.things.values() if not one.bodies[0].free)
    tops = [footprints.under(b.pose, b.bounds) for b in fixed if abs(b.bounds[1, 2] - z) < 0.005]
    if not tops or footprints.distance(np.array(tops), (x, y)).min() > 0:
        raise InputError("The robot is off its table or pedestal; put it back on it.")
    settled = until_settled(world)
    if settled.overlap > MAX_OVERLAP:
        raise InputError(
            f"A thing on the table lies {100 * settled.overlap:.1f} cm inside something else; "
            "move them apart."
        )
    at = world.recorded_poses(settled, slice(None))
    for key, thing in world.things.items():
        body = thing.bodies[0]
        if (
            body.free
            and poses.farthest_shift(body.corners, at[body.name], np.array(body.pose)).max()
            > MAX_SETTLING
        ):
            raise InputError(
                f"The {key.replace('_', ' ')} would fall or slide there; "
                "put it back on what it lay on."
            )


def regenerate(
    origin: Run,
    scene: Scene,
    step: Step,
    instruction: str,
    count: int,
    seed: int,
    out: Path,
    on_episode: Callable[[Episode], None] | None = None,
) -> Summary:
    """A new run with up to `count` verified episodes of a scene whose assets are in `origin`.

    It gives up after as many attempts as `generate` would, and stores every one of them.
    """
    settings = GenerateSettings(instruction=instruction, count=count, seed=seed, workers=1)
    library = StoredLibrary(origin.assets)
    asked = parse(instruction, table=step.task in TABLE_TASKS)
    world = build_world(scene, library, (replace(step, manner=asked.manner),))
    if not _is_true(asked, world):
        raise InputError(
            f"The instruction reads as {reading(asked)!r}, which is not true of this scene; "
            "undo the edit, or generate a new scene."
        )
    if (depth := clearance.fixed_overlap(world)) > MAX_OVERLAP:
        raise InputError(
            f"The robot's base or an object stands {100 * depth:.1f} cm inside something else; "
            "move them apart."
        )
    if world.support:
        _check_table(world)
    source = _OneScene(world, instruction, seed, ModelFolder())
    return fill(source, (step.task,), settings, out, on_episode, library)
