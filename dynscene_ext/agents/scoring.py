"""A policy's score in closed loop, whether it gives two poses or joint targets."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.observations import Image, Observation, Policy
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.core.records import Episode
from dynscene_ext.core.run import Run, Summary
from dynscene_ext.envs import arnold as evaluator
from dynscene_ext.envs.rollout import Rollout, as_numbers
from dynscene_ext.formats.arnold import RESOLUTION
from dynscene_ext.formats.imaging import Imaging, dense_imaging
from dynscene_ext.sim.cameras import Renderer, View, drops_at
from dynscene_ext.tasks import TASKS
from dynscene_ext.tasks.grip import is_touched
from dynscene_ext.tasks.rule import judge
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.world import World, world_of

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


class Outcome(NamedTuple):
    fault: str | None
    recording: Recording


@dataclass(frozen=True)
class Trial:
    """How a policy is tried. It is pickled to reach other processes."""

    policy: Callable[[Any], Any]
    imaging: Imaging | None = None
    """What a policy of joint targets sees. None for one that gives ARNOLD's two poses."""

    @classmethod
    def of(cls, policy: Callable[[Any], Any], control: str, **views: Any) -> Trial:
        """`views` are the arguments of `dense_imaging`; None leaves one at its default."""
        views = {name: value for name, value in views.items() if value is not None}
        if control not in ("poses", "joints"):
            raise InputError(f"The control must be poses or joints, not {control!r}.")
        if control == "poses" and views:
            raise InputError(f"Only a policy with the control joints takes {', '.join(views)}.")
        return cls(policy, dense_imaging(**views) if control == "joints" else None)

    def tasks(self, asked: Sequence[str], scenes: Run | None) -> tuple[str, ...]:
        """Those of `asked` that this control can do; by default of `scenes`, or of ARNOLD's."""
        held = +Summary.of(scenes.episodes()).verified if scenes else None
        tasks = tuple(asked or held or TASKS)
        return tasks if self.imaging else evaluator.drivable(tasks)

    def __call__(self, world: World, instruction: str) -> Outcome:
        if reset := getattr(self.policy, "reset", None):
            reset()
        if self.imaging:
            return try_joint_policy(self.policy, world, instruction, self.imaging)
        return try_pose_policy(self.policy, world, instruction)


Watcher = Callable[[str, World, Recording], None]
"""Is shown each try, named by its episode and its outcome, in the process that made it."""


def score(
    trial: Trial,
    run: Run,
    episodes: Sequence[Episode],
    pool: Executor | None = None,
    on_episode: Callable[[Episode], None] | None = None,
    watcher: Watcher | None = None,
) -> dict[str, Score]:
    """One try at the scene and instruction of each of a run's `episodes`, by task."""
    work, scores = partial(_try_episode, trial, watcher, run.assets), dict[str, Score]()
    faults: Iterable[str | None] = (
        pool.map(work, episodes, chunksize=8) if pool else map(work, episodes)
    )
    for episode, fault in zip(episodes, faults, strict=True):
        task = scores.setdefault(episode.task, Score())
        task.scenes += 1
        task.failures.update([fault] if fault else [])
        if on_episode:
            on_episode(episode)
    return scores


def try_joint_policy(
    policy: Callable[[dict[str, Any]], Any], world: World, instruction: str, imaging: Imaging
) -> Outcome:
    """By the whole rule. The policy gives one action, or a chunk that is played to its end."""
    rollout = Rollout(world, imaging)
    while rollout.verdict is None:
        answer = policy(rollout.observe() | {"task": instruction})
        numbers = as_numbers(answer)
        # A batch of one is what most networks give.
        for action in (
            numbers.reshape(-1, numbers.shape[-1]) if numbers.size and numbers.ndim else [answer]
        ):
            if rollout.verdict is None:
                rollout.act(action)
    reason = rollout.verdict.reason
    return Outcome(reason and reason.value, rollout.simulation.recording())


def try_pose_policy(policy: Policy, world: World, instruction: str) -> Outcome:
    """By ARNOLD's rule. The policy is shown the scene and grasps, then is shown the result."""
    evaluator.check_robot(world.robot.name)
    renderer, settled = Renderer(world), evaluator.until_settled(world)
    grasp = _ask(policy, observe(world, renderer, settled, instruction, has_grasped=False))
    if not (grasped := evaluator.until_grasped(world, grasp)):
        return Outcome(GRASP_UNREACHABLE, settled)
    target = _ask(policy, observe(world, renderer, grasped, instruction, has_grasped=True))
    played = evaluator.play_labels(world, grasp, target)
    reason = judge(world, played, arnold_only=True).reason if played else TARGET_UNREACHABLE
    fault = GRASP_MISSED if reason and not is_touched(world, grasped)[-1] else reason
    return Outcome(fault and str(fault), played or grasped)


def observe(
    world: World, renderer: Renderer, recording: Recording, instruction: str, has_grasped: bool
) -> Observation:
    """At the recording's last step."""
    step = len(recording.times) - 1
    at, water = world.recorded_poses(recording, step), drops_at(recording, step)
    views = (
        renderer.render(at, eye, RESOLUTION, RESOLUTION, water=water) for eye in world.robot.cameras
    )
    gripper, fingers = world.robot.tool_in(at), recording.joints[step, 7:9]
    images, base = tuple(map(_image, views)), np.array(world.scene.base)
    return Observation(instruction, has_grasped, images, base, gripper, fingers.astype(float))


def _image(view: View) -> Image:
    to_world = np.eye(4)
    to_world[:3, :3], to_world[:3, 3] = poses.matrix(view.pose[3:]), view.pose[:3]
    return Image(view.rgb, view.depth, to_world, view.camera.focal_pixels(RESOLUTION))


def _ask(policy: Policy, observation: Observation) -> Array:
    pose = as_numbers(answer := policy(observation))
    if pose.shape != (7,) or not np.isfinite(pose).all() or not pose[3:].any():
        raise InputError(
            "A policy must give 7 finite numbers, x, y, z and a quaternion w, x, y, z, "
            f"not {answer!r:.200}."
        )
    return poses.pose(pose[:3], poses.normalize(pose[3:]))


def _try_episode(
    trial: Trial, watcher: Watcher | None, assets: Path, episode: Episode
) -> str | None:
    world = world_of(episode, _library(assets))
    fault, recording = trial(world, episode.instruction)
    if watcher:
        watcher(f"{episode.id}-{fault or 'success'}", world, recording)
    return fault


_library = lru_cache(maxsize=1)(StoredLibrary)
"""The renderer reuses a room only if it is the same object."""
