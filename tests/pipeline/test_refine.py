from dataclasses import replace

import numpy as np
import pytest
import torch

from dynscene_ext.core import poses
from dynscene_ext.core.records import Request
from dynscene_ext.generation import refine
from dynscene_ext.models.weights import Layouts
from dynscene_ext.tasks import TASKS, build_world
from dynscene_ext.tasks.features import scene_slots
from dynscene_ext.world import clearance
from dynscene_ext.world.library import KINDS, LIBRARY


def test_quantization_stands_a_tilted_object_upright():
    rng = np.random.default_rng(0)
    for heading in rng.uniform(-np.pi, np.pi, 100):
        tilt = poses.about(poses.normalize((*rng.normal(size=2), 0)), np.radians(5.5))
        snapped = refine.quantize(poses.multiply(tilt, poses.about(poses.Z, heading)))
        assert poses.rotate(snapped, poses.Z) == pytest.approx(poses.Z)
        assert poses.angle_between(snapped, poses.about(poses.Z, heading)) < np.radians(9)


@pytest.mark.parametrize("name", TASKS)
def test_slots_give_their_scene_back(demo, name):
    _, world, _ = demo[name]
    rng = np.random.default_rng(0)
    catalogues = {
        kind: refine.Catalogue(
            LIBRARY.assets(kind), rng.normal(size=(len(LIBRARY.assets(kind)), 32))
        )
        for kind in KINDS
    }
    codes = {a.name: c for s in catalogues.values() for a, c in zip(s.assets, s.codes, strict=True)}
    slots = scene_slots(world, codes)
    again = refine.build_scene(TASKS[name], Request(name), slots, catalogues, world.robot)
    assert [item.asset for item in again.scene.things] == [i.asset for i in world.scene.things]
    assert again.step.part == world.step.part
    for slot, values in scene_slots(again, codes).items():
        if slot != "gripper":
            assert values == pytest.approx(slots[slot], abs=0.07 if slot == "pose_0" else 1e-9)


def test_the_nearest_layout_wins_unless_it_collides(demo):
    scene, steps = demo["pickup_object"][0].scene, demo["pickup_object"][0].steps
    world = build_world(replace(scene, room=None), steps=steps)
    area = clearance.working_area(world)
    fits = [name for name in LIBRARY.room_names() if LIBRARY.room(name).has_space_for(area)]
    blocked = next(name for name in LIBRARY.room_names() if name not in fits)
    layouts = Layouts(3, [fits[0], blocked, fits[1]])
    here = torch.tensor([*scene.things[0].pose[:2], *scene.base[:2]])
    layouts.positions.copy_(here + torch.tensor([[0.3], [0.0], [0.2]]))
    layouts.room_of.copy_(torch.arange(3))
    rng = np.random.default_rng(0)
    assert refine.with_room(world, layouts, LIBRARY.room_names(), rng).scene.room == fits[1]
    far_out = build_world(world.scene.carried(poses.on_floor(9, 0, 0)), steps=steps)
    drawn_in = refine.with_room(far_out, layouts, LIBRARY.room_names(), rng)
    assert drawn_in.room.has_space_for(clearance.working_area(drawn_in))
    assert refine.with_room(world, layouts, [], rng) is None
