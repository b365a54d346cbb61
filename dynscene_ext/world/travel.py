"""Keeps drawers in their case.

A file's joint limit may not: USD and PhysX do not scale a prismatic limit with its prims.
"""

from dataclasses import replace

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.world import meshes
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.model import Body
from dynscene_ext.world.slices import cm, outline

LEAST_TRAVEL = 0.05
_OVERLAP = 0.02
"""How much of a fully open drawer is still in its case."""


def cap_travel(asset: Asset) -> tuple[Asset, list[str]]:
    """The asset with no drawer that can leave it, and a note on each that could.

    A drawer that is too shallow to open is no longer a part. A sound asset is returned as it is.
    """
    case, *others = asset.bodies
    drawers = [body for body in others if body.joint and body.joint.kind == "slide"]
    if not drawers:
        return asset, []
    walls, names = _triangles(case), {part.body: part.name for part in asset.parts}
    bodies, notes = {body.name: body for body in asset.bodies}, []
    for drawer in drawers:
        assert drawer.joint
        depth, travel = _depth_inside(drawer, walls), drawer.joint.limits[1]
        if (most := depth - _OVERLAP) > travel - 1e-6:
            continue
        subject = f"The {names[drawer.name]} drawer"
        if most < LEAST_TRAVEL:
            notes.append(
                f"{subject} stays shut: it reaches only {cm(depth)} into its case, and needs "
                f"a tray of {cm(LEAST_TRAVEL + _OVERLAP)}."
            )
            bodies[drawer.name] = replace(drawer, joint=None)
        else:
            notes.append(
                f"{subject} opens {cm(most)}, not the file's {cm(travel)}: it reaches only "
                f"{cm(depth)} into its case."
            )
            bodies[drawer.name] = replace(drawer, joint=replace(drawer.joint, limits=(0.0, most)))
    parts = tuple(part for part in asset.parts if bodies[part.body].joint)
    return replace(asset, bodies=tuple(bodies.values()), parts=parts) if notes else asset, notes


def _depth_inside(drawer: Body, walls: Array) -> float:
    """How far a shut drawer, whose origin is on its face, reaches behind the case's front.

    The front is taken at the drawer's height, since a top or a plinth may stand out further.
    """
    face, _, height = drawer.pose[:3]
    level = height + drawer.bounds[:, 2].mean()
    beside = outline(walls, 2, level, level)[..., 0]
    front = max(face, beside.min()) if beside.size else face
    return max(float(face + drawer.bounds[1, 0] - front), 0.0)


def _triangles(body: Body) -> Array:
    drawn = (meshes.triangulate(shape) for shape in body.shapes if shape.material)
    return np.concatenate([mesh.vertices[mesh.faces] for mesh in drawn])
