"""Rays, rests, heights, seats and grasps, against shapes whose answers are known."""

import mujoco
import numpy as np
import pytest
import trimesh

from dynscene_ext.core import poses
from dynscene_ext.geometry.grasps import family, grasps_of, is_graspable
from dynscene_ext.geometry.heights import has_top, height_map
from dynscene_ext.geometry.rests import stable_poses
from dynscene_ext.geometry.seats import seats
from dynscene_ext.geometry.solids import solid_of
from dynscene_ext.world import meshes, robots
from dynscene_ext.world.assets import OBJECT, Asset
from dynscene_ext.world.model import Body, Inertia
from dynscene_ext.world.procedural.pieces import slab
from tests.tables import asset

DOWN, UPRIGHT = np.array([0, 0, -1.0]), np.array(poses.IDENTITY)


def boxes(*corners):
    shapes = tuple(slab(low, high, None) for low, high in corners)
    low, high = Body("", shapes).bounds
    inertia = Inertia.of_box(0.1, tuple((low + high) / 2), tuple(high - low))
    body = Body("thing", shapes, free=True, inertia=inertia)
    return Asset("thing", OBJECT, tuple(high - low), (body,), (), nouns=("thing",))


def box(x, y, z):
    return boxes(((-x / 2, -y / 2, 0), (x / 2, y / 2, z)))


def test_rays_meet_a_mug_where_mujoco_says():
    mug, spec, rng = asset("mug"), mujoco.MjSpec(), np.random.default_rng(0)
    for number, shape in enumerate(mug.bodies[0].colliders):
        mesh = meshes.triangulate(shape)
        hull = trimesh.Trimesh(mesh.vertices, mesh.faces).convex_hull
        spec.add_mesh(name=str(number), uservert=hull.vertices.ravel(), userface=hull.faces.ravel())
        spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=str(number))
    model = spec.compile()
    mujoco.mj_forward(model, data := mujoco.MjData(model))
    origins = 0.3 * poses.normalize(rng.normal(size=(200, 3)))
    directions = poses.normalize(rng.uniform(-0.05, 0.09, (200, 3)) - origins)
    theirs = np.array(
        [
            mujoco.mj_ray(model, data, *ray, None, 1, -1, None)
            for ray in zip(origins, directions, strict=True)
        ]
    )
    ours = solid_of(mug).cast(origins, directions)[0][:, 0]
    assert 30 < (theirs > 0).sum() < 190
    assert np.where(np.isfinite(ours), ours, -1) == pytest.approx(theirs, abs=1e-5)


def test_a_ray_leaves_joined_pieces_as_one_and_then_the_whole():
    spans = [(0, 0.01), (0.01, 0.03), (0.06, 0.07)]
    wall = boxes(*(((a, -0.05, 0), (b, 0.05, 0.1)) for a, b in spans))
    distances, normals = solid_of(wall).cast(np.array([[-0.1, 0, 0.05]]), np.array([1.0, 0, 0]))
    assert distances[0] == pytest.approx([0.1, 0.13, 0.17])
    assert normals[0, :, 0] == pytest.approx([-1, 1, 1])


def test_a_box_rests_on_six_faces_and_likeliest_on_its_largest():
    rests = stable_poses(box(0.1, 0.06, 0.04))
    assert [
        round(rest.pose[2] + poses.rotate(rest.pose[3:], (0, 0, 0.02))[2], 3) for rest in rests
    ] == [0.02, 0.02, 0.03, 0.03, 0.05, 0.05]
    assert rests[0].firmness == pytest.approx(0.03 / 0.02, rel=0.01)
    assert sum(rest.chance for rest in rests) == pytest.approx(1)


def test_a_card_does_not_rest_on_its_edge():
    assert len(stable_poses(box(0.1, 0.06, 0.001))) == 2


def test_a_bowl_is_low_inside_and_has_no_top():
    bowl = asset("bowl")
    heights = height_map(bowl).at(np.array([(0, 0), (1, 0)]))
    assert heights == pytest.approx([bowl.hollow.floor, -np.inf], abs=1e-3)
    tops = [has_top(asset(kind)) for kind in ("bowl", "lemon", "plate", "book", "soup_can")]
    assert tops == [False, False, True, True, True]


def test_a_block_is_seated_only_where_it_would_not_topple():
    found = seats(box(0.04, 0.04, 0.04), UPRIGHT[3:], box(0.05, 0.05, 0.03), UPRIGHT)
    firm = found.centers[found.wobbles < 0.003]
    assert firm[:, 2] == pytest.approx(0.05)
    assert 0.008 < np.abs(firm[:, :2]).max() < 0.025 - 0.006


@pytest.mark.parametrize("name", robots.shipped_names())
def test_a_box_is_grasped_only_across_the_side_that_fits(name):
    grasps = grasps_of(box(0.12, 0.03, 0.1), DOWN, robots.shipped(name))
    axes = poses.matrix(grasps.poses[:, 3:])
    assert len(grasps) > 50
    assert grasps.widths == pytest.approx(0.03, abs=1e-3)
    assert np.abs(axes[:, 1, 1]) == pytest.approx(1, abs=0.01)
    assert grasps.poses[:, 1] == pytest.approx(0, abs=1e-3)
    assert (axes[:, 2, 2] < 0).all()  # never from below


def test_what_no_gripper_spans_is_not_graspable_and_a_thin_one_only_on_edge():
    panda, slab_ = robots.panda(), box(0.2, 0.15, 0.03)
    assert not is_graspable(box(0.1, 0.1, 0.1), panda)
    assert is_graspable(slab_, panda)
    assert not len(grasps_of(slab_, DOWN, panda))


def test_a_full_size_mug_has_several_families_of_grasps():
    mug = asset("mug")
    grasps = grasps_of(mug, DOWN, robots.panda())
    assert min(mug.size[:2]) >= 0.08
    assert {"top rim", "slanted rim"} <= {
        family(mug, *one) for one in zip(grasps.widths, grasps.dips, strict=True)
    }
