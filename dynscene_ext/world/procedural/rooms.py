"""Rooms: four walls with furniture along them and loose things on the floor. No ceiling."""

from dataclasses import replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Floats
from dynscene_ext.world import footprints
from dynscene_ext.world.assets import Room
from dynscene_ext.world.model import Body, Inertia, Lighting, Material, Pattern, Shape
from dynscene_ext.world.procedural import furniture, pieces
from dynscene_ext.world.procedural.pieces import FRICTION, Rng, any_color, pick, slab

_HEIGHT = 2.5
_TRIM = Material((0.94, 0.93, 0.9), 0.5)
_GLASS = Material((0.66, 0.82, 0.97), 0.1)
_TRIES = 8
TIDY = "_tidy"
_LIKE_SUPPORTS = ("table", "bookcase")


def bare_floor() -> Room:
    """Where a scene stands when no room was found for it."""
    return Room("", (20.0, 20.0), (_floor((8.0, 8.0), Material()),), Lighting())


def room(name: str, rng: Rng) -> Room:
    size = (rng.uniform(4.2, 5.8), rng.uniform(3.8, 5.0))
    bodies = [_floor(size, _flooring(rng))]
    if rng.random() < 0.5:
        x, y = rng.uniform(0.6, 1.2, 2)
        bodies.append(Body("rug", (slab((-x, -y, 0), (x, y, 0.0005), pieces.cloth(rng), None),)))
    patterns: tuple[Pattern, ...] = ("plain", "plain", "stripes", "fabric", "tiles")
    paint = Material(any_color(rng, rng.uniform(0.6, 0.9)), 0.9, 0, pick(rng, patterns), 1.2)
    bodies += [_wall(size, side, paint, rng) for side in range(4)]
    bodies += _furnishings(size, rng)
    heading, elevation = rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(58, 82))
    sun = poses.normalize((np.cos(heading), np.sin(heading), np.tan(elevation)))
    warmth = rng.uniform(-0.05, 0.12)
    color = (min(1.0, 1 + warmth), 1 - abs(warmth) / 2, min(1.0, 1 - warmth))
    lighting = Lighting(poses.as_tuple(sun), color, rng.uniform(0.35, 0.6), rng.uniform(0.55, 0.8))
    return Room(name, size, tuple(bodies), lighting)


def tidied(room: Room) -> Room:
    """Without what an instruction about a table might be taken to name."""
    kept = (b for b in room.bodies if not (b.free or b.name.startswith(_LIKE_SUPPORTS)))
    return replace(room, name=room.name + TIDY, bodies=tuple(kept))


def against_wall(size: Floats, side: int, along: float, away: float) -> Array:
    """The pose whose +x faces wall `side`, `away` from it; `along` runs from -1 to 1."""
    depth, length = size[::-1] if side % 2 else size
    local = poses.pose((depth / 2 - away, along * length / 2, 0))
    return poses.compose(poses.on_floor(0, 0, side * np.pi / 2), local)


def _floor(size: Floats, material: Material) -> Body:
    return Body("floor", (Shape("plane", (*size, 0.0), material=material, friction=FRICTION),))


def _flooring(rng: Rng) -> Material:
    tiles = Material(any_color(rng, 0.75), 0.35, 0, "tiles", rng.uniform(1.2, 2.0))
    planks = replace(pieces.wood(rng), pattern="planks", period=rng.uniform(1.0, 1.6))
    carpet = replace(pieces.cloth(rng), color=any_color(rng, 0.6))
    return pick(rng, (planks, planks, planks, tiles, carpet))


def _wall(size: Floats, side: int, paint: Material, rng: Rng) -> Body:
    half = size[1 - side % 2] / 2

    def framed(y: float, width: float, low: float, high: float, face: Material) -> list[Shape]:
        outer, inner = width / 2 + 0.05, width / 2
        return [
            slab((-0.006, y - outer, max(low - 0.05, 0)), (0, y + outer, high + 0.05), _TRIM, None),
            slab((-0.009, y - inner, low), (0, y + inner, high), face, None),
        ]

    shapes = [
        slab((0, -half - 0.1, 0), (0.1, half, _HEIGHT), paint),
        slab((-0.004, -half, 0), (0, half, 0.09), _TRIM, None),
    ]
    first, second = rng.permutation([-1, 1]) * rng.uniform(0.75, half - 0.8, 2)
    if side == 0:
        shapes += framed(first, 0.85, 0, 2.0, pieces.wood(rng))
    elif rng.random() < 0.7:
        shapes += framed(first, rng.uniform(0.7, 1.3), 0.9, 2.1, _GLASS)
    picture = Material(any_color(rng), 0.8, 0, "tiles", 0.9)
    shapes += framed(second, rng.uniform(0.3, 0.8), 1.3, rng.uniform(1.6, 1.9), picture)
    return Body(f"wall_{side}", tuple(shapes), poses.as_tuple(against_wall(size, side, 0, 0)))


def _furnishings(size: Floats, rng: Rng) -> list[Body]:
    makers = [furniture.FURNITURE[i] for i in rng.permutation(len(furniture.FURNITURE))]
    makers = makers[: rng.integers(5, 8)] + [pick(rng, furniture.LOOSE) for _ in range(5)]
    bodies, taken = [], np.empty((0, 5))
    for number, make in enumerate(makers):
        body = Body(f"{make.__name__}_{number}", tuple(make(rng)))
        low, high = body.bounds
        if make in furniture.LOOSE:
            center, sides = poses.as_tuple((low + high) / 2), poses.as_tuple(high - low)
            inertia = Inertia.of_box(rng.uniform(0.15, 0.6), center, sides)
            body = replace(body, free=True, inertia=inertia)
        for _ in range(_TRIES):
            if body.free:
                x, y = rng.uniform(-0.45, 0.45, 2) * size
                pose = poses.on_floor(x, y, rng.uniform(0, 2 * np.pi))
            else:
                side = int(rng.integers(4))
                reach = 1 - (2 * max(high[1], -low[1]) + 0.1) / size[1 - side % 2]
                pose = against_wall(size, side, rng.uniform(-reach, reach), high[0] + 0.03)
            rectangle = footprints.under(pose, (low, high))[None]
            if (footprints.overlap(rectangle, taken) < -0.08).all():
                bodies.append(replace(body, pose=poses.as_tuple(pose)))
                taken = np.vstack([taken, rectangle])
                break
    return bodies
