"""From a file's links to a robot: one body for each joint, with servos that suit its size."""

import re
from dataclasses import replace
from itertools import combinations, compress

import numpy as np
from scipy.spatial.transform import Rotation

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.importers.robots import servos, shapes
from dynscene_ext.importers.robots.description import Description, Link, named
from dynscene_ext.importers.robots.jaws import FINGER_LENGTH, TIP, Jaws, find_jaws
from dynscene_ext.importers.robots.settings import RobotSettings
from dynscene_ext.world.model import Body, Inertia, Shape
from dynscene_ext.world.robot import Gripper, Robot

_JOINTS = range(5, 10)
_REACH = (0.15, 3.0)
_TOOL_SPEED = (1.0, 2.5)
_THINNEST = 0.005
_PAD_RADIUS = 0.007
_LEAST_MASS, _LEAST_MOMENT = 0.01, 1e-6


def assemble(
    model: Description, settings: RobotSettings, name: str, notices: dict[str, bytes]
) -> tuple[Robot, list[str]]:
    """The robot, and notes on what was assumed or will hinder it. Raises InputError."""
    carrier, named_tool = named("link or site", settings.tool, model.frames)
    fingers = _geared(model, settings)
    arm = _arm(model, carrier, fingers)
    base = _merge_fixed(model)
    jaws = find_jaws(arm[-1], fingers, named_tool)
    limits, notes = servos.arm_limits(arm, settings)
    if jaws.gap > _THINNEST:
        notes.append(f"Its jaws close only to {100 * jaws.gap:.1f} cm, so thinner handles slip.")
    servos.drive_arm(arm, fingers, limits)
    speed = servos.drive_fingers(fingers, jaws, settings.grip_force)
    names = _names([base, *arm, *fingers])
    links, fixed_jaw = _bodies(base, arm, fingers, jaws, names)
    sides = tuple(tuple(names[link] for link in side) or fixed_jaw for side in jaws.sides)
    hand = names[arm[-1].name]
    adjoining = {(link.parent, link.name) for link in links if link.parent}
    in_hand = [link.name for link in links[len(arm) :]]
    fixed_side = (not jaws.sides[1]) - (not jaws.sides[0])
    stem = _identifier(name)
    robot = Robot(
        stem,
        links,
        hand,
        poses.as_tuple(poses.relative(arm[-1].frame, jaws.tool)),
        Gripper(sides, jaws.closed, jaws.open, speed, jaws.span, _PAD_RADIUS, fixed_side),
        (*(0.0,) * len(arm), jaws.open),
        poses.as_tuple(limits.acceleration),
        _TOOL_SPEED,
        cameras=(),
        ignored_pairs=tuple(sorted(adjoining | set(combinations(in_hand, 2)))),
        posture_weights=(0.0,) * len(arm),
        ik_seeds=(),
        package="robots",
        notices=notices,
    )
    if not _REACH[0] < robot.reach < _REACH[1]:
        raise InputError(f"Its reach is {robot.reach:.3g} m; lengths must be in metres.")
    return robot, notes


def _geared(model: Description, settings: RobotSettings) -> list[Link]:
    """The link of the gripper's driven joint, then those that move with it."""
    joints = model.joints
    driven = named("joint", settings.gripper, joints)
    assert driven.joint
    ratios = {driven: 1.0}
    ratios |= {named("joint", name, joints): ratio for name, ratio in settings.follows.items()}
    for _ in joints:  # the file's gears count in either direction, and through each other
        for link in joints.values():
            if link.joint and link.joint.follows and link.joint.gearing:
                leader = named("joint", link.joint.follows, joints)
                if leader in ratios:
                    ratios.setdefault(link, ratios[leader] * link.joint.gearing)
                elif link in ratios:
                    ratios[leader] = ratios[link] / link.joint.gearing
    if ratios[driven] != 1:
        raise InputError(f"The gripper's joint {driven.joint.name} cannot follow itself.")
    for link, ratio in ratios.items():
        assert link.joint
        follows = None if link is driven else driven.joint.name
        link.joint = replace(link.joint, follows=follows, gearing=ratio) if ratio else None
    return [driven, *(one for one in model.links.values() if ratios.get(one) and one is not driven)]


def _arm(model: Description, carrier: str, fingers: list[Link]) -> list[Link]:
    """The links of the joints from the base to the tool."""
    path = model.ancestors(carrier)
    arm = [link for link in path if link.joint]
    if any(link in fingers for link in path):
        raise InputError(
            f"The tool {carrier} moves with the gripper's joint; name a frame on the hand."
        )
    if stray := [n for n, link in model.joints.items() if link not in (*arm, *fingers)]:
        raise InputError(
            f"These joints neither carry the tool nor move with the gripper: {', '.join(stray)}. "
            "Give each one's ratio to the gripper's joint under follows, or 0 to lock it."
        )
    if len(arm) not in _JOINTS:
        raise InputError(f"It has {len(arm)} arm joints, not {_JOINTS[0]} to {_JOINTS[-1]}.")
    for link in (*arm, fingers[0]):
        assert link.joint
        if link.joint.limits[0] >= link.joint.limits[1]:
            raise InputError(f"The joint {link.joint.name} has no range; give its limits.")
        if link in arm and (link.joint.kind != "hinge" or link.joint.follows):
            raise InputError(f"The arm's joint {link.joint.name} must be a hinge of its own.")
    for link in fingers:
        above = model.ancestors(link.name)[:-1]
        if arm[-1] not in above:
            raise InputError(f"The gripper's link {link.name} is not on the tool's hand.")
        if link is fingers[0] and any(other in fingers for other in above):
            raise InputError("The gripper's joint must be one that is on the hand itself.")
    return arm


