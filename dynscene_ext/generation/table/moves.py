"""What each skill does with the thing that it holds, as that thing's poses in the base frame."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import BORNE
from dynscene_ext.generation.table import fitting, seating
from dynscene_ext.generation.table.choices import Choice, View, bearing
from dynscene_ext.geometry.seats import down_in
from dynscene_ext.geometry.solids import solid_of
from dynscene_ext.motion.routes import Grip
from dynscene_ext.tasks import skill_of
from dynscene_ext.tasks.table import GRASP, TILT
from dynscene_ext.world import relations
from dynscene_ext.world.robots import size_of

CARRY = GRASP + 2
"""The action that follows the lift, and takes the thing across."""
_TURNS = np.radians([0, 30, -30, 60, -60, 90, -90, 135, -135, 180])
_RAISES = np.array([0, 0.04, 0.09, 0.15, 0.23])
_LEAST_RISE = 0.035
_SPOTS, _SPOTS_APART = 3, 0.02
_INWARD = 0.1
"""How many metres from the drawn spot it is worth going for a seat in the midst of others."""
_EASY = 0.14
_SCATTER = np.random.default_rng(0).normal(size=(300, 2)) * np.linspace(0, 0.16, 300)[:, None]
_LEAST_GAP, _ROOMY, _PLAINLY = 0.012, 0.045, 0.012
_LIP_HEIGHTS = (0.015, 0.03, 0.05, 0.075)
_LIP_FROM_FINGERS = np.radians(55)

Option = tuple[Array, ...]
"""The poses to try for the decisive moment, such as the release: the best first."""


class Move(ABC):
    def __init__(self, view: View) -> None:
        self._view, self._step = view, view.world.step
        self._asset, self._start = view.target
        self._size, self.lets_go = size_of(view.world.robot), skill_of(view.world).lets_go

    @property
    def point(self) -> Array:
        """The (x, y) from which `Choice.spot` is measured."""
        return self._view.center[:2]

    @abstractmethod
    def ends(self, choice: Choice, grip: Grip) -> Iterator[Option]:
        """The drawn one first, and then others ever farther from it."""

    @abstractmethod
    def paths(self, choice: Choice, end: Array) -> Iterator[list[Array]]:
        """The poses from the lift on, by way of `end`: the drawn height first, and then higher."""

    @abstractmethod
    def read(self, choice: Choice, grip: Grip, path: Array) -> Choice:
        """`choice` with the spot, turn and tilt of a path."""

    def leg(self, action: int, held: Array) -> tuple[Array | None, bool]:
        """The `pivot` and `is_near` of `Router.carry`, given the thing's pose after each action."""
        return (None, False) if action == CARRY else (np.zeros(3), True)

    def _center(self, pose: Array) -> Array:
        return poses.transform(pose, solid_of(self._asset).center)

    def _at(self, center: Array, turn: Array) -> Array:
        return poses.pose(center - poses.rotate(turn, solid_of(self._asset).center), turn)

    def _over(self, choice: Choice, end: Array) -> Iterator[tuple[Array, Array]]:
        """Over the start and over `end`, with the centre at one height."""
        start, last = self._view.center[2], self._center(end)[2]
        least = _LEAST_RISE * self._size**0.5
        drawn = max(start + choice.rise, max(start, last) + least)
        heights = drawn + _RAISES * self._size**0.5
        # A short arm may not get as high as was drawn.
        lower = [max(start, last) + least] * bool(drawn > max(start, last) + 1.5 * least)
        for height in (*heights, *lower):
            yield _raised(self._start, height - start), _raised(end, height - last)


class Lift(Move):
    def ends(self, choice: Choice, grip: Grip) -> Iterator[Option]:
        inward = -poses.normalize(self.point) * abs(choice.rise)
        for x, y in (choice.spot, (0, 0), 0.3 * inward, 0.6 * inward):
            yield (self._start + np.array([x, y, choice.rise, 0, 0, 0, 0]),)

    def paths(self, choice: Choice, end: Array) -> Iterator[list[Array]]:
        yield [end]

    def read(self, choice: Choice, grip: Grip, path: Array) -> Choice:
        return choice._replace(spot=path[0, :2] - self._start[:2])


