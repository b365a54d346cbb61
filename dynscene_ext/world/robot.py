"""An arm with a gripper: its bodies, limits, tool frame and cameras."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core import poses
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.core.records import Floats
from dynscene_ext.world.model import Body, Camera, Drive, Joint

_FIRMER = 5


@dataclass(frozen=True)
class Gripper:
    """Two jaws and one driven joint. Positions are that joint's, in metres or radians."""

    jaws: tuple[tuple[str, ...], ...]
    """The links of each jaw. Only these may touch what is handled."""
    closed: float
    open: float
    speed: float
    """The fastest that the joint may be driven, per second."""
    span: float
    """Metres between the open jaws."""
    pad_radius: float
    """The mean distance from the middle of a pad, at which its friction resists twisting."""
    fixed_side: int = 0
    """-1 or 1 if the jaw on that side along y is fixed; the tool frame is then on its face."""
    strength: float = 1.0
    """The most that it can be set to grasp with, as a multiple of its drives' effort."""

    def position(self, opening: ArrayLike) -> Array:
        """The joint's position for an opening from 0, closed, to 1."""
        return self.closed + (self.open - self.closed) * np.asarray(opening, float)

    def opening(self, position: ArrayLike) -> Array:
        """The inverse of `position`."""
        return (np.asarray(position, float) - self.closed) / (self.open - self.closed)


