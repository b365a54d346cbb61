"""Set a thing down and let go of it: somewhere, or the right way up."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE, Recording
from dynscene_ext.core.records import BORNE, Scene, Step
from dynscene_ext.tasks.skill import Skill
from dynscene_ext.world import naming, relations
from dynscene_ext.world.world import World

UPRIGHT = 15
"""The most degrees by which a thing that stands may lean."""
_GLANCE, _STILL = RATE // 6, 0.002
"""A thing is still if, over that many steps, none of it has moved this many metres."""
_SETTLES_AGAINST = 0.02


class SetDown(Skill):
    """At the end the target lies still, untouched by the robot, on its `bearer` alone."""

    hold, lets_go = 1, True

    def bearer(self, world: World) -> str:
        """The key of the thing that it is set down on."""
        step = world.step
        return step.destination if step.relation in BORNE and step.destination else world.support

    def may_touch(self, world: World) -> set[str]:
        return {world.things[self.bearer(world)].bodies[0].name}

    def may_move(self, world: World) -> dict[str, float]:
        return dict.fromkeys(self.may_touch(world), _SETTLES_AGAINST)

    def is_set_down(self, world: World, recording: Recording) -> Array:
        target, bearer = [world.target.name], self.may_touch(world)
        on_bearer = recording.touching(target, bearer)
        on_other = recording.touching(target, set(recording.contacts.bodies) - bearer)
        # An engine reports no contacts for a body that sleeps, so the last ones stand.
        latest = np.maximum.accumulate(np.arange(len(on_other)) * (on_bearer | on_other))
        track = _track(world, recording, world.step.target)
        change = track - track[(np.arange(len(track)) - _GLANCE).clip(0)]
        # A quaternion changes by half the angle, which moves the far end by half the length.
        moved, turned = (np.linalg.norm(part, axis=1) for part in np.split(change, [3], 1))
        is_still = moved + turned * max(world.handled.size) < _STILL
        return (on_bearer & ~on_other)[latest] & is_still


class Place(SetDown):
    """The state is how far the target is from being in the step's relation, in centimetres."""

    name, unit, tolerance = "place", "cm", 1

    def state(self, world: World, recording: Recording) -> Array:
        return 100 * self._shortfall(world, recording).clip(0)

    def steady(self, world: World, recording: Recording) -> Array:
        leans = lean(_track(world, recording, world.step.target))
        must_stand = world.handled.hollow or (world.handled.stands and leans[0] < UPRIGHT)
        is_there = self.is_set_down(world, recording) & (self._shortfall(world, recording) <= 0)
        return is_there & (leans < UPRIGHT) if must_stand else is_there

    def may_fall(self, world: World) -> bool:
        return world.step.relation == "in"

    def start_margin(self, world: World) -> float:
        """From a plate to the table is only as far as the plate is thick."""
        return 0.1 if world.step.destination == world.support else super().start_margin(world)

    def _shortfall(self, world: World, recording: Recording) -> Array:
        step = world.step
        assert step.relation and step.destination
        own, other = (_track(world, recording, key) for key in (step.target, step.destination))
        # Most steps move nothing, and repeat the one before.
        is_new = np.append(True, np.diff(np.hstack([own, other]), axis=0).any(1))
        own, other = (poses.relative(world.scene.base, track[is_new]) for track in (own, other))
        thing = relations.extent(world.handled, own)
        bearer = world.things[step.destination]
        bounds = relations.bounds_for(step.relation, bearer, other)
        short = relations.shortfall(step.relation, thing, bounds)
        if step.destination == world.support:
            short = np.maximum(short, thing.low - bounds.high - 0.001)
        if step.relation == "on":
            short = np.maximum(short, naming.sinking(world.handled, thing, bearer, bounds))
        if step.relation == "in" and not bearer.hollow:
            short = short.clip(bearer.size[2])
        return short[is_new.cumsum() - 1]


class StandUp(SetDown):
    """The state is the angle of the target's own axis from upright, in degrees."""

    name, unit, tolerance = "reorient", "degrees", UPRIGHT

    def initial(self, scene: Scene, step: Step) -> float:
        return float(lean(np.array(scene.thing(step.target).pose)).round())

    def state(self, world: World, recording: Recording) -> Array:
        return lean(_track(world, recording, world.step.target))

    def steady(self, world: World, recording: Recording) -> Array:
        return self.is_set_down(world, recording)


def lean(pose: Array) -> Array:
    """Degrees between a body's z axis and the world's, for poses (..., 7)."""
    w, x, y, z = np.moveaxis(pose[..., 3:], -1, 0)
    return np.degrees(2 * np.arctan2(np.hypot(x, y), np.hypot(w, z)))


def _track(world: World, recording: Recording, key: str) -> Array:
    """The poses of a thing's first body: (T, 7)."""
    body = world.things[key].bodies[0]
    if body.free:
        return recording.poses[:, world.free.index(body)].astype(float)
    return np.tile(body.pose, (len(recording.times), 1))
