"""A policy in closed loop: it is shown a scene and grasps, is shown the result and moves on."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.observations import Image, Observation, Policy
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Episode, Reason, Recording
from dynscene_ext.core.run import Run
from dynscene_ext.envs import arnold as evaluator
from dynscene_ext.formats.arnold import RESOLUTION
from dynscene_ext.sim.cameras import Renderer, View, drops_at
from dynscene_ext.tasks import build_world
from dynscene_ext.world import franka
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.world import World

GRASP_UNREACHABLE, GRASP_MISSED = "grasp_unreachable", "grasp_missed"
TARGET_UNREACHABLE = "target_unreachable"


@dataclass
class Score:
    """Of one task."""

    scenes: int = 0
    failures: Counter[str] = field(default_factory=Counter)

    @property
    def percent(self) -> float:
        return 100 * (self.scenes - self.failures.total()) / self.scenes

    def to_json(self) -> dict[str, Any]:
        failures = dict(self.failures.most_common())
        return {"scenes": self.scenes, "percent": self.percent, "failures": failures}


def score(
    policy: Policy,
    run: Run,
    episodes: Sequence[Episode],
    pool: Executor | None = None,
    on_episode: Callable[[Episode], None] | None = None,
) -> dict[str, Score]:
    """One try at the scene and instruction of each of a run's `episodes`, by task."""
    work, scores = partial(_try_episode, policy, run.assets), dict[str, Score]()
    faults: Iterable[str | None] = (
        pool.map(work, episodes, chunksize=8) if pool else map(work, episodes)
    )
    for episode, fault in zip(episodes, faults, strict=True):
        task = scores.setdefault(episode.scene.task, Score())
        task.scenes += 1
        task.failures.update([fault] if fault else [])
        if on_episode:
            on_episode(episode)
    return scores


def try_policy(policy: Policy, world: World, instruction: str) -> str | None:
    """Why it fails ARNOLD's rule, or None."""
    renderer = Renderer(world)
    settled = evaluator.until_settled(world)
    grasp = _ask(policy, observe(world, renderer, settled, instruction, has_grasped=False))
    if not (grasped := evaluator.until_grasped(world, grasp)):
        return GRASP_UNREACHABLE
    target = _ask(policy, observe(world, renderer, grasped, instruction, has_grasped=True))
    if not (reason := evaluator.try_labels(world, grasp, target).reason):
        return None
    if not grasped.contacts.grip[-1]:
        return GRASP_MISSED
    return TARGET_UNREACHABLE if reason == Reason.UNREACHABLE else reason.value


def observe(
    world: World, renderer: Renderer, recording: Recording, instruction: str, has_grasped: bool
) -> Observation:
    """At the recording's last step."""
    step = len(recording.times) - 1
    at, water = world.recorded_poses(recording, step), drops_at(recording, step)
    views = (
        renderer.render(at, eye, RESOLUTION, RESOLUTION, water=water) for eye in franka.CAMERAS
    )
    gripper, fingers = poses.compose(at[franka.HAND], franka.GRIPPER), recording.joints[step, 7:9]
    images, base = tuple(map(_image, views)), np.array(world.scene.base)
    return Observation(instruction, has_grasped, images, base, gripper, fingers.astype(float))


def _image(view: View) -> Image:
    to_world = np.eye(4)
    to_world[:3, :3], to_world[:3, 3] = poses.matrix(view.pose[3:]), view.pose[:3]
    return Image(view.rgb, view.depth, to_world, view.camera.focal_pixels(RESOLUTION))


def _ask(policy: Policy, observation: Observation) -> Array:
    answer = policy(observation)
    try:
        pose = np.array(answer, float)
    except TypeError, ValueError, RuntimeError:
        pose = np.empty(0)
    if pose.shape != (7,) or not np.isfinite(pose).all() or not pose[3:].any():
        raise InputError(
            "A policy must give 7 finite numbers, x, y, z and a quaternion w, x, y, z, "
            f"not {answer!r:.200}."
        )
    return poses.pose(pose[:3], poses.normalize(pose[3:]))


def _try_episode(policy: Policy, assets: Path, episode: Episode) -> str | None:
    return try_policy(policy, build_world(episode.scene, _library(assets)), episode.instruction)


_library = lru_cache(maxsize=1)(StoredLibrary)
"""The renderer reuses a room only if it is the same object."""