@dataclass(frozen=True, eq=False)
class Robot:
    """A chain of hinges from a fixed base to a hand.

    Its joints are ordered: the arm's, the gripper's driven one, then those geared to that. A row
    of joint targets holds the arm's angles and the driven joint's position.
    """

    name: str
    links: tuple[Body, ...]
    """Parents first, with the base at the origin."""
    hand: str
    """The link that the tool frame is fixed to."""
    tool: Floats
    """Between the fingertips, in the hand's frame: +z approaches, and the jaws close along y."""
    gripper: Gripper
    home: Floats
    """The joint targets that it starts from."""
    acceleration: Floats
    """The most that each arm joint accepts, in rad/s². At 120 Hz it also bounds jerk."""
    tool_speed: Floats
    """The fastest that the tool frame may move and turn, in m/s and rad/s."""
    cameras: tuple[Camera, ...]
    ignored_pairs: tuple[tuple[str, str], ...]
    """Links that adjoin or cannot meet."""
    posture_weights: Floats
    """How strongly a redundant arm draws each joint toward zero."""
    ik_seeds: tuple[Floats, ...]
    """Arm angles from which to search for a pose that no straight path from the start leads to."""
    package: str
    """The folder of a USD export that holds its meshes."""
    notices: dict[str, bytes] = field(default_factory=dict)
    """The meshes' licence and credit, by file name. They go wherever the meshes go."""

    @property
    def base(self) -> str:
        return self.links[0].name

    @property
    def dof(self) -> int:
        """The number of arm joints."""
        return len(self.home) - 1

    @cached_property
    def jaw_links(self) -> frozenset[str]:
        return frozenset(link for jaw in self.gripper.jaws for link in jaw)

    @cached_property
    def usual_grip(self) -> float:
        """The newtons with which each jaw presses when its drives give all their effort."""
        gripper, fingers = self.gripper, self.joints[self.dof :]
        effort = sum(joint.drive.effort * abs(joint.gearing) for joint in fingers if joint.drive)
        return effort * abs(gripper.open - gripper.closed) / gripper.span

    @property
    def most_grip(self) -> float:
        return round(self.usual_grip * self.gripper.strength, 1)

    def gripping(self, newtons: float) -> tuple[Body, ...]:
        """The links, with the gripper set to a force. It is stiffer, to reach it on thin things."""
        links, fingers = list(self.links), self.joints[self.dof :]
        for number, link in enumerate(links):
            if link.joint and link.joint in fingers and (drive := link.joint.drive):
                effort = drive.effort * newtons / self.usual_grip
                firm = Drive(_FIRMER * drive.stiffness, 2 * drive.damping, effort, drive.speed)
                links[number] = replace(link, joint=replace(link.joint, drive=firm))
        return tuple(links)

    @cached_property
    def shoulder(self) -> Array:
        """Where the second joint is in the base frame, with the first at zero."""
        return poses.compose(*self._frames[:2])[:3]

    @cached_property
    def reach(self) -> float:
        """Metres from the shoulder to the tool frame, if every link between lay in one line."""
        return float(np.linalg.norm(self._frames[2:, :3], axis=1).sum())

    @cached_property
    def joints(self) -> tuple[Joint, ...]:
        return tuple(link.joint for link in self.links if link.joint)

    @cached_property
    def limits(self) -> Array:
        """Lowest position, highest position and highest speed of each joint: (3, joints)."""
        speeds = (joint.drive.speed if joint.drive else np.inf for joint in self.joints)
        return np.array([*np.transpose([joint.limits for joint in self.joints]), list(speeds)])

    @cached_property
    def top_speeds(self) -> Array:
        """The fastest that each target may change, per second: (dof + 1,)."""
        return np.append(self.limits[2, : self.dof], self.gripper.speed)

    @cached_property
    def _ratios(self) -> Array:
        """Each joint's position as a multiple of its target."""
        return np.array([joint.gearing for joint in self.joints])

    @cached_property
    def _averaging(self) -> Array:
        gearing = np.eye(self.dof + 1)[self._columns] * self._ratios[:, None]
        return gearing / (gearing**2).sum(0)

    @cached_property
    def _columns(self) -> Array:
        return np.arange(len(self.joints)).clip(max=self.dof)

    def joint_positions(self, targets: ArrayLike) -> Array:
        """Where targets (..., dof + 1) put every joint, the geared ones included."""
        return np.asarray(targets, float)[..., self._columns] * self._ratios

    def as_targets(self, joints: Array) -> Array:
        """Joint positions (..., J) in the columns of targets; the gripper's are averaged."""
        return joints[..., : len(self.joints)] @ self._averaging

    @cached_property
    def _frames(self) -> Array:
        """Each arm joint's frame in the one before, then the tool's: (dof + 1, 7)."""
        by_name = {link.name: link for link in self.links}
        path = [by_name[self.hand]]
        while path[0].parent:
            path.insert(0, by_name[path[0].parent])
        frames, pose = [], np.array(IDENTITY)
        for link in path[1:]:
            pose = poses.compose(pose, link.pose)
            if link.joint:
                onto_axis = poses.pose(quaternion=poses.turn_between(poses.Z, link.joint.axis))
                frames.append(poses.compose(pose, onto_axis))
                pose = poses.invert(onto_axis)
        return np.array([*frames, poses.compose(pose, self.tool)])

    @cached_property
    def chain(self) -> Array:
        """Each arm joint's frame in the one before, then the tool's: (dof + 1, 3, 4).

        Every joint turns about the z axis of its frame.
        """
        return poses.affine(self._frames)

    def tool_pose(self, angles: Floats) -> Floats:
        """The tool frame in the base's, for arm angles or a row of targets."""
        return _tool_pose(self, angles[: self.dof])

    def tool_in(self, body_poses: dict[str, Array]) -> Array:
        """The tool frame in the world, given `World.body_poses`."""
        return poses.compose(body_poses[self.hand], self.tool)

    def tool_travel(self, arm: Array) -> Array:
        """Metres moved and radians turned between rows of arm angles (N, dof): (2, N - 1)."""
        angles = np.array(arm.T, float)
        # As (column, row, step), so that each link is one matrix product.
        frame = np.repeat(self.chain[0].T[..., None], len(arm), -1)
        for cos, sin, link in zip(np.cos(angles), np.sin(angles), self.chain[1:], strict=True):
            frame[0], frame[1] = cos * frame[0] + sin * frame[1], cos * frame[1] - sin * frame[0]
            origin, frame = frame[3], (link.T @ frame[:3].reshape(3, -1)).reshape(frame.shape)
            frame[3] += origin
        squares = (np.diff(frame) ** 2).sum(1)
        half_turn = np.arcsin(np.sqrt(np.minimum(squares[:3].sum(0) / 8, 1)))
        return np.array([np.sqrt(squares[3]), 2 * half_turn])


@lru_cache(maxsize=64)
def _tool_pose(robot: Robot, arm: Floats) -> Floats:
    turns = poses.pose(quaternion=poses.about(poses.Z, [*arm, 0]))
    pose = np.array(IDENTITY)
    for frame in poses.compose(robot._frames, turns):
        pose = poses.compose(pose, frame)
    return poses.as_tuple(pose)