class SetDown(Move):
    @property
    def point(self) -> Array:
        step, view = self._step, self._view
        if step.destination in (None, view.world.support):
            return super().point
        bounds = view.extents[step.destination or ""]
        if step.relation not in relations.TOWARD:
            return bounds.center
        way = relations.TOWARD[step.relation]
        reach = bounds.reach[way] - bounds.center @ relations.DIRECTIONS[way]
        return bounds.center + relations.DIRECTIONS[way] * (reach + min(self._asset.size[:2]) / 2)

    def ends(self, choice: Choice, grip: Grip) -> Iterator[Option]:
        drawn, turns = self.point + choice.spot, choice.turn + _TURNS
        if self._view.world.robot.dof < 6:  # its wrist cannot turn a slanted grasp
            turns = np.insert(turns, 0, 0)
        relation = self._step.relation or ""
        hovers = seating.HOVERS.get(relation, seating.HOVERS["on"])
        # Before dropping a thing into a vessel, it tries a few ways to lower it in.
        gentle = [(turn, hovers[:2]) for turn in turns[:3]] if relation == "in" else []
        for turn, heights in (*gentle, *((turn, hovers) for turn in turns)):
            for leaning in seating.leanings(self._asset, self._turned(grip, turn, drawn), relation):
                if centers := self._centers(leaning, drawn):
                    ends = (self._at(center, leaning) for center in centers)
                    yield from (tuple(_raised(end, hover) for hover in heights) for end in ends)
                    break

    def paths(self, choice: Choice, end: Array) -> Iterator[list[Array]]:
        return ([*over, end] for over in self._over(choice, end))

    def read(self, choice: Choice, grip: Grip, path: Array) -> Choice:
        center = self._center(path[2])[:2]
        change = poses.multiply(path[2, 3:], poses.conjugate(self._turned(grip, 0, center)))
        return choice._replace(spot=center - self.point, turn=float(poses.yaw(change)))

    def _turned(self, grip: Grip, turn: float, spot: Array) -> Array:
        """With no `turn`, it swings round with the arm."""
        swing = bearing(spot) - bearing(self._view.center)
        return poses.multiply(poses.about(poses.Z, swing + turn), self._start[3:])

    def _centers(self, turn: Array, drawn: Array) -> list[Array]:
        """A few valid places for the centre of mass, apart from each other, the nearest first."""
        step, view = self._step, self._view
        own = relations.extent(self._asset, self._at(np.zeros(3), turn))
        is_seated = step.relation in BORNE and step.destination != view.world.support
        if is_seated:
            bearer = view.things[step.destination or ""]
            centers, wobbles = seating.good_seats(self._asset, turn, step.relation or "", *bearer)
            apart = np.linalg.norm(centers[:, None, :2] - centers[:, :2], axis=2)
            neighbours = np.exp(-((apart / _SPOTS_APART) ** 2)).sum(1)
            # From a high seat it would slide, and from one at the edge it might fall.
            costs = (
                8 * wobbles + 4 * centers[:, 2] - _INWARD * neighbours / neighbours.max(initial=1)
            )
        else:
            table, spots = view.extents[view.world.support], drawn + _SCATTER * self._size**0.5
            there = own.shifted(spots)._replace(low=table.high)
            gaps = np.min(
                [there.gap(other) for other in view.others] or np.ones((1, len(spots))), 0
            )
            is_valid = (gaps > _LEAST_GAP) & (there.reach < table.reach).all(1)
            if step.relation not in (None, *BORNE):
                other = view.extents[step.destination or ""]
                is_valid &= relations.shortfall(step.relation or "", there, other) < -_PLAINLY
            centers = np.column_stack([spots, np.full(len(spots), table.high - own.low)])[is_valid]
            off = np.abs(np.hypot(*centers[:, :2].T) - fitting.EASY_REACH * self._size)
            costs = 2 * (_ROOMY - gaps[is_valid]).clip(0) + 3 * (off - _EASY * self._size).clip(0)
        costs = costs + np.hypot(*(centers[:, :2] - drawn).T)
        found: list[Array] = []
        while len(found) < _SPOTS and np.isfinite(costs).any():
            found.append(centers[costs.argmin()])
            costs[np.hypot(*(centers - found[-1])[:, :2].T) < _SPOTS_APART] = np.inf
        return found


