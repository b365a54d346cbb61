"""The `info` member, from which ARNOLD's evaluator would rebuild the scene."""

from copy import deepcopy
from typing import Any

import numpy as np

from dynscene_ext.core.records import Episode
from dynscene_ext.formats.arnold import axes, names
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.model import Body
from dynscene_ext.world.world import World

# ARNOLD's assets have no such folder, so its evaluator cannot take one of its own for ours.
_OURS = "/VRKitchen2.0/dynscene"
_ROBOT = "/VRKitchen2.0/sample/robot/franka/franka.usd"
# ARNOLD's own settings, in cm: its evaluator fills a cup with PhysX particles, not with ours.
_FLUID = {
    "fluid_sphere_diameter": 0.72,
    "particle_mass": 3e-7,
    "particle_color": (0.25, 0.55, 0.95),
    "particle_system_schema_parameters": {
        "contact_offset": 0.9,
        "particle_contact_offset": 0.75,
        "rest_offset": 0.75,
        "solid_rest_offset": 0.0,
        "fluid_rest_offset": 0.45,
        "solver_position_iterations": 10,
        "wind": (0.0, 0.0, 0.0),
        "max_velocity": 40,
    },
}


def describe(world: World, episode: Episode) -> dict[str, Any]:
    scene, form = episode.scene, names.task_format(episode.task)
    initial, goal = form.target(episode)
    position, quaternion = axes.to_arnold(scene.base)
    joint = world.target.joint
    state = {"init_state": initial, "target_state": goal, "target_joint": joint and joint.name}
    placed = [axes.object_to_arnold(asset.bodies[0].pose) for asset in world.things.values()]
    config: dict[str, Any] = {
        "annotator": names.ANNOTATOR,
        "task_type": episode.task,
        "task_id": names.OBJECT_ID,
        "house_id": names.HOUSE_ID,
        "mission_id": str(episode.index),
        "robot_id": names.ROBOT_ID,
        "robot": {"type": "franka", "translate": position.tolist(), "orient": quaternion.tolist()},
        "objects": [
            {
                "asset_path": f"{_OURS}/objects/{asset.name}.usd",
                "obj_type": form.object_type,
                "obj_id": names.OBJECT_ID,
                "materials": [],
                "has_water": world.placement.fill > 0 and asset is world.handled,
                "translate": at.tolist(),
                "orient": turn.tolist(),
                "scale": [asset.size[axis] * axes.CM for axis in (0, 2, 1)],
            }
            for asset, (at, turn) in zip(world.things.values(), placed, strict=True)
        ],
        "state": state,
    }
    timeline = state | {"language_description": episode.instruction}
    return {
        "scene_parameters": {
            "usd_path": f"{_OURS}/rooms/{world.room.name}.usd",
            "task_type": episode.task,
            "traj_dir": "",
            "floor_material_url": f"{_OURS}/materials/floor.mdl",
            "wall_material_url": f"{_OURS}/materials/wall.mdl",
        },
        "robot_parameters": {
            "usd_path": _ROBOT,
            "robot_position": position,
            "robot_orientation_quat": quaternion,
        },
        "robot_shift": [0.0, 0.0, 0.0],
        "objects_parameters": [
            {
                "usd_path": item["asset_path"],
                "scale": np.array(item["scale"]),
                "object_position": np.array(item["translate"]),
                "orientation_quat": np.array(item["orient"]),
                "object_type": form.object_type,
                "args": config,
                "object_physics_properties": _physics(asset.bodies[0]),
                "part_physics_properties": _parts(world, asset),
                "fluid_properties": deepcopy(_FLUID) if item["has_water"] else None,
                "object_timeline_management": None if number else timeline,
            }
            for number, (asset, item) in enumerate(
                zip(world.things.values(), config["objects"], strict=True)
            )
        ],
        "config": config,
    }


def _parts(world: World, asset: Asset) -> dict[str, Any] | None:
    if asset.cavity:
        # The root is the rigid body, and a convex hull would close the cup.
        shape = {"is_rigid_body": False, "collision": "convexDecomposition"}
        return {"cup_shape": (_physics(asset.bodies[0]) or {}) | shape}
    if world.target.joint and asset is world.handled:
        return {"handle": _friction(world.target)}
    return None


def _physics(body: Body) -> dict[str, Any] | None:
    if not (body.free and body.inertia):
        return None
    return _friction(body) | {"is_rigid_body": True, "mass": body.inertia.mass}


def _friction(body: Body) -> dict[str, Any]:
    friction = max(shape.friction or 0.0 for shape in body.shapes)
    return {
        "has_physics_material": True,
        "static_friction": friction,
        "dynamic_friction": friction,
        "restitution": 0.0,
    }
