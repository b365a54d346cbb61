from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from dynscene_ext.core import poses
from dynscene_ext.sim.cameras import SKY, Renderer, free_camera, shadows
from dynscene_ext.sim.cameras.surfaces import surface_of
from dynscene_ext.world import meshes
from dynscene_ext.world.assets import Room
from dynscene_ext.world.model import Body, Lighting, Material, Shape
from dynscene_ext.world.robots import panda
from tests.worlds import one_step, thing

GREY = Material((0.5, 0.5, 0.5), 1.0)


@pytest.fixture(scope="module")
def world():
    chest = thing("chest", "chest_03", poses.on_floor(0.6, 0.1, 0.2), opened=(("top left", 40),))
    base = poses.on_floor(-0.4, 0, 0.1)
    return one_step("open_drawer", [chest], "top left", 80, base=base, room="room_01")


def draw_far_from_the_robot(world, shapes, camera, lighting, floor=GREY, sky_rays=0):
    """A view of `shapes` on a floor, with the robot and the chest moved out of sight."""
    bodies = [Body("floor", (Shape("plane", (8.0, 8.0, 0.0), material=floor),))]
    bodies += [Body("thing", (shape,)) for shape in shapes]
    world = replace(world, room=Room("test", (8.0, 8.0), tuple(bodies), lighting))
    sunk = {name: pose - (0, 0, 50, 0, 0, 0, 0) for name, pose in world.start_poses().items()}
    return Renderer(world).render(sunk, camera, 64, 64, sky_rays)


def pixel_rays(view):
    """World directions with unit length along the optical axis, (H, W, 3)."""
    height, width = view.depth.shape
    focal = width * view.camera.focal_length / view.camera.aperture
    row, column = np.indices((height, width))
    local = np.dstack(
        [(column - width / 2) / focal, (height / 2 - row) / focal, -np.ones_like(row)]
    )
    return local @ Rotation.from_quat(view.pose[3:], scalar_first=True).as_matrix().T


def first_hit(triangles, origin, direction):
    """Möller and Trumbore's test against every triangle: the distance and the triangle."""
    first, second = triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]
    offset = origin - triangles[:, 0]
    p, q = np.cross(direction, second), np.cross(offset, first)
    with np.errstate(all="ignore"):
        u, v, t = [(offset * p).sum(1), q @ direction, (second * q).sum(1)] / (first * p).sum(1)
        t = np.where((u >= 0) & (v >= 0) & (u + v <= 1) & (t > 0), t, np.inf)
    return t.min(), t.argmin()


def every_triangle(world, body_poses):
    """Their corners in the world, and the index of each one's body."""
    pieces = [
        (number, poses.transform(body_poses[body.name], mesh.vertices)[mesh.faces])
        for number, body in enumerate(world.bodies)
        for mesh in (meshes.triangulate(shape) for shape in body.shapes if shape.material)
    ]
    owners = np.concatenate([[number] * len(piece) for number, piece in pieces])
    return np.concatenate([piece for _, piece in pieces]), owners


@pytest.mark.parametrize("seed", range(2))
def test_depth_and_bodies_match_a_search_of_every_triangle(world, seed):
    rng = np.random.default_rng(seed)
    joints = world.start + rng.uniform(-0.3, 0.3, len(world.start)) * np.abs(world.start)
    loose = np.array([body.pose for body in world.free]).reshape(-1, 7)
    loose[:, 2] += 0.2
    body_poses = world.body_poses(joints, loose)
    triangles, owners = every_triangle(world, body_poses)

    renderer, checked = Renderer(world), set()
    for camera in (*panda().cameras, free_camera((-1.2, -1, 1.5), (0, 0, 0.8), 1.9)):
        view = renderer.render(body_poses, camera, 75, 50)
        directions = pixel_rays(view).reshape(-1, 3)
        # Drawn by body as well as at random, since most pixels are floor.
        shown = rng.permutation(np.unique(view.bodies))[:4]
        pixels = [rng.choice(np.flatnonzero(view.bodies == body)) for body in shown]
        for pixel in (*pixels, *rng.integers(len(directions), size=6)):
            depth, triangle = first_hit(triangles, view.pose[:3], directions[pixel])
            assert view.depth.flat[pixel] == pytest.approx(depth, abs=1e-4)
            assert view.bodies.flat[pixel] == (owners[triangle] if depth < np.inf else SKY)
            checked.add(view.bodies.flat[pixel])
    assert len(checked) > 10


@pytest.mark.parametrize(("toward", "reach"), [((0, 0, 1), np.inf), ((0.64, -0.6, -0.48), 0.3)])
def test_shadows_match_a_search_of_every_triangle(world, toward, reach):
    rng, toward, body_poses = np.random.default_rng(0), np.array(toward), world.start_poses()
    triangles, _ = every_triangle(world, body_poses)
    posed = np.array([body_poses[body.name] for body in world.bodies])
    frames = np.dstack(
        [Rotation.from_quat(posed[:, 3:], scalar_first=True).as_matrix(), posed[:, :3]]
    )
    # Crowded about the robot's small faces, with a few far away.
    near = triangles[rng.integers(len(triangles), size=100), 0] + rng.normal(0, 0.05, (100, 3))
    points = np.vstack([near, rng.uniform(-30, 30, (4, 3))]).astype(np.float32)
    expected = [first_hit(triangles, point, toward)[0] < reach for point in points]
    found = shadows.blocked(surface_of(world.bodies), frames, points, toward, reach)
    assert 20 < sum(expected) < 90
    assert found.tolist() == expected


