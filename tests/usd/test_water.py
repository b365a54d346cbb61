from dataclasses import replace

import numpy as np
import pytest
from pxr import Usd, UsdGeom, UsdPhysics, UsdShade

from dynscene_ext.core import poses
from dynscene_ext.core.recording import Water
from dynscene_ext.usd.export import export_stage
from dynscene_ext.usd.specs import Units
from dynscene_ext.usd.studio import studio
from tests.worlds import one_step, thing

CUP = "/World/Objects/cup"
RADIUS = 0.003


@pytest.fixture(scope="module")
def pouring(pickup):
    """A cup and a beaker that stand still, and particles that drift."""
    placed = {"cup_00": poses.on_floor(0.4, 0.3, 1.0), "beaker_00": poses.on_floor(0.6, 0.1, 0)}
    (cup, at), (beaker, beside) = placed.items()
    things = thing("cup", cup, at, fill=0.6), thing("beaker", beaker, beside)
    world = one_step("transfer_water", things, "rim", 50, base=pickup.world.scene.base)
    steps = len(pickup.recording.times)
    start = np.random.default_rng(0).uniform((0.39, 0.29, 0.01), (0.41, 0.31, 0.04), (20, 3))
    frames = (start + np.reshape([0, 0.1, 0.3], (3, 1, 1))).astype(np.float32)
    still = np.tile(list(placed.values()), (steps, 1, 1))
    water = Water(np.zeros((steps, 2)), np.array([0, 100, steps - 1]), frames, RADIUS, still)
    recording = replace(pickup.recording, poses=still, water=water)
    return world, replace(pickup.episode, scene=world.scene, steps=world.steps), recording


@pytest.fixture(params=[Units(), Units(100, 1000)], ids=["metres", "centimetres"])
def units(request):
    return request.param


@pytest.fixture
def stage(pouring, units, tmp_path):
    return Usd.Stage.Open(str(export_stage(*pouring, tmp_path, units)))


def in_world(prim, time=0):
    to_world = np.array(UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(time))
    return np.array(prim.GetAttribute("points").Get(time)) @ to_world[:3, :3] + to_world[3, :3]


def schemas(prim):
    listed = prim.GetMetadata("apiSchemas")
    return listed.GetAddedOrExplicitItems() if listed else []


def test_replay_shows_the_recorded_particles_and_simulates_none(pouring, stage, units):
    stage.GetDefaultPrim().GetVariantSet("mode").SetVariantSelection("replay")
    water, points = pouring[2].water, UsdGeom.Points.Get(stage, f"{CUP}/Water")
    for step, expected in zip(water.steps.tolist(), water.particles, strict=True):
        found = in_world(points.GetPrim(), step + 1) / units.length
        np.testing.assert_allclose(found, expected, atol=1e-6)
    np.testing.assert_allclose(points.GetWidthsAttr().Get(), 2 * RADIUS * units.length, rtol=1e-6)
    assert (points.ComputePurpose(), points.ComputeVisibility()) == ("default", "inherited")
    assert UsdShade.MaterialBindingAPI(points).ComputeBoundMaterial()[0]
    assert "PhysxParticleSetAPI" not in schemas(points.GetPrim())
    assert not stage.GetPrimAtPath("/World/Fluid")


def test_replay_keeps_water_in_a_jerked_cup_and_pours_none_through_its_wall(pouring, tmp_path):
    world, episode, recording = pouring
    cavity, time = world.handled.cavity, np.arange(len(recording.times))
    cups = recording.poses.copy()
    cups[:, 0, 0] += 0.03 * np.sin(time / 10)
    local = np.tile((cavity.bottom_radius - 0.002, 0, cavity.bottom + 0.005), (20, 1))
    steps = np.r_[time[:-1:12], time[-1]]
    frames = poses.transform(cups[steps, :1], local)
    shares = np.zeros((len(time), 2))
    shares[:, 0] = np.where(time < steps[5], 100, 50)
    frames[5:, 10:] = (0.6, 0.3, 0)
    water = Water(shares, steps, frames, RADIUS, cups)
    moved = replace(recording, poses=cups, water=water)
    stage = Usd.Stage.Open(str(export_stage(world, episode, moved, tmp_path)))
    stage.GetDefaultPrim().GetVariantSet("mode").SetVariantSelection("replay")
    prim = stage.GetPrimAtPath(f"{CUP}/Water")
    for step in range(200):
        found = in_world(prim, step + 1)
        in_cup = np.linalg.norm(found - poses.transform(cups[step, 0], local), axis=1) < 0.002
        assert in_cup[:10].all()
        assert (in_cup | np.isclose(found, (0.6, 0.3, 0), atol=1e-5).all(1)).all()