class StandUp(SetDown):
    def _turned(self, grip: Grip, turn: float, spot: Array) -> Array:
        """With no `turn`, the hand ends up pointing away from the base."""
        upright = fitting.usual_rest(self._asset).pose[3:]
        ahead = poses.rotate(poses.multiply(upright, poses.conjugate(grip.held[3:])), poses.Z)
        return poses.multiply(poses.about(poses.Z, bearing(spot) + turn - bearing(ahead)), upright)


class Pour(Move):
    """The lip is the point of the rim that the water runs over. `turn` is the way that it runs."""

    @property
    def point(self) -> Array:
        return self._view.things[self._step.destination or ""].pose[:2]

    def ends(self, choice: Choice, grip: Grip) -> Iterator[Option]:
        rim = self._view.extents[self._step.destination or ""].high
        swing = bearing(self.point) - bearing(self._view.center)
        upright = poses.multiply(poses.about(poses.Z, swing), self._start[3:])
        fingers = poses.rotate(upright, poses.invert(grip.held)[:3])
        for turn in choice.turn + _TURNS:
            heading = bearing(self.point) + turn
            apart = abs(np.angle(np.exp(1j * (heading - bearing(fingers)))))
            if apart < _LIP_FROM_FINGERS and np.hypot(*fingers[:2]) > 0.02:
                continue
            ahead = poses.about(poses.Z, heading)
            tilted = poses.multiply(poses.about(poses.rotate(ahead, poses.Y), choice.tilt), upright)
            spot = self.point + poses.rotate(ahead, (*choice.spot, 0))[:2]
            lip = poses.rotate(tilted, self._lip(tilted))
            yield tuple(poses.pose((*spot, rim + over) - lip, tilted) for over in _LIP_HEIGHTS)

    def paths(self, choice: Choice, end: Array) -> Iterator[list[Array]]:
        axis = poses.rotate(end[3:], poses.Z)
        upright, lip = (
            poses.multiply(poses.turn_between(axis, poses.Z), end[3:]),
            self._lip(end[3:]),
        )
        beside = poses.pose(poses.transform(end, lip) - poses.rotate(upright, lip), upright)
        for lifted, over in self._over(choice, beside):
            yield [lifted, over, end, over]

    def read(self, choice: Choice, grip: Grip, path: Array) -> Choice:
        tilted = path[2]
        heading = bearing(poses.rotate(tilted[3:], poses.Z))
        offset = poses.transform(tilted, self._lip(tilted[3:])) - (*self.point, 0)
        return choice._replace(
            spot=poses.rotate(poses.about(poses.Z, -heading), offset)[:2],
            turn=heading - bearing(self.point),
            tilt=float(poses.angle_between(path[1, 3:], tilted[3:])),
        )

    def leg(self, action: int, held: Array) -> tuple[Array | None, bool]:
        return (self._lip(held[TILT, 3:]), False) if action >= TILT else super().leg(action, held)

    def _lip(self, turn: Array) -> Array:
        """In the vessel's frame."""
        cavity = self._asset.cavity
        assert cavity
        down = down_in(poses.pose(quaternion=turn))
        return np.array([*cavity.rim_radius * poses.normalize(down[:2] + 1e-12), cavity.rim])


_MOVES: dict[str, type[Move]] = {"pick": Lift, "place": SetDown, "reorient": StandUp, "pour": Pour}


def move_of(view: View) -> Move:
    return _MOVES[view.world.step.skill](view)


def _raised(pose: Array, by: float) -> Array:
    return pose + np.array([0, 0, by, 0, 0, 0, 0])
