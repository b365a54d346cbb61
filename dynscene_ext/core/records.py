"""The records that pass along the pipeline and into a run folder."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal, Self

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording

PANDA = "panda"
"""The name of ARNOLD's robot, which is the default."""


Floats = tuple[float, ...]
Provenance = Literal["generated", "augmented", "scripted", "imported"]
Speed = Literal["slow", "usual", "fast"]


@dataclass(frozen=True)
class Manner:
    """How an instruction wants the task done."""

    speed: Speed = "usual"
    hold: float | None = None
    """Seconds for which the goal must hold at the end, if the instruction says."""


RELATIONS = ("on", "in", "beside", "left", "right", "front", "behind")
"""Where one thing is from another, seen from the robot's base."""
BORNE = RELATIONS[:2]
"""Those in which the other thing bears it."""
SIZES = ("tall", "short", "wide", "narrow", "long", "large", "small")
PLACES = ("left", "right", "front", "back", "middle")
"""With `SIZES`, the adjectives that pick one thing out of several alike."""


@dataclass(frozen=True)
class Name:
    """A noun phrase: "the taller red soup can next to the plate"."""

    noun: str
    """In lower case, with every word that is not one of `traits`: "soup can"."""
    traits: tuple[str, ...] = ()
    """Looks such as "red", and words of `SIZES` and `PLACES`; "taller" and "tallest" are "tall"."""
    relation: str | None = None
    anchor: "Name | None" = None
    """Where it starts: in `relation` to this thing."""


@dataclass(frozen=True)
class Request:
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
    target: str | None = field(default=None, compare=False, repr=False)
    """The text's own noun phrase for the handled object."""
    destination: str | None = field(default=None, compare=False, repr=False)
    """Likewise for the second object, if the text has one."""
    names: tuple[Name, ...] = ()
    """For a task on a table: the target, then any destination."""
    relation: str | None = None
    """For a task on a table: where the target, or its water, goes from the destination."""


@dataclass(frozen=True)
class Thing:
    """A library asset, stretched to `size`, at `pose`."""

    key: str
    """Its name in the scene, by which steps refer to it."""
    asset: str
    size: Floats
    pose: Floats
    lying: bool = False
    """Laid on its side, with its middle over `pose` and its top toward +x."""
    opened: tuple[tuple[str, float], ...] = ()
    """The parts that are not shut, each with how far it is open in percent."""
    fill: float = 0.0
    """How high water stands in it, as a share of its cavity's depth."""

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        opened = tuple((part, percent) for part, percent in data["opened"])
        size, pose = tuple(data["size"]), tuple(data["pose"])
        return cls(data["key"], data["asset"], size, pose, data["lying"], opened, data["fill"])


@dataclass(frozen=True)
class Scene:
    """Everything before the robot moves. It knows no task."""

    robot: str
    """The name of a library robot."""
    things: tuple[Thing, ...]
    base: Floats
    """Pose of the robot's base."""
    start: Floats
    """The arm's angles, then the position of the gripper's joint."""
    room: str | None = None
    """None is a bare floor: no room has been found for the scene."""
    grip: float | None = None
    """The newtons with which each jaw is set to grasp. None is the robot's own servo."""

    def thing(self, key: str) -> Thing:
        return {thing.key: thing for thing in self.things}[key]

    def with_thing(self, key: str, **changes: Any) -> Self:
        """The scene with other values in some fields of one thing."""
        things = (replace(one, **changes) if one.key == key else one for one in self.things)
        return replace(self, things=tuple(things))

    def carried(self, motion: Array) -> Self:
        """The scene with robot and things moved together, as if fixed to the pose `motion`."""

        def move(pose: Floats) -> Floats:
            return poses.as_tuple(poses.compose(motion, pose))

        things = tuple(replace(thing, pose=move(thing.pose)) for thing in self.things)
        return replace(self, things=things, base=move(self.base))

    def to_json(self) -> dict[str, Any]:
        data = vars(self) | {"things": [vars(thing) for thing in self.things]}
        return {name: item for name, item in data.items() if (name, item) != ("grip", None)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        things = tuple(map(Thing.from_json, data["things"]))
        base, start = tuple(data["base"]), tuple(data["start"])
        return cls(data["robot"], things, base, start, data["room"], data.get("grip"))


@dataclass(frozen=True)
class Step:
    """One use of a skill. `target` and `destination` are keys of the scene's things."""

    task: str
    skill: str
    target: str
    part: str
    """What the robot takes hold of."""
    goal: float
    """In the skill's unit."""
    relation: str | None = None
    destination: str | None = None
    manner: Manner = Manner()

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"manner": vars(self.manner)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        fields: dict[str, Any] = data | {"manner": Manner(**data["manner"])}
        return cls(**fields)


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
    TARGET_COLLISION = "target_collision"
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
    source: Provenance
    instruction: str
    scene: Scene
    steps: tuple[Step, ...]
    actions: Array
    """The residual actions (`core.actions`) of each step in turn; none for a rejected scene."""
    verdict: Verdict
    origin: Origin | None = None
    former: dict[str, str] = field(default_factory=dict)
    """By a hash of today's form, the one that it had in the format in which it was stored."""

    @property
    def step(self) -> Step:
        """The last, whose state the verdict reports."""
        return self.steps[-1]

    @property
    def task(self) -> str:
        return self.step.task

    @property
    def id(self) -> str:
        return f"{self.task}_{self.index:06d}"

    @property
    def digest(self) -> str:
        """Of the scene, the steps and the actions."""
        steps = [step.to_json() for step in self.steps]
        own = short_hash([self.scene.to_json(), steps, self.actions.tolist()])
        return self.former.get(own, own)

    @property
    def fingerprint(self) -> str:
        """Tells episodes apart across runs, also those that differ only in their words."""
        own = short_hash(self.to_json() | {"former": None})
        return self.former.get(own, own)

    def overview(self) -> dict[str, Any]:
        """A line of `inspect --episodes`, less the things."""
        named = ("skill", "target", "relation", "destination", "goal")
        return {
            "id": self.id,
            "task": self.task,
            "instruction": self.instruction,
            "goal": self.step.goal,
            "reached": self.verdict.reached,
            "verified": self.verdict.verified,
            "reason": self.verdict.reason,
            "source": self.source,
            "digest": self.digest,
            "robot": self.scene.robot,
            "steps": [{name: getattr(step, name) for name in named} for step in self.steps],
        } | ({"origin": vars(self.origin)} if self.origin else {})

    def to_json(self) -> dict[str, Any]:
        data = vars(self) | {
            "scene": self.scene.to_json(),
            "steps": [step.to_json() for step in self.steps],
            "actions": self.actions.tolist(),
            "verdict": vars(self.verdict),
            "origin": self.origin and vars(self.origin),
        }
        return {name: item for name, item in data.items() if item not in (None, {})}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        reason, origin = data["verdict"]["reason"], data.get("origin")
        first, *later = map(Step.from_json, data["steps"])
        return cls(
            data["index"],
            data["source"],
            data["instruction"],
            Scene.from_json(data["scene"]),
            (first, *later),
            np.array(data["actions"], float).reshape(-1, 8),
            Verdict(**data["verdict"] | {"reason": reason and Reason(reason)}),
            origin and Origin(**origin | {"unknown": tuple(origin["unknown"])}),
            data.get("former", {}),
        )


def short_hash(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


Attempt = tuple[Episode, Recording | None]
"""The recording is None if the attempt was rejected before physics."""
