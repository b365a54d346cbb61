"""Reads an MJCF file, through MuJoCo's own compiler."""

from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import mujoco
import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.importers.robots.description import FRICTION, Description, Link
from dynscene_ext.world.model import Joint, Material, Mesh, Shape

_SLIDE = int(mujoco.mjtJoint.mjJNT_SLIDE)
"""Free and ball joints come before it, and hinges after."""
_HIDDEN_GROUPS = 3
"""MuJoCo's viewer draws the groups below this."""


def read(path: Path, root: Element) -> Description:
    try:
        model = mujoco.MjModel.from_xml_path(str(path))
    except (ValueError, mujoco.FatalError) as error:
        raise InputError(f"MuJoCo cannot read it: {' '.join(str(error).split())}") from error
    data, gears = mujoco.MjData(model), _gears(model)
    scalar = model.jnt_type >= _SLIDE
    data.qpos[model.jnt_qposadr[scalar]] = 0
    for joint, (_, _, offset) in gears.items():
        data.qpos[model.jnt_qposadr[joint]] = offset
    mujoco.mj_kinematics(model, data)
    links = [_link(model, data, body, gears) for body in range(model.nbody)]
    for geom in np.flatnonzero(model.geom_bodyid).tolist():  # the world's own are only its scene
        links[model.geom_bodyid[geom]].shapes += _shapes(model, data, geom)
    frames = {link.name: (link.name, link.frame) for link in links[1:]}
    for site in filter(lambda site: site.name, map(model.site, range(model.nsite))):
        pose = _pose(data.site_xpos[site.id], data.site_xmat[site.id])
        frames[site.name] = links[site.bodyid[0]].name, pose
    return Description({link.name: link for link in links}, frames)


def _gears(model: Any) -> dict[int, tuple[int, float, float]]:
    """For each joint that an equality ties to another: that one, the ratio and the offset."""
    gears = {}
    for row in np.flatnonzero(model.eq_type == int(mujoco.mjtEq.mjEQ_JOINT)):
        joint, leader = model.eq_obj1id[row], model.eq_obj2id[row]
        offset, ratio, *curve = model.eq_data[row, :5].tolist()
        if leader >= 0 and not any(curve):
            own, other = model.qpos0[model.jnt_qposadr[[joint, leader]]]
            gears[joint] = leader, ratio, own + offset - ratio * other
    return gears


def _link(model: Any, data: Any, body: int, gears: dict[int, tuple[int, float, float]]) -> Link:
    parent = _name(model.body(model.body_parentid[body])) if body else None
    link = Link(_name(model.body(body)), parent, poses.pose(data.xpos[body], data.xquat[body]))
    turn = data.ximat[body].reshape(3, 3)
    link.mass, link.center = float(model.body_mass[body]), data.xipos[body].copy()
    link.tensor = turn * model.body_inertia[body] @ turn.T
    if not model.body_jntnum[body]:
        return link
    joint = model.joint(model.body_jntadr[body])
    if model.body_jntnum[body] > 1 or joint.type[0] < _SLIDE:
        raise InputError(f"The body {link.name} must be fixed, or have one hinge or slide.")
    is_slide = joint.type[0] == _SLIDE
    limits = poses.as_tuple(joint.range if joint.limited[0] else (-2 * np.pi, 2 * np.pi))
    link.joint = Joint(
        _name(joint), "slide" if is_slide else "hinge", poses.as_tuple(joint.axis), limits
    )
    if joint.id in gears:
        leader, ratio, _ = gears[joint.id]
        link.joint = replace(link.joint, follows=_name(model.joint(leader)), gearing=ratio)
    link.frame[:3], link.effort = data.xanchor[joint.id], _effort(model, joint.id)
    return link


def _effort(model: Any, joint: int) -> float | None:
    drives = (model.actuator_trntype == int(mujoco.mjtTrn.mjTRN_JOINT)) & (
        model.actuator_trnid[:, 0] == joint
    )
    geared = model.actuator_forcerange[drives, 1] * np.abs(model.actuator_gear[drives, 0])
    limits = (*geared, model.jnt_actfrcrange[joint, 1])
    return min((float(limit) for limit in limits if limit > 0), default=None)


def _shapes(model: Any, data: Any, number: int) -> list[Shape]:
    geom, kinds = model.geom(number), mujoco.mjtGeom
    at = poses.as_tuple(_pose(data.geom_xpos[number], data.geom_xmat[number]))
    x, y, z = (2 * geom.size).tolist()
    match kinds(geom.type[0]):
        case kinds.mjGEOM_BOX:
            shape = Shape("box", (x, y, z), at)
        case kinds.mjGEOM_CYLINDER:
            shape = Shape("cylinder", (x, x, y), at)
        case kinds.mjGEOM_CAPSULE:
            shape = Shape("capsule", (x, x, x + y), at)
        case kinds.mjGEOM_SPHERE:
            shape = Shape("sphere", (x, x, x), at)
        case kinds.mjGEOM_MESH:
            mesh = model.mesh(geom.dataid[0])
            vertices = model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]].astype(float)
            faces = model.mesh_face[mesh.faceadr[0] :][: mesh.facenum[0]].copy()
            shape = Shape("mesh", (1.0, 1.0, 1.0), at, mesh=Mesh(vertices, faces))
        case other:
            body, kind = _name(model.body(geom.bodyid[0])), other.name.removeprefix("mjGEOM_")
            raise InputError(f"The body {body} has a geom of the type {kind.lower()}; use a mesh.")
    rgba = geom.rgba if geom.matid[0] < 0 else model.mat_rgba[geom.matid[0]]
    is_drawn, collides = geom.group[0] < _HIDDEN_GROUPS and rgba[3], geom.contype | geom.conaffinity
    drawn = [replace(shape, material=Material(poses.as_tuple(rgba[:3]), 0.4))] if is_drawn else []
    return drawn + ([replace(shape, friction=FRICTION)] if collides[0] else [])


def _name(element: Any) -> str:
    return element.name or f"unnamed_{element.id}"


def _pose(position: Array, matrix: Array) -> Array:
    mujoco.mju_mat2Quat(turn := np.empty(4), matrix)
    return poses.pose(position, turn)
