"""These tests need only numpy, usd-core and Pillow, as the code that runs in Isaac Sim does."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from pxr import Usd

from dynscene_ext.core import poses
from dynscene_ext.core.recording import Recording
from dynscene_ext.core.records import Episode, Thing
from dynscene_ext.core.run import Run
from dynscene_ext.usd.export import export_stage
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.meshes import lathe
from dynscene_ext.world.model import Body, Inertia, Joint, Material, Shape
from dynscene_ext.world.world import World, world_of


class Case(NamedTuple):
    world: World
    episode: Episode
    recording: Recording


def stored(task):
    run = Run(Path(__file__).parents[1] / "fixtures" / "run_v1")
    episode = next(episode for episode in run.episodes() if episode.task == task)
    world = world_of(episode, StoredLibrary(run.assets))
    return Case(world, episode, run.recording(episode))


def with_door_and_cup(case):
    """Two more objects, with what no stored one has: a hinge off the axes, and convex pieces."""
    world, episode, recording = case
    board = (Shape("box", (0.02, 0.3, 0.4), material=Material(), friction=0.5),)
    inertia = Inertia.of_box(0.7, (0.0, 0.15, 0.0), (0.02, 0.3, 0.4))
    hinge = Joint("door_joint", "hinge", (0.0, 0.6, -0.8), (0.0, np.pi / 2), 0.3, 0.2)
    door = Body("door", board, (0.1, 0.2, 0.3, 1, 0, 0, 0), "frame", hinge, inertia=inertia)
    frame = Body("frame", board, poses.as_tuple(poses.on_floor(1.0, -0.5, 2.0)))
    cone = lathe([(0, 0), (0.02, 0), (0, 0.05)])
    pieces = tuple(
        Shape("mesh", (1.0, 2.0, 1.0), (x, 0, 0, 1, 0, 0, 0), Material(), 0.9, cone)
        for x in (-0.03, 0.03)
    )
    cup = Body("cup", pieces, (0.5, 0.5, 0, 1, 0, 0, 0), free=True, inertia=inertia)
    added = (
        Asset("cabinet", "cabinet", (1, 1, 1), (frame, door), ()),
        Asset("cup", "cup", (1, 1, 1), (cup,), ()),
    )
    swing = np.linspace(0, 1.2, len(recording.times))
    tipping = poses.compose(cup.pose, poses.pose(quaternion=poses.about(poses.X, swing)))
    recording = replace(
        recording,
        joints=np.column_stack([recording.joints, swing]),
        poses=np.concatenate([tipping[:, None], recording.poses], axis=1),
    )
    things = (Thing(one.kind, one.name, one.size, one.bodies[0].pose) for one in added)
    world = world.with_scene(things=(*world.scene.things, *things))
    return Case(replace(world, assets=world.assets + added), episode, recording)


@pytest.fixture(scope="session")
def pickup():
    return stored("pickup_object")


@pytest.fixture(scope="session")
def drawer():
    return stored("close_drawer")


@pytest.fixture(scope="session", params=["bottle", "chest, door and cup"])
def case(request, pickup, drawer):
    return pickup if request.param == "bottle" else with_door_and_cup(drawer)


@pytest.fixture(scope="session")
def exported(case, tmp_path_factory):
    return export_stage(*case, tmp_path_factory.mktemp("usd"))


@pytest.fixture
def stage(exported):
    """Edits go to a session layer that no other test sees."""
    stage = Usd.Stage.Open(str(exported))
    stage.SetEditTarget(stage.GetSessionLayer())
    return stage
