"""From the scene model's numbers to a scene that can be simulated (DynScene, 3.2)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.core.records import Floats, Goal, Placement, Scene
from dynscene_ext.models.shape_code import CODE_SIZE
from dynscene_ext.models.weights import Layouts
from dynscene_ext.motion.planning import arm_for
from dynscene_ext.tasks import Task, build_world
from dynscene_ext.tasks.features import base_pose, beside_pose
from dynscene_ext.world import clearance, footprints, franka
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.library import LIBRARY, Library
from dynscene_ext.world.traits import LOOKS, is_as_described
from dynscene_ext.world.world import World

QUANTUM = 0.1
"""The interval of equation 7. It removes tilts under 5.7 degrees."""
_INWARD = (0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1)
_HEIGHTS = (1, 1.15, 0.85, 1.3, 0.7)
_SEARCH_TRIES = 300
_SEARCH_SPREAD = 0.3


@dataclass(frozen=True)
class Shelf:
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

    def only(self, indices: Sequence[int]) -> Shelf:
        return Shelf([self.assets[i] for i in indices], self.codes[list(indices)], self.own)

    def dealt(self, codes: Array, rng: np.random.Generator) -> list[Shelf]:
        """A shelf of one for each drawn code. The objects take turns to claim the nearest code.

        Drawn codes lie among the shipped shapes, so the nearest alone would pass over the odd ones.
        """
        distances = np.linalg.norm(self.codes[:, None] - codes, axis=-1)
        claimed: dict[int, Shelf] = {}
        for index in np.resize(rng.permutation(len(self.assets)), len(codes)).tolist():
            row = int(distances[index].argmin())
            claimed[row], distances[:, row] = self.only([index]), np.inf
        return [claimed[row] for row in range(len(codes))]


def quantize(quaternion: Array) -> Array:
    """Equation 7."""
    return poses.normalize(np.round(poses.normalize(quaternion) / QUANTUM) * QUANTUM)


def could_be(asset: Asset, task: Task, asked: Goal) -> bool:
    """Whether the object has the part and the look that the instruction names."""
    looks = LOOKS & {*asked.traits}
    return bool(task.parts_of(asset, asked.part)) and looks <= {*asset.traits}


def _second(
    first: tuple[Asset, Floats], shelf: Shelf, code: Array, drawn: Array, asked: Goal
) -> tuple[Asset, Array]:
    """The nearest second object that makes both as described, at another height if need be."""
    for factor in _HEIGHTS:
        size = drawn * (1, 1, factor)
        fits = [is_as_described([first, (a, shelf.size_of(a, size))], asked) for a in shelf.assets]
        if any(fits):
            return shelf.nearest(code, fits), size
    return shelf.nearest(code), drawn


def build_scene(
    task: Task,
    asked: Goal,
    slots: Mapping[str, Array],
    shelves: Mapping[str, Shelf],
    snap: Callable[[Array], Array] = quantize,
    library: Library = LIBRARY,
) -> World:
    """The scene that one sample describes, on a bare floor, with the gripper at home."""
    kinds = list(dict.fromkeys(task.kinds))
    objects: list[Placement] = []
    part = ""
    for number in range(len(task.kinds)):
        code, classes = np.split(slots[f"shape_{number}"], [CODE_SIZE])
        shelf = shelves[kinds[classes.argmax()]]
        drawn = slots[f"size_{number}"]
        if number:
            first = library.asset(objects[0].asset), objects[0].size
            asset, drawn = _second(first, shelf, code, drawn, asked)
        else:
            # The first cup may not have the colour that names the second.
            taken = LOOKS & {*asked.receiver_traits}
            fits = [could_be(a, task, asked) and taken.isdisjoint(a.traits) for a in shelf.assets]
            asset = shelf.nearest(code, fits)
            liking = dict(zip(task.part_names, slots["part"], strict=True))
            part = max((p.name for p in task.parts_of(asset, asked.part)), key=liking.__getitem__)
        objects.append(Placement(asset.name, shelf.size_of(asset, drawn), IDENTITY))

    drawn = slots["pose_0"]
    pose = poses.as_tuple(poses.pose(drawn[:3] * (1, 1, 0), snap(drawn[3:])))
    objects[0] = replace(objects[0], pose=pose)
    goal = float(slots["goal"][0])
    initial = asked.initial
    if initial is None:
        initial = float(np.clip(slots["initial"][0].round(), *task.initial_range(goal))) + 0.0
    fill = float(np.clip(slots.get("fill", [0])[0], *task.fill_range))
    scene = Scene(task.name, tuple(objects), part, initial, goal, IDENTITY, franka.HOME, None, fill)
    frame = task.stance_frame(build_world(scene, library))
    for number in range(1, len(objects)):
        beside = poses.as_tuple(beside_pose(frame, slots[f"pose_{number}"]))
        objects[number] = replace(objects[number], pose=beside)
    base = poses.as_tuple(base_pose(frame, slots["base"]))
    scene = replace(scene, objects=tuple(objects), base=base, manner=asked.manner)
    return build_world(scene, library)


def with_start(world: World, gripper: Array) -> World | None:
    """The world with the arm at a drawn gripper pose and state, if it can get there."""
    arm = arm_for(poses.pose(gripper[:3], poses.normalize(gripper[3:7])))
    if arm is None:
        return None
    start = (*poses.as_tuple(arm), franka.FINGER_TRAVEL if gripper[7] > 0.5 else 0.0)
    return replace(world, scene=replace(world.scene, start=start))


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
    here = np.array([*scene.objects[0].pose[:2], *scene.base[:2]], np.float32)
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
                return build_world(replace(scene.carried(shift), room=room.name), library)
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
            return build_world(replace(world.scene.carried(shift), room=rooms[index]), library)
    return None