@pytest.mark.parametrize("up", ["Y", "Z"])
def test_water_is_posed_for_rtx_where_it_is_in_the_world(pouring, units, up, tmp_path):
    stage = Usd.Stage.CreateInMemory()
    UsdGeom.SetStageUpAxis(stage, up)
    UsdGeom.SetStageMetersPerUnit(stage, 1 / units.length)
    x, y, z = pouring[2].water.particles[1].T
    with studio(stage) as scene:
        scene.pose(export_stage(*pouring, tmp_path, units), {}, np.column_stack([x, y, z]))
        (prim,) = (prim for prim in stage.Traverse() if prim.IsA(UsdGeom.Points))
        expected = np.column_stack([x, y, z] if up == "Z" else [x, z, -y])
        np.testing.assert_allclose(in_world(prim) / units.length, expected, atol=1e-6)


def test_simulate_starts_a_fluid_where_the_recording_starts(pouring, stage, units):
    prim = stage.GetPrimAtPath(f"{CUP}/Water")
    expected = pouring[2].water.particles[0]
    np.testing.assert_allclose(in_world(prim, 200) / units.length, expected, atol=1e-6)
    assert "PhysxParticleSetAPI" in schemas(prim)
    (path,) = prim.GetRelationship("physxParticle:particleSystem").GetTargets()
    system = stage.GetPrimAtPath(path)
    assert system.GetTypeName() == "PhysxParticleSystem"
    offsets = {attribute.GetName(): attribute.Get() for attribute in system.GetAttributes()}
    assert offsets["fluidRestOffset"] == pytest.approx(RADIUS * units.length)
    assert offsets["particleContactOffset"] > offsets["fluidRestOffset"]
    assert offsets["contactOffset"] > offsets["restOffset"]
    (material,) = system.GetRelationship("material:binding:physics").GetTargets()
    assert "PhysxPBDMaterialAPI" in schemas(stage.GetPrimAtPath(material))
    assert stage.GetAttributeAtPath("/PhysicsScene.physxScene:enableGPUDynamics").Get()
    assert stage.GetAttributeAtPath("/PhysicsScene.physxScene:broadphaseType").Get() == "GPU"


def test_liners_meet_only_water_and_water_passes_through_solid_cups(stage):
    groups = [UsdPhysics.CollisionGroup(prim) for prim in stage.Traverse()]
    queries = {
        g.GetPath(): g.GetCollidersCollectionAPI().ComputeMembershipQuery() for g in groups if g
    }
    table = UsdPhysics.CollisionGroup.ComputeCollisionGroupTable(stage)

    def group_of(path):
        (group,) = (group for group, query in queries.items() if query.IsPathIncluded(path))
        return group

    water, liner = group_of("/World/Fluid/System"), group_of(f"{CUP}/cup/Liner/bottom")
    finger = group_of("/World/Robot/panda_leftfinger/collider_0")
    colliders = [p.GetPath() for p in stage.Traverse() if p.HasAPI(UsdPhysics.CollisionAPI)]
    assert len(colliders) > 50
    for path in colliders:
        is_liner = path.GetParentPath().name == "Liner"
        is_solid_cup = path.HasPrefix("/World/Objects") and not is_liner
        assert table.IsCollisionEnabled(group_of(path), water) != is_solid_cup
        assert table.IsCollisionEnabled(group_of(path), finger) != is_liner
        assert not table.IsCollisionEnabled(group_of(path), liner)


def test_a_liner_is_closed_around_its_cavity_and_open_at_the_top(pouring, stage, units):
    cavity = pouring[0].handled.cavity
    *staves, bottom = sorted(
        stage.GetPrimAtPath(f"{CUP}/cup/Liner").GetChildren(), key=lambda p: p.IsA(UsdGeom.Cube)
    )

    def is_wall(points):
        inside = []
        for stave in staves:
            scale = np.array(stave.GetAttribute("xformOp:scale").Get())
            vertices = scale * stave.GetAttribute("points").Get() / units.length
            a, b, c = (
                vertices[stave.GetAttribute("faceVertexIndices").Get()[n::3]] for n in range(3)
            )
            normals = poses.normalize(np.cross(b - a, c - a))
            inside.append((((points[:, None] - a) * normals).sum(-1) < 1e-7).all(1))
        return np.any(inside, axis=0)

    level, turn = np.random.default_rng(0).random((2, 2000))
    radius = cavity.bottom_radius + level * (cavity.rim_radius - cavity.bottom_radius)
    height = cavity.bottom + level * (cavity.rim - cavity.bottom)

    def ring(radii, heights):
        around = radii * np.exp(2j * np.pi * turn)
        return np.column_stack([around.real, around.imag, heights])

    assert is_wall(ring(radius + 0.0015, height)).all()
    assert not is_wall(ring(radius - 0.0001, height)).any()
    assert not is_wall(ring(radius + 0.0015, height + cavity.rim)).any()
    cache = UsdGeom.BBoxCache(0, ["guide"])
    box = cache.ComputeLocalBound(bottom).ComputeAlignedRange()
    x, y, top = np.divide(box.GetMax(), units.length)
    assert min(x, y) > cavity.bottom_radius
    assert top == pytest.approx(cavity.bottom)
