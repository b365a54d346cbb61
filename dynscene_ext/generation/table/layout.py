"""Refines drawn places into a scene: things rest on the table, apart, and as their names say."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.core.recording import RATE
from dynscene_ext.core.records import BORNE, Reason, Request, Scene, Step, Thing
from dynscene_ext.generation.table import fitting
from dynscene_ext.generation.table.cast import Cast, Role
from dynscene_ext.generation.table.choices import bearing
from dynscene_ext.generation.table.furnishing import Bench, furnished
from dynscene_ext.sim.mujoco_engine import MujocoSimulation
from dynscene_ext.tasks import get_task
from dynscene_ext.tasks.table import POUR_INTO, STAND_OBJECT
from dynscene_ext.world import household, naming, relations
from dynscene_ext.world.assets import WHOLE, Asset
from dynscene_ext.world.library import Library
from dynscene_ext.world.naming import Placed
from dynscene_ext.world.procedural.pieces import Rng
from dynscene_ext.world.procedural.rooms import bare_floor
from dynscene_ext.world.relations import Extent
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.robots import size_of
from dynscene_ext.world.world import World, build_world

GAP = 0.02
"""The least between any two things."""
_WORKING_GAP, _GAP_PER_HEIGHT, _WIDEST_GAP = 0.03, 0.3, 0.09
"""Round where the hand works the gap is wider, the more so the taller the neighbour is."""
_TURNING_ROOM = 0.24
_NEAREST, _FARTHEST = 0.3, 0.76
"""From a Panda's base, where the hand works."""
_LAYOUTS, _CANDIDATES = 40, 128
_STRAYING = 20
"""Each further layout strays more from the drawn places; from this one on, wholly."""
_LET_DOWN = 0.002
_SPREAD = np.linspace(0, 1, _CANDIDATES)[:, None]
_SETTLING, _MOST_SETTLING, _SETTLED = RATE // 10, 2 * RATE, 3e-4


def lay_out(
    asked: Request,
    cast: Cast,
    slots: Mapping[str, Array],
    robot: Robot,
    library: Library,
    rooms: list[str],
    rng: Rng,
) -> tuple[World, Reason | None]:
    """`slots` are the scene model's. The world is there also if it comes with a fault."""
    bench, keys = Bench.of(robot, slots["mount"], rng), _keys(cast)
    fill = round(rng.uniform(*get_task(asked.task).fill_range), 3)
    for number in range(_LAYOUTS):
        layout = _Layout(asked, cast, robot, bench, rng)
        fault = None if layout.arrange(slots, min(number / _STRAYING, 1)) else Reason.NO_ROOM
        things = {keys[role]: Placed(role.asset, layout.poses[role]) for role in cast.roles}
        fault = fault or _misnamed(cast, keys, things | {keys[None]: bench.placed(cast.support)})
        if fault and number < _LAYOUTS - 1:
            continue
        first, *others = (
            Thing(key, asset.name, asset.size, poses.as_tuple(pose))
            for key, (asset, pose) in things.items()
        )
        every = replace(first, fill=fill), *others, *bench.things(keys[None], cast.support, library)
        grip = fitting.grip_for(cast.roles[0].asset, robot)
        scene = Scene(robot.name, every, IDENTITY, robot.home, grip=grip)
        scene = furnished(scene, bench, cast.support, rooms, library, rng)
        world = build_world(scene, library, (_step(asked, cast, keys),))
        if not fault and any(map(_may_settle, cast.roles)):
            world = _settled(world)
            fault = _misnamed(cast, keys, naming.placed_things(world))
        if not fault:
            break
    return world, fault or (None if scene.room else Reason.NO_ROOM)


def _step(asked: Request, cast: Cast, keys: dict[Role | None, str]) -> Step:
    task, target = get_task(asked.task), keys[cast.roles[0]]
    destination = keys[cast.destination] if asked.relation else None
    where = asked.relation, destination, asked.manner
    return Step(task.name, task.skill.name, target, WHOLE, asked.value or 0.0, *where)


