"""From the scene model's numbers to a scene that can be simulated (DynScene, 3.2)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.core.records import Floats, Request, Scene, Thing
from dynscene_ext.generation.retargeting import parts_in_reach, stance_for
from dynscene_ext.models.shape_code import CODE_SIZE
from dynscene_ext.models.weights import Layouts
from dynscene_ext.motion.planning import arm_for
from dynscene_ext.tasks import Task, build_world
from dynscene_ext.tasks.features import base_pose, beside_pose
from dynscene_ext.world import clearance, footprints
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.library import LIBRARY, Library
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.robots import size_of
from dynscene_ext.world.traits import LOOKS, is_as_described
from dynscene_ext.world.world import World

QUANTUM = 0.1
"""The interval of equation 7. It removes tilts under 5.7 degrees."""
_INWARD = (0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1)
_HEIGHTS = (1, 1.15, 0.85, 1.3, 0.7)
_SEARCH_TRIES = 300
_SEARCH_SPREAD = 0.3


@dataclass(frozen=True)
class Catalogue:
    """The objects of one kind that may be picked, with their shape codes."""

    assets: Sequence[Asset]
    codes: Array
    own: bool = False
    """Users' own objects keep their real size."""

    def size_of(self, asset: Asset, drawn: Array) -> Floats:
        return asset.size if self.own else asset.nearest_size(drawn)

    def nearest(self, code: Array, allowed: Sequence[bool] | bool = True) -> Asset:
        distances = np.where(allowed, np.linalg.norm(self.codes - code, axis=1), np.inf)
        return self.assets[int(distances.argmin())]

    def only(self, indices: Sequence[int]) -> Catalogue:
        return Catalogue([self.assets[i] for i in indices], self.codes[list(indices)], self.own)

    def dealt(self, codes: Array, rng: np.random.Generator) -> list[Catalogue]:
        """A catalogue of one for each drawn code. The objects take turns to claim the nearest code.

        Drawn codes lie among the shipped shapes, so the nearest alone would pass over the odd ones.
        """
        distances = np.linalg.norm(self.codes[:, None] - codes, axis=-1)
        claimed: dict[int, Catalogue] = {}
        for index in np.resize(rng.permutation(len(self.assets)), len(codes)).tolist():
            row = int(distances[index].argmin())
            claimed[row], distances[:, row] = self.only([index]), np.inf
        return [claimed[row] for row in range(len(codes))]


def quantize(quaternion: Array) -> Array:
    """Equation 7."""
    return poses.normalize(np.round(poses.normalize(quaternion) / QUANTUM) * QUANTUM)


def could_be(asset: Asset, task: Task, asked: Request) -> bool:
    """Whether the object has the part and the look that the instruction names."""
    looks = LOOKS & {*asked.traits}
    return bool(task.parts_of(asset, asked.part)) and looks <= {*asset.traits}


def _second(
    first: tuple[Asset, Floats], catalogue: Catalogue, code: Array, drawn: Array, asked: Request
) -> tuple[Asset, Array]:
    """The nearest second object that makes both as described, at another height if need be."""
    for factor in _HEIGHTS:
        size = drawn * (1, 1, factor)
        fits = [
            is_as_described([first, (a, catalogue.size_of(a, size))], asked)
            for a in catalogue.assets
        ]
        if any(fits):
            return catalogue.nearest(code, fits), size
    return catalogue.nearest(code), drawn


def build_scene(
    task: Task,
    asked: Request,
    slots: Mapping[str, Array],
    catalogues: Mapping[str, Catalogue],
    robot: Robot,
    snap: Callable[[Array], Array] = quantize,
    library: Library = LIBRARY,
) -> World:
    """The scene that one sample describes, on a bare floor, with the arm at home."""
    (handled, *others), part = _pick_things(task, asked, slots, catalogues, robot)
    drawn, goal, initial = slots["pose_0"], float(slots["goal"][0]), asked.initial
    pose = poses.as_tuple(poses.pose(drawn[:3] * (1, 1, 0), snap(drawn[3:])))
    fill = float(np.clip(slots.get("fill", [0])[0], *task.fill_range))
    if initial is None:
        initial = float(np.clip(slots["initial"][0].round(), *task.skill.initial_range(goal)))
    scene = Scene(
        robot.name, (replace(handled, pose=pose, fill=fill), *others), IDENTITY, robot.home
    )
    world = build_world(scene, library, (task.step(part, goal, asked.manner),))
    world = task.skill.starting_at(world, initial)
    frame, scene = task.stance_frame(world), world.scene
    for number, other in enumerate(others, 1):
        beside = beside_pose(frame, slots[f"pose_{number}"])
        scene = scene.with_thing(other.key, pose=poses.as_tuple(beside))
    base = poses.as_tuple(base_pose(frame, stance_for(robot, slots["base"])))
    return world.with_scene(things=scene.things, base=base)


