from dataclasses import replace

import numpy as np
import pytest

from dynscene_ext.core import poses
from dynscene_ext.core.records import Episode, Verdict
from dynscene_ext.formats.arnold import images, info
from dynscene_ext.sim.cameras import WATER, Drops, Renderer, drops_at, free_camera
from dynscene_ext.sim.cameras.drops import SWELL
from dynscene_ext.sim.liquid import simulate_water
from tests.worlds import one_step, thing

ABOVE = free_camera((0.01, 0, 0.3), (0, 0, 0), 0.4)


@pytest.fixture(scope="module")
def world():
    cups = thing("cup", "cup_02", fill=0.7), thing("beaker", "beaker_00", poses.on_floor(0, 0.5, 0))
    return one_step("transfer_water", cups, "rim", 40, base=poses.on_floor(-1.5, 0, 0))


@pytest.fixture(scope="module")
def resting(world):
    water = simulate_water(world, np.array([[item.pose for item in world.scene.things]]))
    return Drops(water.at(0), water.radius)


def draw(world, camera, water):
    return Renderer(world).render(world.start_poses(), camera, 64, 64, water=water)


def test_a_drop_has_the_outline_and_depth_of_its_sphere(world):
    camera, radius = free_camera((1, 0, 1), (2, 0, 1), 1.5), 0.04
    center = np.array([0.15, -0.1, -0.3])
    drops = poses.transform(camera.pose, [center, -center, (np.nan, 0, 0)])
    view = draw(world, camera, Drops(drops, radius / SWELL))
    row, column = (np.indices((64, 64)) - 32) / (32 / np.tan(0.75))
    rays = np.dstack([column, -row, -np.ones_like(row)])
    misses = np.linalg.norm(np.cross(poses.normalize(rays), center), axis=2)
    wet = view.bodies == WATER
    assert wet.sum() > 50 and np.array_equal(wet, misses < radius)
    offsets = rays[wet] * view.depth[wet, None] - center
    assert np.linalg.norm(offsets, axis=1) == pytest.approx(radius, abs=1e-5)


def test_water_fills_a_cup_to_its_level_in_blue_and_changes_nothing_else(world, resting):
    view, dry = draw(world, ABOVE, resting), draw(world, ABOVE, None)
    wet, cavity = view.bodies == WATER, world.handled.cavity
    level = cavity.bottom + 0.7 * (cavity.rim - cavity.bottom)
    assert wet[24:40, 24:40].all()
    assert 0.3 - np.median(view.depth[wet]) == pytest.approx(level, abs=0.003)
    assert (view.rgb[wet, 2] > 1.5 * view.rgb[wet, 0]).mean() > 0.95
    assert np.array_equal(view.rgb[~wet], dry.rgb[~wet])


def test_water_does_not_show_through_a_wall(world, resting):
    beside = free_camera((0.2, 0, 0.04), (0, 0, 0.04), 0.6)
    swollen = resting._replace(radius=2 * resting.radius)
    assert not (draw(world, beside, swollen).bodies == WATER).any()


def test_arnold_gets_a_water_class_and_one_cup_with_fluid(world, resting):
    view = draw(world, ABOVE, resting)
    classes = images.image(view, images.body_classes(world))["semanticSegmentation"]
    assert np.array_equal(classes == images.CLASSES.index("water"), view.bodies == WATER)
    episode = Episode(
        0, "scripted", "pour", world.scene, world.steps, np.empty((0, 8)), Verdict(None)
    )
    described = info.describe(world, episode)
    source, beaker = described["objects_parameters"]
    assert [item["has_water"] for item in described["config"]["objects"]] == [True, False]
    assert source["fluid_properties"] and beaker["fluid_properties"] is None
    assert [list(cup["part_physics_properties"]) for cup in (source, beaker)] == [["cup_shape"]] * 2
    dry = replace(world, scene=world.scene.with_thing("cup", fill=0.0))
    assert info.describe(dry, episode)["objects_parameters"][0]["fluid_properties"] is None


def test_a_stored_episode_shows_no_water_beside_its_carried_cup(demo, demo_run):
    episode, world, recording = demo["transfer_water"]
    with np.load(demo_run.recording_path(episode)) as arrays:
        stored = {name.removeprefix("water_") for name in arrays if name.startswith("water_")}
    assert stored == {"shares", "steps", "particles", "radius", "cups"}

    water, cup = recording.water, recording.poses[:, 0, :3]
    full = np.flatnonzero(water.shares[:, 0] == 100)
    nearest = np.abs(water.steps - full[:, None]).argmin(1)
    worst = np.linalg.norm(cup[full] - cup[water.steps[nearest]], axis=1).argmax()
    step, renderer = full[worst], Renderer(world)

    def wet_pixels(drops):
        """From the side, where a cup hides all that is in it."""
        eyes = cup[step] + [(0.12, 0, 0), (-0.12, 0, 0), (0, 0.12, 0), (0, -0.12, 0)]
        cameras = (free_camera(eye, cup[step] + (0, 0, 0.03), 1.0) for eye in eyes)
        bodies = world.recorded_poses(recording, step)
        views = (renderer.render(bodies, camera, 96, 96, 0, drops) for camera in cameras)
        return sum((view.bodies == WATER).sum() for view in views)

    assert wet_pixels(Drops(water.particles[nearest[worst]], water.radius)) > 20
    assert wet_pixels(drops_at(recording, step)) == 0