class _Layout:
    """One try. Poses are in the base frame."""

    def __init__(self, asked: Request, cast: Cast, robot: Robot, bench: Bench, rng: Rng) -> None:
        self._asked, self._cast, self._bench, self._rng = asked, cast, bench, rng
        self._robot, self._size = robot, size_of(robot)
        self.poses: dict[Role, Array] = {}
        self._extents: dict[Role, Extent] = {}
        self._worked_at: set[Role] = set()
        self._is_whole = True

    def arrange(self, slots: Mapping[str, Array], stray: float) -> bool:
        """Whether every thing found a place. Each has a pose in any case."""
        asked, cast, target = self._asked, self._cast, self._cast.roles[0]
        start, end = (
            self._size * r * np.array([np.cos(a), np.sin(a)])
            for r, a in (slots["target"], slots["destination"])
        )
        anywhere = self._size * self._rng.normal((fitting.EASY_REACH, 0), (0.1, 0.25), (2, 2))
        start, end = (start, end) + stray * (anywhere - (start, end))
        # It keeps a place free for the target to be set down in.
        ghost = Role(
            target.asset,
            fitting.usual_rest(target.asset) if asked.task == STAND_OBJECT.name else target.rest,
        )
        ghost.is_ghost = True
        self._worked_at = {_root(target), ghost}
        if cast.destination:
            if asked.relation in BORNE:
                self._worked_at.add(_root(cast.destination))
            self._put(_root(cast.destination), self._around(end))
            if asked.relation not in BORNE:
                ghost.relation, ghost.anchor = asked.relation, cast.destination
                self._put_linked(ghost, cast.destination)
        elif asked.relation or asked.task == STAND_OBJECT.name:
            self._put(ghost, self._around(end))
        if _root(target) not in self.poses:
            if target.anchor and target.anchor in self.poses:
                self._put_linked(target, target.anchor)
            else:
                self._put(_root(target), self._around(start))
        middle = (start + end) / 2 if asked.relation else start
        while waiting := [role for role in cast.roles if role not in self.poses]:
            pairs = (
                (role, other) for role in waiting for other in cast.roles if _linked(role, other)
            )
            role, other = next((pair for pair in pairs if pair[1] in self.poses), (None, None))
            if role and other:
                self._put_linked(role, other)
            else:
                self._put(_root(waiting[0]), self._around(middle, least=0.14))
        return self._is_whole

    def _around(self, point: Array, least: float = 0.0) -> Array:
        spread = (least + 0.3 * _SPREAD) * self._size**0.5
        offsets = spread * self._rng.normal(size=(_CANDIDATES, 2))
        if not least:
            return point + offsets[np.hypot(*offsets.T).argsort()]
        anywhere = self._rng.uniform(self._bench.low, self._bench.high, (_CANDIDATES, 2))
        return np.vstack([point + offsets, anywhere])

    def _put_linked(self, role: Role, other: Role) -> None:
        """Round a thing that has its place: one of the two is the other's anchor."""
        bounds = self._extents[other]
        radius = (bounds.reach - relations.DIRECTIONS @ bounds.center).max() + max(
            role.asset.size
        ) / 2
        offsets = self._rng.uniform(-1, 1, (8 * _CANDIDATES, 2)) * (radius + relations.BESIDE)
        spots = bounds.center + offsets
        if role in self._worked_at:
            spots = spots[
                np.abs(np.hypot(*spots.T) / self._size - fitting.EASY_REACH)
                .round(1)
                .argsort(kind="stable")
            ]
        self._put(role, spots, other)

    def _put(self, role: Role, spots: Array, linked: Role | None = None) -> None:
        """At the first of the spots that suits, with all that it bears."""
        facing = self._facing(role)
        heading, first = self._rng.uniform(-np.pi, np.pi), 0
        for _ in range(1 if facing is None else 3):
            if facing is not None:
                heading = bearing(spots[first]) - facing
            pose = poses.compose(
                poses.pose((0, 0, self._bench.top), poses.about(poses.Z, heading)), role.rest.pose
            )
            own = relations.extent(role.asset, pose)
            is_free = self._is_free(role, own, spots, linked)
            if is_free[first]:
                break
            first = int(is_free.argmax())
        self._is_whole &= bool(is_free.any())
        pose[:2] += spots[first]
        self._keep(role, pose, own.shifted(spots[first]))

    def _facing(self, role: Role) -> float | None:
        """The way that a slanted grasp points, if the arm needs one and cannot turn it sideways."""
        if role is not self._cast.roles[0]:
            return None
        bearer = self._cast.destination if self._asked.relation in BORNE else None
        rise = self._bench.top + (
            bearer.asset.size[2] if bearer else (self._asked.value or 0) / 100
        )
        is_tipped = self._asked.task in (STAND_OBJECT.name, POUR_INTO.name)
        return fitting.facing(
            self._robot, role.asset, role.rest, np.inf if is_tipped else rise, self._rng
        )

    def _is_free(self, role: Role, own: Extent, spots: Array, linked: Role | None) -> Array:
        there, cast = own.shifted(spots), self._cast
        is_free = self._bench.holds(there)
        is_free &= there.beyond(np.zeros((1, 2))) > _TURNING_ROOM * self._size
        if role in self._worked_at or role is cast.destination:
            radii = np.hypot(*spots.T)
            is_free &= (radii > _NEAREST * self._size**0.7) & (radii < _FARTHEST * self._size)
        for link in _arm_extents(self._robot):
            if own.high > link.low - GAP:
                is_free &= there.gap(link) > GAP
        for other, bounds in self._extents.items():
            is_free &= there.gap(bounds) > self._gap(role, own, other, bounds)
            is_free &= _is_outdone(role, there, other, bounds) & _is_outdone(
                other, bounds, role, there
            )
        if linked:
            named, pair = (role, (there, self._extents[linked]))
            if role.anchor is not linked:
                named, pair = linked, pair[::-1]
            is_free &= relations.shortfall(named.relation or "", *pair) < -GAP
        relation = self._asked.relation
        if role is _root(cast.roles[0]) and cast.destination and relation and relation not in BORNE:
            is_free &= ~relations.is_arguably(relation, there, self._extents[cast.destination])
        return is_free

    def _keep(self, role: Role, pose: Array, bounds: Extent) -> None:
        self.poses[role], self._extents[role] = pose, bounds
        for rider in self._cast.roles:
            if rider.anchor is role and rider.seat is not None:
                over = poses.compose(pose, rider.seat) + np.eye(7)[2] * _LET_DOWN
                self._keep(rider, over, relations.extent(rider.asset, over))

    def _gap(self, role: Role, own: Extent, other: Role, bounds: Extent) -> float:
        gap = GAP
        for one, above in ((role, bounds.high - own.high), (other, own.high - bounds.high)):
            if one in self._worked_at:
                gap = max(
                    gap, min(_WORKING_GAP + _GAP_PER_HEIGHT * max(float(above), 0), _WIDEST_GAP)
                )
        if _linked(role, other):
            gap = min(gap, relations.BESIDE - 2 * GAP)
        is_pouring = self._asked.task == POUR_INTO.name and {role, other} <= self._worked_at
        return 2 * gap if is_pouring else gap


