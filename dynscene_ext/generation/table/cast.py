"""Picks the objects of a scene: those that are named, their look-alikes, and the clutter."""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.core.records import BORNE, PLACES, SIZES, Name, Request
from dynscene_ext.generation.table import fitting, seating
from dynscene_ext.generation.table.stock import Line, Stock
from dynscene_ext.geometry.rests import Rest
from dynscene_ext.language.names import phrase
from dynscene_ext.tasks.table import POUR_INTO, STAND_OBJECT
from dynscene_ext.world import household, hydrostatics, naming
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.naming import Placed
from dynscene_ext.world.procedural.pieces import COLORS, Rng, pick
from dynscene_ext.world.robot import Robot

_TRIES, _CLUTTER_TRIES = 200, 30
_WIDER_STREAM = 1.1
_SHELF = "shelf"


@dataclass(eq=False)
class Role:
    asset: Asset
    rest: Rest
    name: Name | None = None
    relation: str | None = None
    anchor: Role | None = None
    """It starts in `relation` to this one."""
    seat: Array | None = None
    """Its pose in the anchor's frame, if it lies on or in that."""
    is_ghost: bool = False
    """It only keeps a place free, while the scene is laid out."""


@dataclass
class Cast:
    support: Asset
    roles: list[Role] = field(default_factory=list)
    """The target first."""
    destination: Role | None = None
    """None if the task has none, or it is the support."""

    def with_partner(self, role: Role) -> list[Role]:
        """The target and the destination, if it is one of them; else itself."""
        pair = [self.roles[0], self.destination] if self.destination else []
        return pair if role in pair else [role]


class Miscast(Exception):
    """Why one draw of objects does not suit the request, as a clause."""


