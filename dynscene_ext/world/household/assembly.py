"""From a draft to an asset: centred, weighed and painted."""

from dataclasses import dataclass, replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.world import meshes
from dynscene_ext.world.assets import OBJECT, WHOLE, Asset
from dynscene_ext.world.household.draft import Collider, Draft, Kind, Paint
from dynscene_ext.world.model import Body, Inertia, Material, Mesh, Part, Shape
from dynscene_ext.world.procedural.pieces import COLORS, slab

_UNSCALED = (1.0, 1.0, 1.0)
_NATURAL = {
    "green": (0.4, 0.62, 0.18),
    "yellow": (0.96, 0.83, 0.2),
    "red": (0.8, 0.14, 0.11),
    "orange": (0.96, 0.52, 0.12),
    "purple": (0.38, 0.16, 0.44),
    "brown": (0.53, 0.36, 0.19),
}


@dataclass(frozen=True, eq=False)
class Unpainted:
    """What all colours of one variant share."""

    asset: Asset
    """With its colliders alone."""
    drawn: dict[Material | Paint, Mesh]
    tint: Array

    def painted(self, name: str, color: str | None) -> Asset:
        (body,) = self.asset.bodies
        drawn = (
            Shape("mesh", _UNSCALED, material=self._material(finish, color), mesh=mesh)
            for finish, mesh in self.drawn.items()
        )
        traits = (color, *self.asset.traits) if color else self.asset.traits
        body = replace(body, shapes=(*drawn, *body.shapes))
        return replace(self.asset, name=name, bodies=(body,), traits=traits)

    def _material(self, finish: Material | Paint, color: str | None) -> Material:
        if isinstance(finish, Material):
            return finish
        assert color
        hue = _NATURAL.get(color, COLORS[color]) if finish.natural else COLORS[color]
        shaded = (self.tint + hue + finish.blush) * finish.shade
        return replace(finish.finish, color=poses.as_tuple(shaded.clip(0, 1).round(3)))


def assemble(key: str, kind: Kind, variant: int) -> Unpainted:
    draft = Draft(key, variant)
    kind.make(draft)
    drawn = {finish: meshes.merge(pieces) for finish, pieces in draft.drawn.items()}
    solid = np.vstack([collider.mesh.vertices for collider in draft.colliders])
    points = np.vstack([solid, *(mesh.vertices for mesh in drawn.values())])
    low, high = points.min(0), points.max(0)
    low[2] = solid[:, 2].min()
    origin = np.zeros(3) if draft.hollow else np.array([*(low + high)[:2] / 2, low[2]])

    def placed(mesh: Mesh) -> Mesh:
        # Where the drawing bulges below the facet that it rests on, it is flattened.
        vertices = np.maximum(mesh.vertices - origin, (-np.inf, -np.inf, 0))
        return Mesh(vertices.round(5), mesh.faces)

    friction = round(draft.rng.uniform(0.5, 0.9), 2)
    colliders = [replace(collider, mesh=placed(collider.mesh)) for collider in draft.colliders]
    shapes = tuple(_shape(collider, friction) for collider in colliders)
    size = poses.as_tuple((high - low).round(5))
    asset = Asset(
        key,
        OBJECT,
        size,
        (Body(key, shapes, free=True, inertia=_inertia(colliders)),),
        (Part(WHOLE, key, poses.as_tuple(((low + high) / 2 - origin).round(5)), size),),
        traits=kind.materials,
        cavity=draft.cavity,
        nouns=kind.nouns,
        stands=kind.stands,
        hollow=draft.hollow,
    )
    tint = draft.rng.uniform(-0.012, 0.012, 3) + draft.rng.uniform(-0.02, 0.02)
    return Unpainted(asset, {finish: placed(mesh) for finish, mesh in drawn.items()}, tint)


def _shape(collider: Collider, friction: float) -> Shape:
    if collider.is_box:
        return slab(collider.mesh.vertices.min(0), collider.mesh.vertices.max(0), None, friction)
    return Shape("mesh", _UNSCALED, friction=friction, mesh=collider.mesh)


def _inertia(colliders: list[Collider]) -> Inertia:
    """Summed over the tetrahedra between the origin and each face."""
    corners = np.vstack([one.mesh.vertices[one.mesh.faces] for one in colliders])
    counts = [len(one.mesh.faces) for one in colliders]
    masses = np.repeat([one.density for one in colliders], counts) * np.linalg.det(corners) / 6
    mass, sums = masses.sum(), corners.sum(1)
    center = masses @ sums / (4 * mass)
    points = np.concatenate([corners, sums[:, None]], 1)
    spread = np.einsum("f,fpi,fpj->ij", masses, points, points) / 20
    spread -= mass * np.outer(center, center)
    tensor = np.trace(spread) * np.eye(3) - spread
    # Every kind is mirrored in y or in z, or nearly, so one turn finds its principal axes.
    first, second = max((0, 1), (1, 2), (2, 0), key=lambda pair: abs(tensor[pair]))
    angle = 0.0
    if abs(tensor[first, second]) > 1e-3 * np.trace(tensor):
        gap = tensor[first, first] - tensor[second, second]
        angle = np.arctan2(2 * tensor[first, second], gap) / 2
    turn = poses.about(np.eye(3)[3 - first - second], angle)
    axes = poses.matrix(turn)
    moments = np.diag(axes.T @ tensor @ axes)
    frame = (*poses.as_tuple(center.round(5)), *poses.as_tuple(turn.round(9)))
    return Inertia(round(float(mass), 6), frame, poses.as_tuple(moments.round(12)))
