"""The records that pass along the pipeline and into a run folder."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array

RATE = 120
"""Physics and control steps per second, as in ARNOLD."""
SETTLE_STEPS = 12
"""Every plan begins with this many idle steps, in which the scene must stay at rest."""
_STILL = 1e-4  # metres, or a share of a quaternion's length
_BLOWN_UP = 1e3  # a pose beyond this comes from an unstable simulation

Floats = tuple[float, ...]
Source = Literal["generated", "augmented", "scripted", "imported"]
Speed = Literal["slow", "usual", "fast"]


@dataclass(frozen=True)
class Manner:
    """How an instruction wants the task done."""

    speed: Speed = "usual"
    hold: float | None = None
    """Seconds for which the goal must hold at the end, if the instruction says."""


@dataclass(frozen=True)
class Goal:
    """What an instruction asks for. Amounts are in the task's unit; None leaves a choice open."""

    task: str
    value: float | None = None
    initial: float | None = None
    part: str | None = None
    traits: tuple[str, ...] = field(default=(), compare=False)
    """Adjectives on the handled object."""
    manner: Manner = Manner()
    receiver_traits: tuple[str, ...] = field(default=(), compare=False)
    """Adjectives on the second object: the cup that is poured into."""


@dataclass(frozen=True)
class Placement:
    """A library object, stretched to `size` and standing upright at `pose`."""

    asset: str
    size: Floats
    pose: Floats