@dataclass(frozen=True)
class Casting:
    asked: Request
    stock: Stock
    robot: Robot
    clutter: int | None
    """How many things to add to those that the words need; None adds only look-alikes."""
    is_snug: bool = False
    """Whether things may barely suit: the last resort, where none that are named suit well."""

    def cast(self, rng: Rng, target: Line | None = None, tries: int = _TRIES) -> Cast:
        """Raises InputError with the most telling cause if no draw suits."""
        causes = Counter[str]()
        for _ in range(tries):
            try:
                cast = self._named(rng, target)
                self._add_look_alikes(cast, rng)
                self._check_names(cast)
            except Miscast as cause:
                causes[str(cause)] += 1
            else:
                self._add_clutter(cast, rng)
                return cast
        if not (self.is_snug or target):
            return replace(self, is_snug=True).cast(rng)
        # The later a check comes, the fewer draws reach it, and the more it says.
        raise InputError(f"No scene can be made: {min(causes, key=causes.__getitem__)}.")

    def _named(self, rng: Rng, target: Line | None) -> Cast:
        asked, cast = self.asked, Cast(self._support(rng))
        first, *others = asked.names
        asset = self._draw(first, rng, target)
        role = Role(asset, self._target_rest(asset, first, rng), first)
        cast.roles.append(role)
        if others and not self._is_support(others[0], cast):
            cast.destination = self._role(others[0], cast, rng)
            self._check_destination(role, cast.destination)
        self._anchor(role, cast, rng)
        if asked.relation and not cast.destination:
            self._lift_off(role, cast, rng)
        return cast

    def _draw(self, name: Name, rng: Rng, line: Line | None = None) -> Asset:
        colors = naming.looks(name) & COLORS.keys()
        lines = [line] if line else self.stock.lines(name)
        asset = self.stock.draw(lines, rng, colors or COLORS)
        if not (self.is_snug or fitting.is_handy(self.robot, asset)):
            raise Miscast(f"{phrase(name)} is large for the {self.robot.name}")
        return asset

    def _role(self, name: Name, cast: Cast, rng: Rng) -> Role:
        asset = self._draw(name, rng)
        cast.roles.append(role := Role(asset, fitting.usual_rest(asset), name))
        self._anchor(role, cast, rng)
        return role

    def _anchor(self, role: Role, cast: Cast, rng: Rng) -> None:
        name = role.name
        if not (name and name.relation and name.anchor) or self._is_support(name.anchor, cast):
            return
        known = (other for other in cast.roles if other.name == name.anchor and other is not role)
        role.anchor = anchor = next(known, None) or self._role(name.anchor, cast, rng)
        role.relation = naming.source_relation(name.relation, anchor.asset)
        if role.relation in BORNE:
            if anchor is cast.roles[0]:
                raise Miscast(f"{phrase(name.anchor)} would be moved with something on it")
            if (
                anchor is cast.destination
                and role is cast.roles[0]
                and self.asked.relation in BORNE
            ):
                raise Miscast(f"{phrase(name)} would already be there")
            role.seat = self._seat(anchor, role.relation, role, role is cast.roles[0])

    def _lift_off(self, role: Role, cast: Cast, rng: Rng) -> None:
        """What is put on the table must start on something else."""
        if role.relation in BORNE:
            return
        if role.name and role.name.anchor:
            raise Miscast(
                f'{phrase(role.name)} is on the table already; say "pick up", or where it goes'
            )
        asset = self._draw(Name(pick(rng, ("plate", "tray", "book", "cutting board", "bowl"))), rng)
        role.anchor = source = Role(asset, fitting.usual_rest(asset))
        role.relation = naming.source_relation("from", asset)
        cast.roles.append(source)
        role.seat = self._seat(source, role.relation, role, is_handled=True)

    def _target_rest(self, asset: Asset, name: Name, rng: Rng) -> Rest:
        robot, said = self.robot, phrase(name)
        if fitting.mass_of(asset) > (most := fitting.payload(robot)):
            raise Miscast(f"{said} is heavier than the {most:.2g} kg that the {robot.name} carries")
        if self.asked.task == STAND_OBJECT.name:
            if not (rests := fitting.lying_rests(asset, rng)):
                raise Miscast(f"{said} has no right way up, or does not lie on its side")
            can = fitting.can_stand_up
        else:
            is_sized = not {*name.traits}.isdisjoint(SIZES)
            rests = [fitting.usual_rest(asset)] if is_sized else fitting.some_rests(asset, rng)
            can = fitting.can_lift
        for rest in rests:
            if can(robot, asset, rest, self.is_snug):
                return rest
        span = 100 * robot.gripper.span
        raise Miscast(f"the {robot.name}'s {span:.0f} cm gripper finds no hold on {said}")

    def _check_destination(self, target: Role, destination: Role) -> None:
        if self.asked.task == POUR_INTO.name:
            for role in (target, destination):
                if not role.asset.cavity:
                    raise Miscast(f"{_said(role)} is not a round vessel that holds water")
            source, receiver = target.asset.cavity, destination.asset.cavity
            assert source and receiver
            if _volume(destination.asset) < POUR_INTO.fill_range[1] * 1.15 * _volume(target.asset):
                raise Miscast(f"{_said(destination)} holds less than {_said(target)}")
            if source.rim_radius > _WIDER_STREAM * receiver.rim_radius and not self.is_snug:
                raise Miscast(f"{_said(destination)} is narrow for {_said(target)}")
        elif self.asked.relation in BORNE:
            drop = seating.HOVERS[self.asked.relation][-1 if self.is_snug else 1]
            self._seat(destination, self.asked.relation, target, True, drop)
        elif destination.relation in BORNE:
            raise Miscast(f"{_said(destination)} is not on the table, so nothing can go next to it")

    def _seat(
        self, bearer: Role, relation: str, role: Role, is_handled: bool, drop: float = 0.0
    ) -> Array:
        robot, turn = self.robot if is_handled else None, poses.as_tuple(role.rest.pose[3:])
        if relation == "in" and not bearer.asset.hollow:
            raise Miscast(f"{_said(bearer)} is not open and hollow, so nothing goes in it")
        fit = robot, bearer.asset, relation, role.asset, turn, drop, self.is_snug
        if (seat := seating.seated(*fit)) is None:
            hint = '; say "in"' * (relation == "on" and naming.is_deep(bearer.asset))
            raise Miscast(
                f"{_said(role)} does not rest {relation} {_said(bearer)} "
                f"where the gripper can get at it{hint}"
            )
        return seat

    def _support(self, rng: Rng) -> Asset:
        names = [name for first in self.asked.names for name in _with_anchors(first)]
        every = [
            self.stock.library.asset(one)
            for noun in household.SUPPORTS
            for one in household.support_names(noun, self.stock.split)
        ]
        surfaces = [name for name in names if any(naming.is_a(one, name.noun) for one in every)]
        # A shelf that things go onto, or come off to go onto the table, stands on the table.
        is_target_there = self.asked.names[0].anchor in surfaces
        is_shelf_small = (len(self.asked.names) == 1 and self.asked.relation) or not is_target_there
        named = [name for name in surfaces if name.noun != _SHELF]
        named = named or ([] if is_shelf_small else surfaces)
        fitting_all = [
            one
            for one in every
            if all(naming.is_a(one, n.noun) and {*n.traits} <= {*one.traits} for n in named)
            and not any(naming.is_a(one, n.noun) for n in surfaces if n not in named)
        ]
        if self.asked.names[0] in named or not fitting_all:
            said = " and ".join(dict.fromkeys(map(phrase, named)))
            raise InputError(
                f"No scene can have {said} so: things lie on one table, counter or shelf, "
                "which stays where it is, and whose looks cannot be chosen."
            )
        return pick(rng, fitting_all)

    def _is_support(self, name: Name, cast: Cast) -> bool:
        return naming.is_a(cast.support, name.noun)

    def _add_look_alikes(self, cast: Cast, rng: Rng) -> None:
        """Comparisons need theirs. Those for a colour or a neighbour are there if there is room."""
        named = [(role, role.name) for role in cast.roles if role.name]
        for _, name in named:
            alike = Name(name.noun, tuple(naming.looks(name)))
            needed = 2 + ("middle" in name.traits) if {*name.traits} - {*alike.traits} else 0
            while sum(naming.could_be(other.asset, alike) for other in cast.roles) < needed:
                self._add(cast, self._draw(alike, rng), None)
        for role, name in named:
            has_rival = sum(naming.is_a(other.asset, name.noun) for other in cast.roles) > 1
            if has_rival or (self.clutter is not None and self._added(cast) >= self.clutter):
                continue
            colors = naming.looks(name) & COLORS.keys()
            others = [line for line in self.stock.called(name.noun) if {*line.colors} - colors]
            if role.relation not in (None, *BORNE):
                self._add(cast, self._draw(name, rng), None)
            elif colors and others:
                self._add(cast, self.stock.draw(others, rng, COLORS.keys() - colors), rng)

    def _add_clutter(self, cast: Cast, rng: Rng) -> None:
        names = [role.name for role in cast.roles if role.name]
        pool = self.stock.clutter
        for attempt in range(_CLUTTER_TRIES * (self.clutter or 0)):
            if self._added(cast) >= (self.clutter or 0):
                return
            asset = self.stock.draw(pool if attempt < _CLUTTER_TRIES else self.stock.shipped, rng)
            is_second_shelf = not {*asset.nouns}.isdisjoint(cast.support.nouns)
            if not (is_second_shelf or any(naming.could_be(asset, name) for name in names)):
                self._add(cast, asset, rng)
        if self._added(cast) < (self.clutter or 0):
            raise InputError(
                "There can be no clutter, since the words would fit it too; name the object."
            )

    def _add(self, cast: Cast, asset: Asset, rng: Rng | None) -> None:
        """Without `rng` it lies as usual, so that sizes can be compared by eye."""
        rest = fitting.some_rests(asset, rng)[0] if rng else fitting.usual_rest(asset)
        cast.roles.append(Role(asset, rest))

    def _added(self, cast: Cast) -> int:
        anchors = [role.anchor for role in cast.roles]
        return sum(not role.name and role not in anchors for role in cast.roles)

    def _check_names(self, cast: Cast) -> None:
        """As far as can be told before anything has a place."""
        keys = {role: str(number) for number, role in enumerate(cast.roles)}
        things = {key: Placed(role.asset, np.array(IDENTITY)) for role, key in keys.items()}
        for role, name in ((role, role.name) for role in cast.roles if role.name):
            names = {keys[one]: _placeless(one.name) for one in cast.with_partner(role) if one.name}
            if any(
                one.name and _placeless(one.name) != one.name for one in cast.with_partner(role)
            ):
                fits = keys[role] in naming.referents(names[keys[role]], things)
            else:
                fits = naming.fits_alone(keys[role], names, things)
            if not fits:
                raise Miscast(f'"{phrase(_placeless(name))}" would not fit exactly one thing')


def _placeless(name: Name) -> Name:
    return Name(name.noun, tuple(word for word in name.traits if word not in PLACES))


def _with_anchors(name: Name) -> list[Name]:
    return [name, *(_with_anchors(name.anchor) if name.anchor else [])]


def _said(role: Role) -> str:
    return phrase(
        Name(role.name.noun, role.name.traits) if role.name else Name(role.asset.nouns[0])
    )


def _volume(asset: Asset) -> float:
    assert asset.cavity
    return float(hydrostatics.volume(asset.cavity, 1.0))
