"""A table's scene as the numbers that the two diffusion models see."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import RELATIONS
from dynscene_ext.generation.table.choices import View, bearing
from dynscene_ext.generation.table.fitting import mass_of
from dynscene_ext.generation.table.moves import move_of
from dynscene_ext.geometry.hands import hand_of
from dynscene_ext.world import hydrostatics, relations
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.robots import size_of

DRAWN_SLOTS = {"target": 2, "destination": 2, "mount": 2}
"""Each place is a distance, as for a Panda, and a bearing. See `Bench.of` for the mount."""
_RINGS = np.vstack([radius * relations.DIRECTIONS[::2] for radius in (0.07, 0.13)])
_NEARBY = 0.03


def given_slots(
    robot: Robot, target: Asset, destination: Asset | None, relation: str | None
) -> dict[str, Array]:
    """What the scene model is told."""
    sizes = (one.size if one else (0, 0, 0) for one in (target, destination))
    return {
        "arm": _arm(robot),
        "sizes": np.ravel([(max(x, y), z) for x, y, z in sizes]) / size_of(robot) ** 0.5,
        "relation": _relation(relation if destination else None),
    }


def scene_slots(view: View, end: Array) -> dict[str, Array]:
    """Of an episode, whose target ended at `end`: that stands in for a destination it lacks."""
    world, step = view.world, view.world.step
    other = step.destination if step.destination != world.support else None
    places = view.center, view.extents[other].center if other else end
    size, top = size_of(world.robot), float(view.extents[world.support].high)
    start, last = (np.array([np.hypot(*at[:2]) / size, bearing(at)]) for at in places)
    mount = np.array(["pedestal" in world.things, -top / size])
    given = given_slots(
        world.robot, view.target.asset, view.things[other].asset if other else None, step.relation
    )
    return given | {"target": start, "destination": last, "mount": mount}


def action_features(view: View) -> Array:
    """The target's shape and grasps, what stands round it, the arm, and where it is to go."""
    world, step, frame = view.world, view.world.step, view.frame
    asset, size = view.target.asset, size_of(world.robot)
    own = relations.extent(asset, poses.relative(frame, view.target.pose))
    heading = bearing(view.center) - poses.yaw(frame[3:])
    holds = view.descriptions[:, [5, *range(10, 15)]] if len(view.grasps) else np.zeros((1, 6))
    probes, around = (
        poses.transform(frame, np.pad(_RINGS, ((0, 0), (0, 1))))[:, :2],
        np.full(16, -0.1),
    )
    for other in view.others:
        above = np.clip(other.high - frame[2] - own.high, -0.1, 0.15)
        around = np.where(other.beyond(probes) < _NEARBY, np.maximum(around, above), around)
    point, table = move_of(view).point, view.extents[world.support]
    return np.hstack(
        [
            own.reach[::2],
            (own.low, own.high, frame[2] + own.low - table.high, np.log(mass_of(asset))),
            (bool(asset.hollow), poses.matrix(view.target.pose[3:])[2, 2] * asset.stands),
            poses.rotate(poses.relative(frame, view.target.pose)[3:], poses.Z)[:2] * asset.stands,
            np.quantile(holds, (0, 0.5), axis=0).ravel(),
            around,
            _arm(world.robot),
            hand_of(world.robot).palm_y,
            (np.cos(heading), np.sin(heading), np.hypot(*frame[:2]) / size, frame[2] / size),
            (np.hypot(*point) / size, bearing(point), bearing(point) - bearing(frame)),
            _relation(step.relation),
            _destination(view),
            (step.goal, _resting_tilt(view)),
        ]
    )


def _arm(robot: Robot) -> Array:
    return np.array([size_of(robot), robot.dof < 6, robot.dof > 6])


def _relation(relation: str | None) -> Array:
    return np.array([relation == one for one in RELATIONS], float)


def _destination(view: View) -> Array:
    """Its least and most radius, its top over the target's foot, and how deep it is."""
    key = view.world.step.destination
    if not key or key == view.world.support:
        return np.zeros(4)
    bounds, hollow = view.extents[key], view.things[key].asset.hollow
    radii = bounds.reach - relations.DIRECTIONS @ bounds.center
    above = bounds.high - view.extents[view.world.step.target].low
    return np.array([radii.min(), radii.max(), above, hollow.rim - hollow.floor if hollow else 0])


def _resting_tilt(view: View) -> float:
    cavity, fill = view.target.asset.cavity, view.world.placement.fill
    return hydrostatics.resting_tilt(cavity, fill, view.world.step.goal) if cavity and fill else 0.0
