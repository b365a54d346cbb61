"""The success rule, written once over a recording from any engine, whole or stepped."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE, SETTLE_STEPS, Recording
from dynscene_ext.core.records import Manner, Reason, Verdict
from dynscene_ext.tasks import limits, skill_of
from dynscene_ext.tasks.grip import moved_by_itself
from dynscene_ext.world import clearance
from dynscene_ext.world.world import World

MAX_OVERLAP = 0.001
MAX_SETTLING = 0.001
MAX_DISTURBANCE = 0.005


class _Part(NamedTuple):
    """The part of a recording that one step of the episode takes."""

    world: World
    """Seen from that step."""
    span: slice
    state: Array
    """Over the whole recording."""
    is_undone: bool
    """Whether a later step handles the same body."""

    @property
    def settling(self) -> slice:
        return slice(self.span.start, self.span.start + SETTLE_STEPS)


def hold_steps(world: World, manner: Manner | None = None) -> int:
    """The goal must hold for this long, up to the end of its step; by default in its own manner."""
    return int(((manner or world.step.manner).hold or skill_of(world).hold) * RATE) + 1


def judge(world: World, recording: Recording, arnold_only: bool = False) -> Verdict:
    """The first check that the recording fails, if any, and the state that its last step ended in.

    `recording.plan` must have a span for each of `world.steps`. `arnold_only` leaves out what
    ARNOLD's evaluator does not look at: stray contacts, the grip, the robot's speeds and
    accelerations, and the instruction's manner.
    """
    robot, plan = world.robot, recording.plan
    if not (
        limits.targets_in_range(robot, plan)
        if arnold_only
        else limits.targets_are_valid(robot, plan, world.scene.start)
        and (world.scene.grip or 0) <= robot.most_grip
    ):
        return Verdict(Reason.BAD_TARGETS, recording.engine)
    if not is_sane(recording):
        return Verdict(Reason.UNSTABLE, recording.engine)
    parts = list(_parts(world, recording))
    if arnold_only:
        faults = (fault for part in parts for fault in _goal_faults(part, recording, Manner()))
    else:
        faults = (fault for part in parts for fault in _faults(part, recording))
    return Verdict(next(faults, None), recording.engine, float(parts[-1].state[-1]))


def at_goal(world: World, recording: Recording) -> Array:
    """Whether the current step's condition holds after each physics step: bool (T,)."""
    skill = skill_of(world)
    near = np.abs(skill.state(world, recording) - world.step.goal) < skill.tolerance
    return near & skill.steady(world, recording)


def is_sane(recording: Recording) -> bool:
    """An engine that blows up may restart or repeat its last state; both break the clock."""
    expected = np.arange(1, len(recording.plan.targets) + 1) / RATE
    return bool(
        recording.times.shape == expected.shape
        and np.abs(recording.times - expected).max() < 0.1 / RATE
        and np.isfinite(recording.joints).all()
        and np.isfinite(recording.poses).all()
    )


def _parts(world: World, recording: Recording) -> Iterator[_Part]:
    views = [world.at(number) for number in range(len(world.steps))]
    for number, (view, span) in enumerate(zip(views, recording.plan.spans, strict=True)):
        is_undone = any(later.target.name == view.target.name for later in views[number + 1 :])
        yield _Part(view, span, skill_of(view).state(view, recording), is_undone)


def _faults(part: _Part, recording: Recording) -> Iterator[Reason]:
    shifts = _shifts(part, recording)
    yield from _start_faults(part, recording, shifts)
    yield from _contact_faults(part, recording, shifts)
    yield from _goal_faults(part, recording, part.world.step.manner)
    yield from _motion_faults(part, recording)


def _start_faults(part: _Part, recording: Recording, shifts: dict[str, Array]) -> Iterator[Reason]:
    world = part.world
    if max(recording.overlap, clearance.fixed_overlap(world)) > MAX_OVERLAP:
        yield Reason.OVERLAP
    if any(moved[:SETTLE_STEPS].max() > MAX_SETTLING for moved in shifts.values()):
        yield Reason.NOT_AT_REST
    head_start = abs(part.state[part.settling][-1] - world.step.goal)
    if head_start < skill_of(world).start_margin(world) - 1e-3:
        yield Reason.STARTS_AT_GOAL


def _contact_faults(
    part: _Part, recording: Recording, shifts: dict[str, Array]
) -> Iterator[Reason]:
    world, contacts = part.world, recording.contacts
    links, jaws = {link.name for link in world.links}, world.robot.jaw_links
    target = world.target.name
    by_arm, by_jaws = (contacts.touched_by(some, part.span) for some in (links - jaws, jaws))
    if links & (by_arm | by_jaws):
        yield Reason.SELF_COLLISION
    if by_arm:
        yield Reason.ARM_COLLISION
    if by_jaws - {target}:
        yield Reason.WRONG_PART
    most = skill_of(world).may_move(world) | {target: np.inf}
    if any(moved.max() > most.get(name, MAX_DISTURBANCE) for name, moved in shifts.items()):
        yield Reason.DISTURBED
    supports = contacts.touched_by([target], part.settling)
    if (
        contacts.touched_by([target], part.span)
        - jaws
        - supports
        - skill_of(world).may_touch(world)
    ):
        yield Reason.TARGET_COLLISION


def _goal_faults(part: _Part, recording: Recording, manner: Manner) -> Iterator[Reason]:
    world, steps = part.world, hold_steps(part.world, manner)
    ends = [part.span.stop - 1] if part.is_undone else [part.span.stop - 1, -1]
    if not (np.abs(part.state[ends] - world.step.goal) < skill_of(world).tolerance).all():
        yield Reason.GOAL_MISSED
    holds = at_goal(world, recording)
    if holds[part.span][-steps:].sum() < steps or not holds[ends].all():
        yield Reason.NOT_HELD


def _motion_faults(part: _Part, recording: Recording) -> Iterator[Reason]:
    world, targets = part.world, recording.plan.targets[part.span]
    if moved_by_itself(world, recording, part.span, skill_of(world).may_fall(world)):
        yield Reason.NOT_GRIPPED
    if not limits.joints_in_limits(world.robot, recording):
        yield Reason.JOINT_LIMITS
    is_slow = world.step.manner.speed == "slow"
    if is_slow and not limits.tool_keeps_under(world.robot, targets, limits.SLOW):
        yield Reason.NOT_SLOW


def _shifts(part: _Part, recording: Recording) -> dict[str, Array]:
    """For each body but the robot's, the farthest that a corner is from where the step found it."""
    world, span, result = part.world, part.span, {}
    joints, free = world.start, world.free_start
    if span.start:
        joints, free = recording.joints[span.start - 1], recording.poses[span.start - 1]
    for index in range(len(world.robot.joints), len(world.jointed)):
        body = world.jointed[index]
        result[body.name] = np.abs(recording.joints[span, index] - joints[index]) * body.lever
    for index, body in enumerate(world.free):
        track = recording.poses[span, index]
        track = track[: _last_change(track) + 1]
        result[body.name] = poses.farthest_shift(body.corners, track, free[index])
    return result


def _last_change(track: Array) -> int:
    """Most things soon sleep, and the rest of their track only repeats."""
    return int(np.flatnonzero(np.diff(track, axis=0)).max(initial=-1)) // track.shape[1] + 1
