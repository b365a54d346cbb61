"""Limits and servo gains for an imported arm. Its gains give it the Panda's lag and grip."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.importers.robots.description import Link
from dynscene_ext.importers.robots.jaws import Jaws
from dynscene_ext.importers.robots.settings import RobotSettings
from dynscene_ext.world.model import Drive

_ASSUMED_SPEED, _ASSUMED_ACCELERATION, _ASSUMED_EFFORT = 1.0, 5.0, 1.0
_SPARE_TORQUE = 2.0
"""A joint whose effort is unknown can hold this many times the arm beyond it, stretched out."""
_LAG = 0.06
_SAG = 1 / 30
"""Radians by which a servo gives way under its full effort."""
_ARMATURE, _MOST_ARMATURE = 0.008, 0.5
"""For each newton metre of effort, and at most."""
_GAP_SPEED = 0.1
_GAP_STIFFNESS, _GAP_DAMPING, _GAP_DRAG, _GAP_MASS = 2000.0, 50.0, 15.0, 0.5
"""The Panda's hand, as felt by what widens its gap."""


class Limits(NamedTuple):
    """Of each arm joint."""

    effort: Array
    speed: Array
    acceleration: Array


def arm_limits(arm: list[Link], settings: RobotSettings) -> tuple[Limits, list[str]]:
    """The settings' limits, else the model's, else cautious ones, with a note on those."""
    levers = [
        [link.mass * np.linalg.norm(link.center - one.frame[:3]) for link in arm[n:]]
        for n, one in enumerate(arm)
    ]
    assumed = {
        "effort": [max(_SPARE_TORQUE * 9.81 * sum(row), _ASSUMED_EFFORT) for row in levers],
        "speed": [_ASSUMED_SPEED] * len(arm),
        "acceleration": [_ASSUMED_ACCELERATION] * len(arm),
    }
    limits, notes = [], []
    for key, fallback in assumed.items():
        given = getattr(settings, key)
        if isinstance(given, list) and len(given) != len(arm):
            raise InputError(f"Its {key} has {len(given)} numbers for {len(arm)} arm joints.")
        known = [getattr(link, key, None) for link in arm] if given is None else given
        values = np.broadcast_to(np.array(known, float), len(arm))
        limits.append(np.where(values > 0, values, fallback))
        if not (values > 0).all():
            listed = ", ".join(f"{value:.3g}" for value in limits[-1])
            notes.append(f'The model lacks a limit, so "{key}: [{listed}]" is assumed.')
    return Limits(*limits), notes


def drive_arm(arm: list[Link], fingers: list[Link], limits: Limits) -> None:
    """Each servo is at least critically damped, with the arm beyond it as it stands at zero."""
    for number, link in enumerate(arm):
        assert link.joint
        effort, speed = float(limits.effort[number]), float(limits.speed[number])
        load = (
            sum(np.trace(tensor_about(link.frame[:3], one)) for one in arm[number:] + fingers) / 2
        )
        armature = min(_ARMATURE * effort, _MOST_ARMATURE)
        stiffness = max(effort / _SAG, float(load + armature) * (2 / _LAG) ** 2)
        drive = Drive(stiffness, _LAG * stiffness, effort, speed)
        link.joint = replace(link.joint, armature=armature, drive=drive)


def drive_fingers(fingers: list[Link], jaws: Jaws, force: float) -> float:
    """Every geared joint shares the work. Returns the fastest that the driven one is moved."""
    driven = fingers[0]
    assert driven.joint
    speed, (low, high) = (
        min(_GAP_SPEED / jaws.lever, 0.8 * (driven.speed or np.inf)),
        driven.joint.limits,
    )
    for link in fingers:
        assert link.joint
        ratio = link.joint.gearing
        share = (jaws.lever / ratio) ** 2 / len(fingers)
        effort = force * jaws.lever / abs(ratio) / len(fingers)
        drive = Drive(_GAP_STIFFNESS * share, _GAP_DAMPING * share, effort, 4 * speed * abs(ratio))
        limits = poses.as_tuple(sorted((low * ratio, high * ratio)))
        link.joint = replace(
            link.joint,
            limits=limits,
            damping=_GAP_DRAG * share,
            armature=_GAP_MASS * share,
            drive=drive,
        )
    return speed


def tensor_about(point: Array, link: Link) -> Array:
    """A link's inertia about a point, by the parallel axis theorem."""
    arm = link.center - point
    return link.tensor + link.mass * (arm @ arm * np.eye(3) - np.outer(arm, arm))