def test_no_pixel_falls_between_faces_that_surround_the_camera(world):
    """The box's diagonals and edges run exactly through the centres of pixels."""
    box = Shape("box", (2.0, 2.0, 2.0), (0, 0, 2, 1, 0, 0, 0), GREY)
    for target in ((1, 0, 2), (1, 1, 2), (1, 1, 3)):
        view = draw_far_from_the_robot(
            world, [box], free_camera((0, 0, 2), target, 2.4), Lighting()
        )
        assert view.depth == pytest.approx(1 / np.abs(pixel_rays(view)).max(-1), abs=1e-5)


def test_a_face_that_is_seen_edge_on_leaves_no_pixel_in_mid_air(world):
    table = Shape("box", (1.0, 1.0, 0.25), poses.as_tuple(poses.pose((0, 0, 0.125))), GREY)
    base_camera, seen = panda().cameras[1], 0
    for heading in np.random.default_rng(0).uniform(-np.pi, np.pi, 30):
        base = poses.compose(poses.on_floor(0, 0, heading), poses.on_floor(-1.5, 0, 0))
        camera = replace(base_camera, body="", pose=tuple(poses.compose(base, base_camera.pose)))
        view = draw_far_from_the_robot(world, [table], camera, world.room.lighting)
        level = view.depth[32] < 3
        points = view.pose[:3] + (pixel_rays(view) * view.depth[..., None].clip(0, 3))[32, level]
        assert (np.abs(points[:, :2]) < 0.501).all()
        seen += (view.depth[34] < 1.6).any()
    assert seen == 30


def test_a_free_camera_is_upright_and_centred_on_its_target():
    rng = np.random.default_rng(0)
    for position, target in rng.normal(size=(20, 2, 3)):
        axes = Rotation.from_quat(free_camera(position, target).pose[3:], scalar_first=True)
        right, up, back = axes.as_matrix().T
        assert -back == pytest.approx((target - position) / np.linalg.norm(target - position))
        assert right[2] == pytest.approx(0) and up[2] > 0


def test_a_shadow_falls_where_the_sun_is_hidden(world):
    ball = Shape("sphere", (0.6,) * 3, (0, 0, 1, 1, 0, 0, 0), GREY)
    lighting = Lighting(toward_sun=(0.6, 0, 0.8))
    view = draw_far_from_the_robot(world, [ball], free_camera((-1, -2, 2), (-0.7, 0, 0)), lighting)
    on_floor = view.bodies == view.bodies[-1, 0]
    points = view.pose[:3] + pixel_rays(view)[on_floor] * view.depth[on_floor, None]
    off_axis = np.linalg.norm(np.cross(points - (0, 0, 1), lighting.toward_sun), axis=1)
    brightness = view.rgb[on_floor, 0]
    assert (off_axis < 0.28).sum() > 50
    assert brightness[off_axis < 0.28].max() + 15 < brightness[off_axis > 0.32].min()


def test_a_curved_surface_is_smooth_and_a_glossy_one_has_a_highlight(world):
    camera = free_camera((0, -1, 1), (0, 0, 1), 0.4)
    lighting = Lighting(toward_sun=(0, -1, 0))
    matte, glossy = (
        draw_far_from_the_robot(
            world, [Shape("sphere", (0.6,) * 3, (0, 0, 1, 1, 0, 0, 0), finish)], camera, lighting
        ).rgb[..., 0]
        for finish in (GREY, replace(GREY, roughness=0.3))
    )
    across = matte[30].astype(int)
    assert np.ptp(across) > 5 and np.abs(np.diff(across)).max() <= 1
    assert glossy[32, 32] > matte[32, 32] + 25 and glossy[32, 2] <= matte[32, 2] + 2


def test_a_pattern_repeats_at_its_period(world):
    stripes = Material((0.6, 0.6, 0.6), 1.0, 0, "stripes", 2.0)  # eight pairs to a period
    camera = free_camera((0, -0.001, 5), (0, 0, 0), 2 * np.arctan(0.1))  # sees one metre
    row = draw_far_from_the_robot(world, [], camera, Lighting(), stripes).rgb[32, :, 0]
    assert np.abs(np.fft.rfft(row - row.mean())).argmax() == 4


def test_sky_rays_darken_the_floor_beside_a_box_only(world):
    box = Shape("box", (0.5, 0.5, 0.5), (0, 0, 0.25, 1, 0, 0, 0), GREY)
    camera, lighting = free_camera((0, -2.5, 1.5), (0, -0.3, 0)), Lighting(sun=0)
    plain, soft = (
        draw_far_from_the_robot(world, [box], camera, lighting, sky_rays=count).rgb[..., 0]
        for count in (0, 32)
    )
    assert soft[32, 32] < plain[32, 32] - 8
    assert (soft[-1] == plain[-1]).all()


def test_rays_that_leave_the_room_see_a_blue_sky(world):
    upward = free_camera((1.2, 1, 2), (1.2, 1.01, 9), 0.3)
    view = Renderer(world).render(world.start_poses(), upward, 9, 7)
    assert view.rgb.shape == (7, 9, 3) and view.depth.dtype == np.float32
    assert (view.bodies == SKY).all() and np.isposinf(view.depth).all()
    assert (view.rgb[..., 2] > view.rgb[..., 0]).all()
