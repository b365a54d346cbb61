"""Scripted demonstrations: a random scene, a demonstrator's actions, and the same verification."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core import poses
from dynscene_ext.core.actions import from_waypoints
from dynscene_ext.core.errors import InputError, check_seed
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.core.records import PANDA, Attempt, Episode, Reason, Scene, Thing, Verdict
from dynscene_ext.core.seeds import attempt_rng
from dynscene_ext.generation.arms import WithRobot
from dynscene_ext.generation.trial import plan_actions, try_actions
from dynscene_ext.language.scenes import describe_scene
from dynscene_ext.motion import kinematics
from dynscene_ext.motion.planning import arm_for
from dynscene_ext.tasks import TABLE_TASKS, Task, build_world, get_task
from dynscene_ext.training.demonstrators import demonstrator_for
from dynscene_ext.training.demonstrators.base import Rng
from dynscene_ext.world import clearance, footprints
from dynscene_ext.world.assets import STRETCH
from dynscene_ext.world.library import LIBRARY, Split
from dynscene_ext.world.procedural.rooms import against_wall
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.robots import panda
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
    robot: str | Path = PANDA
    assets: Path | None = None
    """Only the table's tasks take another robot, or the user's objects."""

    def __post_init__(self) -> None:
        check_seed(self.seed)

    def settings(self) -> dict[str, Any]:
        pool = None if self.pool == _EVERY_GOAL else vars(self.pool)
        own = {"robot": self.library.chosen_robot().name, "assets": self.library.digest}
        unusual = {name: value for name, value in own.items() if value not in (PANDA, None)}
        return {"source": "scripted", "seed": self.seed, "pool": pool, **unusual}

    @cached_property
    def library(self) -> WithRobot:
        return WithRobot(self.assets, self.robot)

    def check(self, tasks: Iterable[str]) -> None:
        """Raises InputError."""
        is_unusual = self.assets or self.library.chosen_robot().name != PANDA
        if is_unusual and (on_floor := [task for task in tasks if task not in TABLE_TASKS]):
            raise InputError(
                f"{on_floor[0]} is demonstrated only by a Panda with the shipped objects; "
                "leave --robot and --assets out, or give --task table."
            )

    def attempts(self, task: str, indices: range) -> Iterator[Attempt]:
        if task in TABLE_TASKS:
            from dynscene_ext.training.teacher import teach

            return (
                teach(task, self.seed, index, self.library, self.pool.objects) for index in indices
            )
        return (demonstrate(task, self.seed, index, self.pool) for index in indices)


def demonstrate(name: str, seed: int, index: int, pool: Pool = _EVERY_GOAL) -> Attempt:
    """Attempt `index` of a task. The script may search for a stance, but is simulated once."""
    task, rng = get_task(name), attempt_rng(seed, name, index)
    world = _draw_objects(task, pool, rng)
    actions, recording = np.empty((0, 8)), None
    if not (found := _find_stance(task, world, rng)):
        verdict = Verdict(Reason.UNREACHABLE)
    elif not (placed := _find_spot(found[0], pool.rooms, rng)):
        verdict = Verdict(Reason.NO_ROOM)
    else:
        world, actions = build_world(placed, steps=world.steps), found[1]
        verdict, recording = try_actions(world, actions)
    text = describe_scene(world, rng)
    return Episode(index, "scripted", text, world.scene, world.steps, actions, verdict), recording


def _draw_between(low: float, high: float, rng: Rng, at_ends: float) -> float:
    """A whole number, with extra weight on the ends, where real instructions often lie."""
    return float(
        rng.choice((low, high)) if rng.random() < at_ends else rng.choice(np.arange(low, high + 1))
    )


def _draw_objects(task: Task, pool: Pool, rng: Rng) -> World:
    if pool.goals == "any":
        goal = _draw_between(*task.goal_range, rng, at_ends=0.14)
    else:
        goal = float(task.novel_goal if pool.goals == "novel" else rng.choice(task.train_goals))
    initial = _draw_between(*task.skill.initial_range(goal), rng, at_ends=0.3)
    assets = [
        rng.choice(np.array(LIBRARY.assets(kind, pool.objects), object)) for kind in task.kinds
    ]
    things = []
    for key, asset in zip(task.keys, assets, strict=True):
        factors = rng.uniform(*STRETCH, 3)[[0, 0 if asset.round else 1, 2]]
        things.append(Thing(key, asset.name, poses.as_tuple(factors * asset.size), IDENTITY))
    part = rng.choice([part.name for part in task.parts_of(assets[0])])
    at_home = pool.always_at_home or rng.random() < _HOME_SHARE
    start = panda().home if at_home else _draw_start(panda(), rng)
    things[0] = replace(things[0], fill=rng.uniform(*task.fill_range))
    scene = demonstrator_for(task).arrange(Scene(PANDA, tuple(things), IDENTITY, start), rng)
    return task.skill.starting_at(build_world(scene, steps=(task.step(str(part), goal),)), initial)


def _draw_start(robot: Robot, rng: Rng) -> tuple[float, ...]:
    home = np.array(robot.tool_pose(robot.home))
    turn = poses.about(poses.normalize(rng.normal(size=3)), rng.uniform(0, 0.4))
    offset = rng.uniform((-0.1, -0.15, 0.03), (0.02, 0.15, 0.2))
    arm = arm_for(robot, poses.pose(home[:3] + offset, poses.multiply(turn, home[3:])))
    fingers = float(robot.gripper.position(rng.random() < 0.75))
    return robot.home if arm is None else (*poses.as_tuple(arm), fingers)


def _find_stance(task: Task, world: World, rng: Rng) -> tuple[World, Array] | None:
    demonstrator = demonstrator_for(task)
    gripper = world.robot.tool_pose(world.scene.start)
    is_open = np.arange(task.actions) < task.keyframes[1]

    def standing(base: Array, nudge: ArrayLike = IDENTITY) -> World:
        return world.with_scene(base=poses.as_tuple(poses.compose(base, nudge)))

    for _ in range(_STANCES):
        base = demonstrator.stance(world, rng)
        world = standing(base)
        at = poses.relative(world.target_pose(), poses.compose(base, gripper))[:3]
        if np.linalg.norm(at - at.clip(*world.target.bounds)) < _HEAD_START:
            continue
        start = poses.relative(task.skill.action_frame(world), poses.compose(base, gripper))
        actions = from_waypoints(demonstrator.waypoints(world, start, rng), is_open, IDENTITY)
        plan = plan_actions(world, actions)
        if plan and kinematics.slack(world.robot, plan.targets[:, :-1]) > _COMFORT:
            nudge = poses.on_floor(*rng.normal(size=3) * _NUDGE)
            if all(plan_actions(standing(base, n), actions) for n in (nudge, poses.invert(nudge))):
                return world, actions
    return None


def _find_spot(world: World, rooms: Split, rng: Rng) -> Scene | None:
    """Move the scene as a whole into a room. Furniture mostly stands against a wall."""
    scene, area = world.scene, clearance.working_area(world)
    for _ in range(_SPOTS):
        room = LIBRARY.room(rng.choice(LIBRARY.room_names(rooms)))
        if not world.handled.bodies[0].free and rng.random() < 0.9:
            away = world.placement.size[0] / 2 + rng.uniform(0.03, 0.15)
            spot = against_wall(room.size, int(rng.integers(4)), rng.uniform(-0.8, 0.8), away)
        else:
            x, y = rng.uniform(-0.4, 0.4, 2) * room.size
            spot = poses.on_floor(x, y, rng.uniform(-np.pi, np.pi))
        if room.has_space_for(footprints.carried(area, spot)):
            return replace(scene.carried(spot), room=room.name)
    return None
