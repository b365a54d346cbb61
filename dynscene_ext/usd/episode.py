"""One episode as a layer.

/World                 variants: "simulate" (physics and joint targets), "replay" (recorded poses)
    Robot              links, Joints, and the cameras under their links
    Objects/<name>     bodies, Joints, and the Water that starts in a cup
    Room
    Lights
    Fluid              what PhysX needs to simulate water
/PhysicsScene          outside the default prim, so that a reference does not bring a second one
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from pxr import Sdf, Tf, Usd, Vt

from dynscene_ext.core import poses
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.core.recording import RATE, Plan, Recording, Water
from dynscene_ext.core.records import Episode, Floats
from dynscene_ext.usd import looks, motion, physics, shared, specs, water
from dynscene_ext.usd.specs import Units, define, over
from dynscene_ext.world.model import Body
from dynscene_ext.world.world import World

Mode = Literal["simulate", "replay"]
MODE = "mode"
"""The variant set. A prim has physics or animation, never both."""
MARK = "dynscene"
"""The key of the episode's description in the custom data of the root prim."""
ROOT = "World"


class _Group(NamedTuple):
    """Bodies under one prim at `frame`, which is the prim to move in order to move them all."""

    path: tuple[str, ...]
    frame: Floats
    bodies: Sequence[Body]
    in_file: Callable[[Units], shared.SharedLayer] | None = None


def author(world: World, episode: Episode, recording: Recording, units: Units) -> Sdf.Layer:
    """The layer, for the top of a folder that holds the files of `shared.write`."""
    layer = _playable(world, recording.plan, units, lambda part: f"./{part.file_name}")
    root, replay = layer.GetPrimAtPath(f"/{ROOT}"), _variant(layer, "replay")
    tracks = _tracks(world, recording)
    with Sdf.ChangeBlock():
        root.SetInfo("customData", {MARK: _description(episode, recording)})
        for group in _groups(world):
            for body in filter(lambda body: tracks[body.name].ndim > 1, group.bodies):
                track = poses.relative(group.frame, tracks[body.name])
                motion.set_track(over(replay, *group.path, body.name), track, units)
        if recording.water:
            _add_water(layer, world, recording.water, units)
    return layer


def stage_in_memory(world: World) -> Usd.Stage:
    """An export as it is before its targets and what was recorded are added."""
    plan = Plan(np.array([world.scene.start]), np.empty(0, int))
    return Usd.Stage.Open(_playable(world, plan, Units(), lambda part: part.layer.identifier))


def body_paths(world: World) -> dict[Body, Sdf.Path]:
    """Each body's prim, relative to the episode's root."""
    return {
        body: Sdf.Path("/".join(map(Tf.MakeValidIdentifier, (*group.path, body.name))))
        for group in _groups(world)
        for body in group.bodies
    }


def _groups(world: World) -> list[_Group]:
    things = (asset.bodies for asset in world.things.values())
    return [
        _Group(("Robot",), world.scene.base, world.links, partial(shared.robot, world)),
        *(_Group(("Objects", bodies[0].name), bodies[0].pose, bodies) for bodies in things),
        _Group(("Room",), IDENTITY, world.room.bodies, partial(shared.room, world)),
    ]


def _variant(layer: Sdf.Layer, mode: Mode) -> Sdf.PrimSpec:
    return layer.GetPrimAtPath(f"/{ROOT}").variantSets[MODE].variants[mode].primSpec


def _playable(
    world: World, plan: Plan, units: Units, address: Callable[[shared.SharedLayer], str]
) -> Sdf.Layer:
    references = {g.path: address(g.in_file(units)) for g in _groups(world) if g.in_file}
    layer = Sdf.Layer.CreateAnonymous()
    with Sdf.ChangeBlock():
        root = define(layer, ROOT, "Xform")
        _set_metadata(layer, len(plan.targets), units)
        physics.add_scene(layer, (0, 0, -1), units, fluid=bool(world.cups))
        looks.add_lights(root, world.room.lighting, units)
        define(root, "Objects", "Scope")

        modes = Sdf.VariantSetSpec(root, MODE)
        simulate, _ = (Sdf.VariantSpec(modes, mode).primSpec for mode in get_args(Mode))
        root.variantSetNameList.Prepend(MODE)
        root.variantSelections[MODE] = "simulate"
        starts = _tracks(world)
        for group in _groups(world):
            drawn = define(over(root, *group.path[:-1]), group.path[-1], "Xform")
            simulated = over(simulate, *group.path)
            _add_bodies(group, references.get(group.path), drawn, simulated, units)
            _add_joint_values(group, simulated, world, plan, units)
            for body in group.bodies:
                if world.support and body not in world.room.bodies:
                    pad = world.robot.gripper.pad_radius * (body.name in world.robot.jaw_links)
                    physics.fit_closely(over(simulated, body.name), body, units, pad)
                start = poses.relative(group.frame, starts[body.name])
                owner = drawn if start.ndim == 1 else simulated
                specs.place(over(owner, body.name), start.reshape(7), units)
        if world.cups:
            _add_liners(simulate, world, units)
    return layer


