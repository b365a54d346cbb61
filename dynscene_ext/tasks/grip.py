"""Whether the target moved only while the fingers had hold of it."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Recording
from dynscene_ext.world.world import World

MAX_DROP = 0.02
"""How far a loose target may move unheld, in metres: closing fingers centre it."""
MAX_COAST = 0.005
"""How far a drawer or door may move untouched."""
_SQUEEZE = 0.003  # twice as far as fingers lag behind their target while they close on nothing
_CHATTER = 2  # steps for which a contact may open while a handle rattles between the fingers


def is_held(recording: Recording) -> Array:
    """Whether the fingers are told to close further, and the target stops them: bool (T,)."""
    blocked = recording.joints[:, 7:9].min(1) - recording.plan.targets[:, 7] > _SQUEEZE
    return recording.contacts.grip & blocked


def moved_by_itself(world: World, recording: Recording) -> bool:
    """Whether the target was knocked, flung or dropped. A drawer or door may also be pushed."""
    if world.target.joint:
        return travel_without(world, recording, recording.contacts.grip) > MAX_COAST
    return travel_without(world, recording, is_held(recording)) > MAX_DROP


def travel_without(world: World, recording: Recording, contact: Array) -> float:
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
