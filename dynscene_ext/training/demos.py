"""Scripted demonstrations: a random scene, a demonstrator's actions, and the same verification."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core import poses
from dynscene_ext.core.actions import from_waypoints
from dynscene_ext.core.errors import check_seed
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.core.records import Attempt, Episode, Placement, Reason, Scene, Verdict
from dynscene_ext.core.seeds import attempt_rng
from dynscene_ext.generation.trial import plan_actions, try_actions
from dynscene_ext.language.scenes import describe_scene
from dynscene_ext.motion import kinematics
from dynscene_ext.motion.planning import arm_for
from dynscene_ext.tasks import Task, build_world, get_task
from dynscene_ext.training.demonstrators import DEMONSTRATORS
from dynscene_ext.training.demonstrators.base import Rng
from dynscene_ext.world import clearance, footprints, franka
from dynscene_ext.world.assets import STRETCH
from dynscene_ext.world.library import LIBRARY, Split
from dynscene_ext.world.procedural.rooms import against_wall
from dynscene_ext.world.world import World

_STANCES = 40
_SPOTS = 200
_HOME_SHARE = 0.75
_HEAD_START = 0.13
"""The least distance from the gripper to the target before it moves."""
_COMFORT = 0.1
"""Radians from every joint stop. Models err a little, so their examples keep some slack."""
_NUDGE = (0.03, 0.03, 0.06)
"""For the same reason, the actions must stay in reach from a base that is off by about this."""


@dataclass(frozen=True)
class Pool:
    """What scenes are drawn from."""

    goals: Literal["any", "arnold-train", "novel"] = "any"
    objects: Split = "train"
    rooms: Split = "train"
    always_at_home: bool = False


_EVERY_GOAL = Pool()


@dataclass(frozen=True)
class Demonstrations:
    """A source of attempts for `pipeline.runner.fill`."""

    seed: int
    pool: Pool = _EVERY_GOAL

    def __post_init__(self) -> None:
        check_seed(self.seed)

    def settings(self) -> dict[str, Any]:
        pool = None if self.pool == _EVERY_GOAL else vars(self.pool)
        return {"source": "scripted", "seed": self.seed, "pool": pool}

    def attempts(self, task: str, indices: range) -> Iterator[Attempt]:
        return (demonstrate(task, self.seed, index, self.pool) for index in indices)


def demonstrate(name: str, seed: int, index: int, pool: Pool = _EVERY_GOAL) -> Attempt:
    """Attempt `index` of a task. The script may search for a stance, but is simulated once."""
    task, rng = get_task(name), attempt_rng(seed, name, index)
    scene = _draw_objects(task, pool, rng)
    actions, recording = np.empty((0, 8)), None
    if not (found := _find_stance(task, scene, rng)):
        verdict = Verdict(Reason.UNREACHABLE)
    elif not (placed := _find_spot(found[0], pool.rooms, rng)):
        verdict = Verdict(Reason.NO_ROOM)
    else:
        scene, actions = placed, found[1]
        verdict, recording = try_actions(build_world(scene), actions)
    return Episode(
        index, "scripted", describe_scene(scene, rng), scene, actions, verdict
    ), recording


def _draw_between(low: float, high: float, rng: Rng, at_ends: float) -> float:
    """A whole number, with extra weight on the ends, where real instructions often lie."""
    return float(
        rng.choice((low, high)) if rng.random() < at_ends else rng.choice(np.arange(low, high + 1))
    )


def _draw_objects(task: Task, pool: Pool, rng: Rng) -> Scene:
    if pool.goals == "any":
        goal = _draw_between(*task.goal_range, rng, at_ends=0.14)
    else:
        goal = float(task.novel_goal if pool.goals == "novel" else rng.choice(task.train_goals))
    initial = _draw_between(*task.initial_range(goal), rng, at_ends=0.3)
    assets = [
        rng.choice(np.array(LIBRARY.assets(kind, pool.objects), object)) for kind in task.kinds
    ]
    objects = []
    for asset in assets:
        factors = rng.uniform(*STRETCH, 3)[[0, 0 if asset.round else 1, 2]]
        objects.append(Placement(asset.name, poses.as_tuple(factors * asset.size), IDENTITY))
    part = rng.choice([part.name for part in task.parts_of(assets[0])])
    at_home = pool.always_at_home or rng.random() < _HOME_SHARE
    start = franka.HOME if at_home else _draw_start(rng)
    fill = rng.uniform(*task.fill_range)
    scene = Scene(task.name, tuple(objects), str(part), initial, goal, IDENTITY, start, None, fill)
    return DEMONSTRATORS[task.name].arrange(scene, rng)


def _draw_start(rng: Rng) -> tuple[float, ...]:
    home = np.array(franka.gripper_pose(franka.HOME[:7]))
    turn = poses.about(poses.normalize(rng.normal(size=3)), rng.uniform(0, 0.4))
    offset = rng.uniform((-0.1, -0.15, 0.03), (0.02, 0.15, 0.2))
    arm = arm_for(poses.pose(home[:3] + offset, poses.multiply(turn, home[3:])))
    fingers = franka.FINGER_TRAVEL if rng.random() < 0.75 else 0.0
    return franka.HOME if arm is None else (*poses.as_tuple(arm), fingers)


def _find_stance(task: Task, scene: Scene, rng: Rng) -> tuple[World, Array] | None:
    demonstrator, world = DEMONSTRATORS[task.name], build_world(scene)
    gripper = franka.gripper_pose(scene.start[:7])
    is_open = np.arange(task.steps) < task.keyframes[1]

    def standing(base: Array, nudge: ArrayLike = IDENTITY) -> World:
        return replace(world, scene=replace(scene, base=poses.as_tuple(poses.compose(base, nudge))))

    for _ in range(_STANCES):
        base = demonstrator.stance(world, rng)
        world = standing(base)
        at = poses.relative(world.target_pose(), poses.compose(base, gripper))[:3]
        if np.linalg.norm(at - at.clip(*world.target.bounds)) < _HEAD_START:
            continue
        start = poses.relative(task.target_frame(world), poses.compose(base, gripper))
        actions = from_waypoints(demonstrator.waypoints(world, start, rng), is_open, IDENTITY)
        plan = plan_actions(world, actions)
        if plan and kinematics.slack(plan.targets[:, :7]) > _COMFORT:
            nudge = poses.on_floor(*rng.normal(size=3) * _NUDGE)
            if all(plan_actions(standing(base, n), actions) for n in (nudge, poses.invert(nudge))):
                return world, actions
    return None


def _find_spot(world: World, rooms: Split, rng: Rng) -> Scene | None:
    """Move the scene as a whole into a room. Furniture mostly stands against a wall."""
    scene, area = world.scene, clearance.working_area(world)
    for _ in range(_SPOTS):
        room = LIBRARY.room(rng.choice(LIBRARY.room_names(rooms)))
        if not world.objects[0].bodies[0].free and rng.random() < 0.9:
            away = scene.objects[0].size[0] / 2 + rng.uniform(0.03, 0.15)
            spot = against_wall(room.size, int(rng.integers(4)), rng.uniform(-0.8, 0.8), away)
        else:
            x, y = rng.uniform(-0.4, 0.4, 2) * room.size
            spot = poses.on_floor(x, y, rng.uniform(-np.pi, np.pi))
        if room.has_space_for(footprints.carried(area, spot)):
            return replace(scene.carried(spot), room=room.name)
    return None