def _is_outdone(rival: Role, own: Extent, named: Role, bounds: Extent) -> Array:
    """Whether "the left bowl" stays the left one, with `rival` at each of its spots."""
    is_behind = np.array(True)
    if named.name and not rival.is_ghost and naming.could_be(rival.asset, named.name):
        for place in naming.TOWARD.keys() & named.name.traits:
            lead = (bounds.center - own.center) @ naming.TOWARD[place]
            is_behind = is_behind & (lead > naming.PLAINLY_APART + GAP / 2)
    return is_behind


def _root(role: Role) -> Role:
    """What bears it on the table, or itself."""
    return _root(role.anchor) if role.anchor and role.relation in BORNE else role


def _linked(first: Role, second: Role) -> bool:
    pairs = (first, second), (second, first)
    return any(one.anchor is other and one.relation not in BORNE for one, other in pairs)


def _keys(cast: Cast) -> dict[Role | None, str]:
    """A thing's noun, with a number if that comes again. None stands for the support."""
    counts, keys = Counter[str](["pedestal"]), {}
    entries: list[tuple[Role | None, Asset]] = [(role, role.asset) for role in cast.roles]
    for role, asset in [*entries, (None, cast.support)]:
        word = re.sub(r"[\W\d_]+", "_", asset.nouns[0]).strip("_") or "object"
        counts[word] += 1
        keys[role] = word if counts[word] == 1 else f"{word}_{counts[word]}"
    return keys


def _misnamed(cast: Cast, keys: dict[Role | None, str], things: dict[str, Placed]) -> Reason | None:
    for role in filter(lambda role: role.name, cast.roles):
        names = {keys[one]: one.name for one in cast.with_partner(role) if one.name}
        if not naming.fits_alone(keys[role], names, things):
            return Reason.NOT_AS_DESCRIBED
    return None


@lru_cache(maxsize=8)
def _arm_extents(robot: Robot) -> list[Extent]:
    """Of each link at home."""
    at = World(Scene(robot.name, (), IDENTITY, robot.home), robot, (), bare_floor()).start_poses()
    links = (link for link in robot.links if link.colliders)
    return [relations.extent(Asset("", "", (), (link,), ()), at[link.name]) for link in links]


def _may_settle(role: Role) -> bool:
    """A height map is only good to a few millimetres, and a scan rests on a few soft points."""
    return role.relation in BORNE or not role.asset.name.startswith(household.PREFIXES)


def _settled(world: World) -> World:
    """With every thing where physics lets it come to rest."""
    simulation, before = MujocoSimulation(world), world.free_start
    while simulation.steps < _MOST_SETTLING:
        simulation.run(np.tile(world.scene.start, (_SETTLING, 1)))
        if np.abs(simulation.poses - before).max() < _SETTLED:
            break
        before = simulation.poses
    at = dict(zip(world.free, simulation.poses, strict=True))
    pairs = zip(world.scene.things, world.things.values(), strict=True)
    things = [replace(one, pose=poses.as_tuple(at.get(a.bodies[0], one.pose))) for one, a in pairs]
    return world.with_scene(things=tuple(things))
