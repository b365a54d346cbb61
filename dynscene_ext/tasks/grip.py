"""Whether the target moved only while the fingers had hold of it."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.world.world import World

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
    # A rim is too thin for the squeeze to show.
    return first & second & ((squeeze > _SQUEEZE) | (gripper.opening(ahead[1]) < 1e-4))


def moved_by_itself(world: World, recording: Recording, span: slice, most_drop: float) -> bool:
    """Whether the target was knocked, flung or dropped. A drawer or door may also be pushed."""
    is_pushed = world.target.joint is not None
    contact = np.ones(len(recording.times), bool)
    contact[span] = (is_touched if is_pushed else is_held)(world, recording)[span]
    return _travel_without(world, recording, contact) > (MAX_COAST if is_pushed else most_drop)


def _travel_without(world: World, recording: Recording, contact: Array) -> float:
    """How far a corner of the target went, in metres, summed over the spells without `contact`."""
    body, joint = world.target, world.target.joint
    spells = np.flatnonzero(np.diff(contact, prepend=True, append=True)).reshape(-1, 2)
    total = 0.0
    for first, stop in spells[spells[:, 1] - spells[:, 0] > _CHATTER]:
        spell = slice(max(first - 1, 0), stop)
        if joint:
            track = recording.joints[spell, world.jointed.index(body)]
            total += np.abs(track - track[0]).max() * body.lever
        else:
            track = recording.poses[spell, world.free.index(body)]
            total += poses.farthest_shift(body.corners, track, track[0]).max()
    return float(total)