def _add_liners(simulate: Sdf.PrimSpec, world: World, units: Units) -> None:
    cavities = {asset.bodies[0]: asset.cavity for asset in world.cups.values()}
    cups, others = [], []
    for group in _groups(world):
        if cavity := cavities.get(group.bodies[0]):
            cups.append((over(simulate, *group.path, group.bodies[0].name), cavity))
        else:
            others.append(over(simulate, *group.path))
    water.add_liners(simulate, cups, others, units)


def _add_water(layer: Sdf.Layer, world: World, recorded: Water, units: Units) -> None:
    filled = next(iter(world.cups.values()))
    group = next(group for group in _groups(world) if group.bodies == filled.bodies)
    roots = layer.GetPrimAtPath(f"/{ROOT}"), _variant(layer, "simulate"), _variant(layer, "replay")
    drawn, simulated, replayed = (over(root, *group.path) for root in roots)
    water.add_particles(drawn, simulated, replayed, group.frame, recorded, units)
    water.make_fluid(roots[1], simulated, recorded, units)


def _description(episode: Episode, recording: Recording) -> dict[str, Any]:
    verdict = episode.verdict
    description = {
        "id": episode.id,
        "digest": episode.digest,
        "source": episode.source,
        "instruction": episode.instruction,
        "task": episode.task,
        "part": episode.step.part,
        "goal": float(episode.step.goal),
        "reached": verdict.reached,
        "robot": episode.scene.robot,
        "verified": verdict.verified,
        "engine": recording.engine,
        "arrivals": Vt.IntArray(recording.plan.arrivals.tolist()),
    }
    return {key: value for key, value in description.items() if value is not None}


def _set_metadata(layer: Sdf.Layer, steps: int, units: Units) -> None:
    layer.defaultPrim = ROOT
    layer.timeCodesPerSecond = RATE
    layer.startTimeCode, layer.endTimeCode = 0, steps
    layer.pseudoRoot.SetInfo("upAxis", "Z")
    layer.pseudoRoot.SetInfo("metersPerUnit", 1 / units.length)
    layer.pseudoRoot.SetInfo("kilogramsPerUnit", 1 / units.mass)


def _tracks(world: World, recording: Recording | None = None) -> dict[str, Array]:
    """World poses from the start on: (T + 1, 7), or (7,) for a body that cannot move."""
    joints, free = world.start[None], world.free_start[None]
    if recording:
        joints, free = np.vstack([joints, recording.joints]), np.vstack([free, recording.poses])
    return world.body_poses(joints, free)


def _add_bodies(
    group: _Group, reference: str | None, drawn: Sdf.PrimSpec, simulated: Sdf.PrimSpec, units: Units
) -> None:
    specs.place(drawn, group.frame, units)
    if reference:
        drawn.referenceList.Prepend(Sdf.Reference(reference, shared.DRAWN))
        simulated.referenceList.Prepend(Sdf.Reference(reference, shared.SIMULATED))
    else:
        looks.add_bodies(drawn, group.bodies, units, ".")
        own_pairs = combinations([body.name for body in group.bodies], 2)
        physics.add_bodies(simulated, group.bodies, units, own_pairs)
        if group.bodies[0].free:
            physics.keep_awake(over(simulated, group.bodies[0].name))


def _add_joint_values(
    group: _Group, simulated: Sdf.PrimSpec, world: World, plan: Plan, units: Units
) -> None:
    targets = world.robot.joint_positions(plan.targets)
    for column, (body, joint) in enumerate(zip(world.jointed, world.joints, strict=True)):
        if body in group.bodies:
            prim = over(simulated, physics.JOINTS, joint.name)
            motion.set_state(prim, joint, world.start[column], units)
            if joint.drive:
                motion.set_targets(prim, joint, targets[:, column], units)
            if joint.drive and joint not in world.robot.joints:  # the scene sets the grip
                physics.set_drive(prim, joint.drive, physics.Axis.of(joint, units))
