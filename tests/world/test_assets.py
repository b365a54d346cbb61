import numpy as np
import pytest
from scipy.optimize import linprog

from dynscene_ext.core import poses
from dynscene_ext.world import footprints, meshes, storage
from dynscene_ext.world.clouds import point_cloud
from dynscene_ext.world.library import KINDS, LIBRARY
from dynscene_ext.world.model import Shape
from dynscene_ext.world.robots import panda


def test_the_robot_has_the_pandas_mass_and_limits():
    assert sum(link.inertia.mass for link in panda().links) == pytest.approx(17.45, abs=0.01)
    assert panda().limits[:, 3] == pytest.approx((-3.0718, -0.0698, 2.175))


def test_home_is_arnolds_home():
    # Frame 0 of a real ARNOLD episode, in the base frame.
    pose = np.array(panda().tool_pose(panda().home[:7]))
    assert pose[:3] == pytest.approx((0.46082, 0.00553, 0.38833), abs=2e-5)
    assert poses.angle_between(pose[3:], (-0.388, 0.026, -0.9213, 0.0063)) < 1e-3


@pytest.mark.parametrize(
    ("kind", "size", "volume"),
    [
        ("box", (1, 2, 3), 6),
        ("cylinder", (2, 2, 3), 3 * np.pi),
        ("sphere", (2, 2, 2), 4 / 3 * np.pi),
        ("capsule", (2, 2, 5), 3 * np.pi + 4 / 3 * np.pi),
    ],
)
def test_meshes_face_outward_and_enclose_their_volume(kind, size, volume):
    mesh = meshes.triangulate(Shape(kind, size, tuple(poses.on_floor(3, 1, 0.4))))
    enclosed = (meshes.area_vectors(mesh) * mesh.vertices[mesh.faces[:, 0]]).sum() / 3
    assert enclosed == pytest.approx(volume, rel=0.04)


def test_rectangles_overlap_when_a_linear_program_finds_a_shared_point():
    rng = np.random.default_rng(0)
    rectangles = rng.uniform((-1, -1, 0.05, 0.05, -4), (1, 1, 0.9, 0.5, 4), (14, 5))

    def sides(x, y, half_x, half_y, heading):
        axes = np.array([[np.cos(heading), np.sin(heading)], [-np.sin(heading), np.cos(heading)]])
        normals = np.vstack([axes, -axes])
        return np.column_stack([normals, normals @ (x, y) + (half_x, half_y, half_x, half_y)])

    def share_a_point(a, b):
        rows = np.vstack([sides(*a), sides(*b)])
        return linprog((0, 0), rows[:, :2], rows[:, 2], bounds=(None, None)).success

    expected = [[share_a_point(a, b) for b in rectangles[7:]] for a in rectangles[:7]]
    assert 5 < np.sum(expected) < 44
    assert (footprints.overlap(rectangles[:7], rectangles[7:]) > 0).tolist() == expected


@pytest.mark.parametrize("kind", KINDS)
def test_a_stretched_object_has_the_size_asked_for(kind):
    for asset in LIBRARY.assets(kind)[:7]:
        size = asset.nearest_size(np.multiply(asset.size, (0.1, 0.9, 1.2)))
        stretched = asset.stretched(size)
        low, high = stretched.bodies[0].bounds
        sticks_out = "mug" in asset.traits  # the handle, along x
        assert (high - low)[sticks_out:] == pytest.approx(size[sticks_out:], abs=1e-3)
        assert low[2] == pytest.approx(0, abs=1e-9)
        assert size[0] >= 0.75 * asset.size[0] - 1e-9


def test_drawers_are_named_as_seen_from_the_front():
    for chest in LIBRARY.assets("chest"):
        at = {part.name: chest.closed_anchor(part) for part in chest.parts}
        for name, (_, y, z) in at.items():
            # Facing the front means looking along +x, with +y on the left.
            assert ("left" in name) == (y > 0.01)
            assert ("right" in name) == (y < -0.01)
            if "top" in name:
                assert z == max(anchor[2] for anchor in at.values())


def test_stored_copies_are_exact(tmp_path):
    for item, read in [
        *((LIBRARY.assets(kind)[1], storage.read_asset) for kind in KINDS),
        (LIBRARY.room("room_03"), storage.read_room),
    ]:
        storage.write(item, tmp_path / "first.json")
        again = read(tmp_path / "first.json")
        for body, copy in zip(item.bodies, again.bodies, strict=True):
            assert (copy.joint, copy.inertia, copy.pose) == (body.joint, body.inertia, body.pose)
            assert np.array_equal(copy.bounds, body.bounds)
            assert [s.material for s in copy.shapes] == [s.material for s in body.shapes]


def test_rooms_are_furnished_and_nothing_in_them_overlaps():
    for name in LIBRARY.room_names() + LIBRARY.room_names("novel"):
        room = LIBRARY.room(name)
        assert sum(body.free for body in room.bodies) >= 2
        assert len(room.obstacles) >= 4 + 6
        depths = footprints.overlap(room.footprints, room.footprints)
        assert np.triu(depths, 1)[:, 4:].max() <= 0  # the four walls come first, and meet


@pytest.mark.parametrize("kind", KINDS)
def test_clouds_fill_the_unit_cube(kind):
    cloud = point_cloud(LIBRARY.assets(kind)[2])
    assert np.ptp(cloud, axis=0) == pytest.approx(1, abs=0.17)
    assert np.abs(cloud).max() < 0.7