def _pick_things(
    task: Task,
    asked: Request,
    slots: Mapping[str, Array],
    catalogues: Mapping[str, Catalogue],
    robot: Robot,
) -> tuple[list[Thing], str]:
    """The assets nearest to the drawn shapes, at the origin, and the part to handle."""
    kinds = list(dict.fromkeys(task.kinds))
    picked: list[tuple[Asset, Floats]] = []
    for number in range(len(task.kinds)):
        code, classes = np.split(slots[f"shape_{number}"], [CODE_SIZE])
        catalogue = catalogues[kinds[classes.argmax()]]
        # A small arm gets small things, unless the instruction says what size they are.
        is_sized = bool({*asked.traits, *asked.receiver_traits} - LOOKS)
        drawn = slots[f"size_{number}"] * (1 if is_sized else size_of(robot))
        if number:
            asset, drawn = _second(picked[0], catalogue, code, drawn, asked)
        else:
            # The first cup may not have the colour that names the second.
            taken = LOOKS & {*asked.receiver_traits}
            fits = [
                could_be(a, task, asked) and taken.isdisjoint(a.traits) for a in catalogue.assets
            ]
            if size_of(robot) < 1:
                sized = ((a, catalogue.size_of(a, drawn)) for a in catalogue.assets)
                low = (
                    np.array([bool(parts_in_reach(robot, task, asked, *one)) for one in sized])
                    & fits
                )
                fits = low.tolist() if low.any() else fits
            asset = catalogue.nearest(code, fits)
        picked.append((asset, catalogue.size_of(asset, drawn)))
    scores = dict(zip(task.part_names, slots["part"], strict=True))
    parts = parts_in_reach(robot, task, asked, *picked[0]) or task.parts_of(
        picked[0][0], asked.part
    )
    part = max((part.name for part in parts), key=scores.__getitem__)
    pairs = zip(task.keys, picked, strict=True)
    return [Thing(key, asset.name, size, IDENTITY) for key, (asset, size) in pairs], part


def with_start(world: World, gripper: Array) -> World | None:
    """The world with the arm at a drawn gripper pose and state, if it can get there."""
    arm = arm_for(
        world.robot, poses.pose(size_of(world.robot) * gripper[:3], poses.normalize(gripper[3:7]))
    )
    if arm is None:
        return None
    jaws = world.robot.gripper.position(gripper[7] > 0.5)
    return world.with_scene(start=poses.as_tuple(np.append(arm, jaws)))


def with_room(
    world: World,
    layouts: Layouts,
    rooms: Sequence[str],
    rng: np.random.Generator,
    library: Library = LIBRARY,
) -> World | None:
    """The world in the room of the nearest layout (equation 6) that has space for it.

    Rooms in which the model has seen no layout come last, in random order. If the scene pokes
    through the walls or furniture of them all, it is drawn in toward their middle.
    """
    scene = world.scene
    here = np.array([*world.placement.pose[:2], *scene.base[:2]], np.float32)
    nearest = np.full(len(layouts.rooms), np.inf, np.float32)
    distances = ((layouts.positions.numpy() - here) ** 2).sum(1)
    np.minimum.at(nearest, layouts.room_of.numpy(), distances)
    known = dict(zip(layouts.rooms, nearest, strict=True))
    shuffled = [rooms[index] for index in rng.permutation(len(rooms))]
    ranked = [library.room(name) for name in sorted(shuffled, key=lambda n: known.get(n, np.inf))]
    area = clearance.working_area(world)
    for share in _INWARD:
        shift = poses.pose((*(-share * area[:, :2].mean(0)), 0))
        moved = footprints.carried(area, shift)
        for room in ranked:
            if room.has_space_for(moved):
                return replace(
                    world, scene=replace(scene.carried(shift), room=room.name), room=room
                )
    return None


def squeezed_in(
    world: World, rooms: Sequence[str], rng: np.random.Generator, library: Library
) -> World | None:
    """The world turned and shifted as a whole until it fits near the middle of one of the rooms.

    Users' rooms may be tighter than any that the model has seen.
    """
    area = clearance.working_area(world)
    centering = poses.pose((*-area[:, :2].mean(0), 0))
    for index in rng.integers(len(rooms), size=_SEARCH_TRIES):
        x, y = rng.normal(0, _SEARCH_SPREAD, 2)
        shift = poses.compose(poses.on_floor(x, y, rng.uniform(-np.pi, np.pi)), centering)
        if library.room(rooms[index]).has_space_for(footprints.carried(area, shift)):
            scene = replace(world.scene.carried(shift), room=rooms[index])
            return build_world(scene, library, world.steps)
    return None
