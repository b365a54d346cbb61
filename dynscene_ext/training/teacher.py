"""Makes training data for the table's tasks by search: several grasps, and the firmest is kept."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import BORNE, Attempt, Episode
from dynscene_ext.core.seeds import attempt_rng
from dynscene_ext.generation.arms import WithRobot
from dynscene_ext.generation.table.actions import try_choice
from dynscene_ext.generation.table.choices import PLACEMENT, Choice, View
from dynscene_ext.generation.table.furnishing import HIGHEST_MOUNT
from dynscene_ext.generation.table.moves import move_of
from dynscene_ext.generation.table.refine import choice_of
from dynscene_ext.generation.table.scenes import SceneMaker
from dynscene_ext.generation.table.stock import Stock
from dynscene_ext.generation.trial import Outcome
from dynscene_ext.geometry.grasps import family
from dynscene_ext.language.describe import describe
from dynscene_ext.tasks.table import GRASP
from dynscene_ext.world import hydrostatics
from dynscene_ext.world.library import Split
from dynscene_ext.world.procedural.pieces import Rng
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.robots import size_of

_MOST_CLUTTER, _LAYOUTS, _GRASPS = 6, 3, 4
_FIRM = 0.012
"""Metres by which a firm grasp lets the thing shift, in all: on closing, in the jaws, and after."""
_GOOD_POUR = 4
"""Percent by which a pour may miss."""
_TILT_A_PERCENT = np.radians(0.4)
_WORTH_TRYING = 3.0
"""How much more than the best grasp the best of another family may cost."""


def teach(task: str, seed: int, index: int, library: WithRobot, split: Split = "train") -> Attempt:
    """Attempt `index`. Its verdict is that of the best of its tries."""
    rng, robot = attempt_rng(seed, task, index), library.chosen_robot()
    maker = SceneMaker(Stock(library, split), robot, int(rng.integers(_MOST_CLUTTER + 1)), "any")
    asked, cast = maker.cast(task, None, rng)
    for _ in range(_LAYOUTS):  # so that the scene model learns where each thing is in reach
        world, fault = maker.lay_out(asked, cast, some_places(robot, rng), rng)
        actions, verdict, recording = (
            Outcome.rejected(fault) if fault else _search(View(world), rng)
        )
        if recording:
            break
    text = describe(asked, rng)
    return Episode(index, "scripted", text, world.scene, world.steps, actions, verdict), recording


def _search(view: View, rng: Rng) -> Outcome:
    tried: list[tuple[float, Outcome]] = []
    costs = geometric_costs(view)
    families = np.array(
        [
            family(view.target.asset, *one)
            for one in zip(view.grasps.widths, view.grasps.dips, strict=True)
        ]
    )
    choice = some_choice(view, rng)
    for _ in range(_GRASPS):
        kinds = np.unique(families[costs < costs.min(initial=np.inf) + _WORTH_TRYING])
        others = families != rng.choice(kinds) if len(kinds) else 0
        noisy = costs + rng.gumbel(size=len(costs)) * 0.4 + 2 * _WORTH_TRYING * others
        actions, verdict, recording = outcome = try_choice(view, choice, noisy)
        tried.append((_looseness(view, outcome), outcome))
        if not recording or tried[-1][0] < _FIRM:
            break
        taken = choice_of(view, actions)
        costs = costs + _WORTH_TRYING * np.exp(-view.distances(taken.grasp, PLACEMENT) / 2)
        short = (view.world.step.goal - (verdict.reached or 0)) * bool(taken.tilt)
        choice = some_choice(view, rng)._replace(tilt=taken.tilt + _TILT_A_PERCENT * min(short, 15))
    return min(tried, key=lambda pair: pair[0])[1]


def _looseness(view: View, outcome: Outcome) -> float:
    """How far the target moved other than with the hand; infinite if the try was not verified."""
    world, recording = view.world, outcome.recording
    if not (recording and outcome.verdict.verified):
        return np.inf
    arrivals, corners = recording.plan.arrivals, world.target.corners
    last_held = arrivals[outcome.actions[:, 7] == 0][-1]
    steps = np.array([0, arrivals[GRASP], last_held, -1])
    start, closed, carried, end = recording.poses[steps, world.free.index(world.target)].astype(
        float
    )
    held = poses.relative(world.tool_poses(recording, steps[1:3]), [closed, carried])
    total = poses.farthest_shift(corners, closed[None], start) + poses.farthest_shift(
        corners, held[1:], held[0]
    )
    if move_of(view).lets_go:
        total += poses.angle_between(carried[3:], end[3:]) * max(world.handled.size) / 2
    elif world.cups:
        total += _FIRM * abs((outcome.verdict.reached or 0) - world.step.goal) / _GOOD_POUR / 2
    return float(total[0])


def some_places(robot: Robot, rng: Rng) -> dict[str, Array]:
    """What the scene model will draw."""
    near, far = (0.38, 0.68) if robot.dof > 5 else (0.42, 0.72)
    target, destination = rng.uniform((near, -0.8), (far, 0.8), (2, 2))
    is_raised = rng.random() < 0.4
    mount = np.array([is_raised, is_raised * rng.uniform(0, HIGHEST_MOUNT)])
    return {"target": target, "destination": destination, "mount": mount}


def geometric_costs(view: View) -> Array:
    """For each grasp: low if it is square on, deep, near the centre of mass, and from above."""
    grasps = view.grasps
    shallow = (1 - grasps.bites / 0.012).clip(0) + (1 - grasps.patches / 0.012).clip(0) / 2
    dips = grasps.dips
    if view.world.step.skill == "reorient":  # also once the thing stands
        dips = np.maximum(dips, np.arccos(-poses.matrix(grasps.poses[:, 3:])[:, 2, 2].clip(-1, 1)))
    return grasps.slants / 0.15 + grasps.levers / 0.015 + 2 * shallow + dips / 0.7


def some_choice(view: View, rng: Rng) -> Choice:
    """All but the grasp."""
    world, scale = view.world, size_of(view.world.robot) ** 0.5
    step, cavity = world.step, view.target.asset.cavity
    choice = Choice(
        np.empty(0),
        standoff=rng.uniform(0.05, 0.09) * scale,
        rise=rng.uniform(0.05, 0.12) * scale,
        spot=rng.normal(0, 0.012 if step.relation in BORNE else 0.04, 2) * scale,
        turn=rng.normal(0, 0.4),
        tilt=0.0,
    )
    if step.skill == "pick":
        return choice._replace(rise=step.goal / 100, spot=rng.normal(0, step.goal / 1000, 2))
    if step.skill == "pour" and cavity:
        tilt = hydrostatics.resting_tilt(cavity, world.placement.fill, step.goal)
        lag = np.radians(np.interp(step.goal, (15, 80, 100), (3, 4, 12)))
        return choice._replace(spot=np.array([-0.015, 0]), turn=rng.uniform(-2, 2), tilt=tilt + lag)
    return choice