@dataclass(frozen=True)
class Scene:
    """Everything before the robot moves. The robot handles `part` of the first object."""

    task: str
    objects: tuple[Placement, ...]
    part: str
    initial: float
    goal: float
    base: Floats
    """Pose of the robot's base."""
    start: Floats
    """Seven arm angles, then the travel of each finger in metres."""
    room: str | None
    """None is a bare floor: no room has been found for the scene."""
    fill: float = 0.0
    """How high water stands in the first object, as a share of its cavity's depth."""
    manner: Manner = Manner()

    def carried(self, motion: Array) -> Self:
        """The scene with robot and objects moved together, as if fixed to the pose `motion`."""

        def move(pose: Floats) -> Floats:
            return poses.as_tuple(poses.compose(motion, pose))

        objects = tuple(replace(item, pose=move(item.pose)) for item in self.objects)
        return replace(self, objects=objects, base=move(self.base))

    def to_json(self) -> dict[str, Any]:
        """The usual manner is left out, since an episode's digest hashes this."""
        data = vars(self) | {"objects": [vars(placement) for placement in self.objects]}
        del data["manner"]
        return data if self.manner == Manner() else data | {"manner": vars(self.manner)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        objects = tuple(
            Placement(item["asset"], tuple(item["size"]), tuple(item["pose"]))
            for item in data["objects"]
        )
        base, start = tuple(data["base"]), tuple(data["start"])
        manner = Manner(**data.get("manner", {}))
        return cls(**{**data, "objects": objects, "base": base, "start": start, "manner": manner})


class Reason(StrEnum):
    """Why an attempt was rejected. The values are stored, so they never change."""

    NO_ROOM = "no_room_fits"
    NOT_AS_DESCRIBED = "object_not_as_described"
    UNREACHABLE = "unreachable"
    DUPLICATE = "duplicate"
    BAD_TARGETS = "bad_joint_targets"
    UNSTABLE = "unstable_simulation"
    OVERLAP = "overlap_at_start"
    NOT_AT_REST = "not_at_rest"
    STARTS_AT_GOAL = "starts_near_goal"
    JOINT_LIMITS = "joint_limits_exceeded"
    SELF_COLLISION = "self_collision"
    ARM_COLLISION = "arm_collision"
    WRONG_PART = "touched_wrong_part"
    DISTURBED = "moved_something_else"
    GOAL_MISSED = "goal_missed"
    NOT_HELD = "goal_not_held"
    NOT_GRIPPED = "moved_without_grip"
    NOT_SLOW = "not_slow"
    OUTSIDE_WORKSPACE = "label_outside_workspace"
    NOT_SIMULATED = "not_simulated"
    """An imported episode: it is neither verified nor an attempt of ours."""


@dataclass(frozen=True)
class Verdict:
    """`reason` is None for a pass. `engine` and `reached` are None if nothing was simulated."""

    reason: Reason | None
    engine: str | None = None
    reached: float | None = None

    @property
    def verified(self) -> bool:
        return self.reason is None


@dataclass(frozen=True, eq=False)
class Plan:
    """Joint targets at `RATE`: seven arm angles and the fingers' travel, float32 (T, 8)."""

    targets: Array
    arrivals: Array
    """For each of the K actions, the step at which it is complete, gripper included."""


class Contacts(NamedTuple):
    """Whether each kind of contact was present at each step: bool (T,) each."""

    grip: Array
    """A finger on the target part."""
    finger: Array
    """A finger on anything else but the robot."""
    arm: Array
    """Another link on anything but the robot; the base on the floor does not count."""
    self_collision: Array


@dataclass(frozen=True, eq=False)
class Water:
    """A particle liquid over a recording."""

    shares: Array
    """Percent of the particles inside each of the scene's objects: float32 (T, objects)."""
    steps: Array
    """The steps at which `particles` were kept, rising, with the first and the last: (N,)."""
    particles: Array
    """World positions: float32 (N, P, 3)."""
    radius: float
    """Half the distance between particles at rest."""
    cups: Array
    """The objects' poses, (T, objects, 7). A run folder has them in `Recording.poses`."""

    def at(self, step: int) -> Array:
        """World positions, (P, 3): the nearest kept ones, with each cup's moved along with it.

        Blending two kept frames would take poured particles through the cup's wall.
        """
        step %= len(self.shares)
        frame = np.abs(self.steps - step).argmin()
        kept, points = self.steps[frame], self.particles[frame].copy()
        for cup, share in enumerate(self.shares[kept].tolist()):
            count, ends = round(share * len(points) / 100), self.cups[[kept, step], cup]
            if count and np.abs(ends).max() < _BLOWN_UP and np.ptp(ends, axis=0).max() > _STILL:
                then, now = poses.matrix(ends[:, 3:])
                local = (self.particles[frame] - ends[0, :3]) @ then
                held = self._held(local, count)
                points[held] = local[held] @ now.T + ends[1, :3]
        return points

    def _held(self, local: Array, count: int) -> Array:
        """Which particles, given in a cup's frame, are the `count` in it or just leaving it.

        A recording lacks the cup's shape, so they are those nearest to the wet part of its axis.
        """
        across, z = local[:, 0] ** 2 + local[:, 1] ** 2, local[:, 2]
        top = np.sqrt(np.sort(across + z**2)[count - 1])
        distances = np.sqrt(across + (z - z.clip(0, top)) ** 2)
        return distances <= np.sort(distances)[count - 1] + 2 * self.radius


@dataclass(frozen=True, eq=False)
class Recording:
    """What an engine saw after each step of a plan. Columns follow the order of the world."""

    engine: str
    plan: Plan
    times: Array
    """Simulated seconds, (T,)."""
    joints: Array
    """Position of each of `World.jointed`, the robot's nine first: float32 (T, J)."""
    poses: Array
    """Pose of each of `World.free`: float32 (T, F, 7)."""
    contacts: Contacts
    overlap: float
    """The deepest penetration before the first step, in metres."""
    water: Water | None = None


@dataclass(frozen=True)
class Origin:
    """Where an imported episode comes from, and what its file does and does not tell."""

    file: str
    keyframes: str
    """A hash of what the file shows, by which a copy of it is known."""
    reached: float
    """The final state, by the file's own account."""
    unknown: tuple[str, ...]
    """Slots of `tasks.features.scene_slots` for which the scene holds only placeholders."""


@dataclass(frozen=True, eq=False)
class Episode:
    """One attempt, verified or not. Its recording is stored apart, being a hundred times larger."""

    index: int
    source: Source
    instruction: str
    scene: Scene
    actions: Array
    """K residual steps (`core.actions`); K is 0 if the scene itself was rejected."""
    verdict: Verdict
    origin: Origin | None = None

    @property
    def id(self) -> str:
        return f"{self.scene.task}_{self.index:06d}"

    @property
    def digest(self) -> str:
        content = json.dumps([self.scene.to_json(), self.actions.tolist()], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def overview(self) -> dict[str, Any]:
        """A line of `inspect --episodes`."""
        return {
            "id": self.id,
            "task": self.scene.task,
            "instruction": self.instruction,
            "goal": self.scene.goal,
            "reached": self.verdict.reached,
            "verified": self.verdict.verified,
            "reason": self.verdict.reason,
            "source": self.source,
            "digest": self.digest,
        } | self._origin_json()

    def _origin_json(self) -> dict[str, Any]:
        return {"origin": vars(self.origin)} if self.origin else {}

    def to_json(self) -> dict[str, Any]:
        own = {name: value for name, value in vars(self).items() if name != "origin"}
        return own | {
            "scene": self.scene.to_json(),
            "actions": self.actions.tolist(),
            "verdict": vars(self.verdict),
            **self._origin_json(),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        reason, origin = data["verdict"]["reason"], data.get("origin")
        return cls(
            data["index"],
            data["source"],
            data["instruction"],
            Scene.from_json(data["scene"]),
            np.array(data["actions"], float).reshape(-1, 8),
            Verdict(**data["verdict"] | {"reason": reason and Reason(reason)}),
            origin and Origin(**origin | {"unknown": tuple(origin["unknown"])}),
        )


Attempt = tuple[Episode, Recording | None]
"""The recording is None if the attempt was rejected before physics."""