def _merge_fixed(model: Description) -> Link:
    """Fold each link without a joint into its parent. Returns the base, moved onto the floor."""
    base, *others = model.links.values()
    owners = {base.name: base}
    for link in others:
        owner = owners[link.parent or ""]
        link.parent, owners[link.name] = owner.name, link if link.joint else owner
        if not link.joint:
            owner.shapes += link.shapes
            _add_mass(owner, link)
    if not base.shapes:
        raise InputError("Its base has no shapes.")
    first = next(link for link in others if link.joint)
    lowest = shapes.points(base.shapes)[:, 2].min()
    base.frame = poses.pose((*first.frame[:2], lowest))
    return base


def _add_mass(owner: Link, link: Link) -> None:
    if link.mass <= 0:
        return
    center = (owner.mass * owner.center + link.mass * link.center) / (owner.mass + link.mass)
    owner.tensor = sum(servos.tensor_about(center, one) for one in (owner, link)) + np.zeros((3, 3))
    owner.mass, owner.center = owner.mass + link.mass, center


def _names(links: list[Link]) -> dict[str, str]:
    """Prim names that no two links share, nor a link and a thing."""
    names = [f"robot_{_identifier(link.name)}" for link in links]
    return {
        link.name: name if names.count(name) == 1 else f"{name}_{number}"
        for number, (link, name) in enumerate(zip(links, names, strict=True))
    }


def _bodies(
    base: Link, arm: list[Link], fingers: list[Link], jaws: Jaws, names: dict[str, str]
) -> tuple[tuple[Body, ...], tuple[str, ...]]:
    """Also the name of the body that is split off the hand as a fixed jaw, if there is one."""
    links, hand = {link.name: link for link in (base, *arm, *fingers)}, arm[-1]
    bodies, tips = [], list[Shape]()
    for link in links.values():
        solid = shapes.colliders(shapes.seen_from(link.frame, link.shapes))
        if link in fingers or (link is hand and not all(jaws.sides)):
            in_tool = shapes.seen_from(jaws.tool, link.shapes)
            pieces = shapes.colliders(in_tool, shapes.cuts_behind(TIP, FINGER_LENGTH))
            tool_from_link = poses.relative(jaws.tool, link.frame)
            if link is hand:
                is_tip = [
                    shapes.points([one])[:, 2].min() > TIP - FINGER_LENGTH - 1e-4 for one in pieces
                ]
                tips = shapes.seen_from(tool_from_link, compress(pieces, is_tip))
                pieces = list(compress(pieces, np.logical_not(is_tip)))
            solid = shapes.seen_from(tool_from_link, pieces)
        looks = shapes.drawn(shapes.seen_from(link.frame, link.shapes))
        body = Body(names[link.name], (*looks, *solid), inertia=_inertia(link))
        if link.joint and link.parent:
            follows = link.joint.follows and f"{names[fingers[0].name]}_joint"
            joint = replace(link.joint, name=f"{body.name}_joint", follows=follows)
            pose = poses.as_tuple(poses.relative(links[link.parent].frame, link.frame))
            body = replace(body, pose=pose, parent=names[link.parent], joint=joint)
        bodies.append(body)
    if not tips:
        return tuple(bodies), ()
    light = Inertia(_LEAST_MASS, IDENTITY, (_LEAST_MOMENT,) * 3)
    jaw = Body(f"{names[hand.name]}_fixed_jaw", tuple(tips), parent=names[hand.name], inertia=light)
    return (*bodies, jaw), (jaw.name,)


def _inertia(link: Link) -> Inertia:
    """With moments that a real body could have, since engines refuse others."""
    moments, axes = np.linalg.eigh(link.tensor)
    moments = moments.clip(_LEAST_MOMENT)
    moments[:2] += max(moments[2] - moments[:2].sum(), 0) * 0.501
    turn = Rotation.from_matrix(axes * np.linalg.det(axes)).as_quat(scalar_first=True)
    center: Array = link.center if link.mass > 0 else link.frame[:3]
    frame = poses.as_tuple(poses.relative(link.frame, poses.pose(center, turn)))
    return Inertia(max(link.mass, _LEAST_MASS), frame, poses.as_tuple(moments))


def _identifier(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", text.lower()).strip("_")[:40] or "arm"
