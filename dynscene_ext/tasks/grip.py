"""Whether the target moved only while the fingers had hold of it."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.world.relations import outermost
from dynscene_ext.world.world import World

MAX_DROP = 0.02
"""How far a loose target may move unheld, in metres: closing fingers centre it."""
MAX_FALL = 0.05
"""How far its centre may then go, when it is let go in a container."""
MAX_COAST = 0.005
"""How far a drawer or door may move untouched."""
_SQUEEZE = 0.003  # twice as far as fingers lag behind their target while they close on nothing
_LEAST_FORCE = 0.5  # newtons: a jaw that only brushes the target holds nothing
_CHATTER = 2  # steps for which a contact may open while a handle rattles between the fingers


def is_touched(world: World, recording: Recording) -> Array:
    """Whether a jaw is on the target: bool (T,)."""
    return recording.touching(world.robot.jaw_links, [world.target.name])


def is_held(world: World, recording: Recording) -> Array:
    """Whether both jaws press on the target, and are told to close further or fully: bool (T,)."""
    robot, target = world.robot, [world.target.name]
    gripper = robot.gripper
    ahead = robot.as_targets(recording.joints)[:, -1], recording.plan.targets[:, -1]
    squeeze = np.subtract(*gripper.opening(ahead)) * gripper.span / 2
    first, second = (recording.touching(jaw, target, _LEAST_FORCE) for jaw in gripper.jaws)
    # On a table, a rim may be too thin for the squeeze to show.
    is_shut = (gripper.opening(ahead[1]) < 1e-4) & bool(world.support)
    return first & second & ((squeeze > _SQUEEZE) | is_shut)


def moved_by_itself(world: World, recording: Recording, span: slice, may_fall: bool) -> bool:
    """Whether the target was knocked, flung or dropped. A drawer or door may also be pushed.

    If it `may_fall` into a container at the end, it may also roll over there.
    """
    body, is_pushed = world.target, world.target.joint is not None
    contact = np.ones(len(recording.times), bool)
    contact[span] = (is_touched if is_pushed else is_held)(world, recording)[span]
    ends = np.flatnonzero(np.diff(contact, prepend=True, append=True)).reshape(-1, 2)
    spells = [slice(max(first - 1, 0), stop) for first, stop in ends if stop - first > _CHATTER]
    if may_fall and len(spells) > 1 and body.inertia:
        track = recording.poses[spells.pop(), world.free.index(body)]
        if (
            poses.farthest_shift(np.array([body.inertia.frame[:3]]), track, track[0]).max()
            > MAX_FALL
        ):
            return True
    travel = sum(_travel(world, recording, spell) for spell in spells)
    return travel > (MAX_COAST if is_pushed else MAX_DROP)


def _travel(world: World, recording: Recording, spell: slice) -> float:
    """How far a corner of the target went, in metres."""
    body = world.target
    if body.joint:
        track = recording.joints[spell, world.jointed.index(body)]
        return float(np.abs(track - track[0]).max() * body.lever)
    # A box round a banana or a bowl has corners far from the thing itself.
    points = outermost(body.colliders) if world.support else body.corners
    track = recording.poses[spell, world.free.index(body)]
    return float(poses.farthest_shift(points, track, track[0]).max())
