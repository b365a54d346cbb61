import mujoco
import numpy as np
import pytest
import trimesh
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.geometry.heights import height_map
from dynscene_ext.geometry.rests import stable_poses
from dynscene_ext.importers.fitting import names
from dynscene_ext.world import meshes
from dynscene_ext.world.own_assets import OwnAssets

CAN = [(0, 0), (0.03, 0), (0.03, 0.1), (0.028, 0.1), (0.028, 0.096), (0, 0.096)]
MUG = [(0, 0), (0.042, 0), (0.042, 0.09), (0.039, 0.09), (0.039, 0.005), (0, 0.005)]
PLATE = [(0, 0), (0.07, 0), (0.11, 0.017), (0.11, 0.02), (0.07, 0.004), (0, 0.004)]


def saved(path, *parts):
    trimesh.util.concatenate(parts).export(path)
    return path


def box(low, high):
    return trimesh.creation.box(bounds=(low, high))


def corners(asset):
    return np.vstack([shape.mesh.vertices for shape in asset.bodies[0].colliders])


def check_colliders(asset):
    for shape in asset.bodies[0].colliders:
        mesh = shape.mesh
        assert len(mesh.vertices) <= 64
        volume = (meshes.area_vectors(mesh) * mesh.vertices[mesh.faces[:, 0]]).sum() / 3
        assert volume == pytest.approx(ConvexHull(mesh.vertices).volume)
    assert corners(asset)[:, 2].min() == 0


def test_a_can_is_one_hull_with_its_mass_and_words(files, added):
    can, said = added(files.lathed("x.obj", CAN), "object", name="Red Soup can, tin", mass=0.4)
    check_colliders(can)
    assert (can.nouns, can.traits) == (("soup can", "tin", "can"), ("red",))
    assert can.size == pytest.approx((0.06, 0.06, 0.1), abs=1e-3)
    assert (said["pieces"], said["takes"], said["notes"]) == (1, ["on"], [])
    assert can.stands and not can.hollow and "panda" in said["grasped_by"]
    inertia = can.bodies[0].inertia
    assert inertia.frame[:3] == pytest.approx((0, 0, 0.05), abs=1e-3)
    across, along = 0.4 * (3 * 0.03**2 + 0.1**2) / 12, 0.4 * 0.03**2 / 2
    turn = poses.matrix(inertia.frame[3:])
    assert np.diag(turn * inertia.moments @ turn.T) == pytest.approx((across, across, along), 0.04)


def test_a_tilted_scan_is_levelled_and_stays_still(added, tmp_path):
    scan = box((0, 0, 0), (0.03, 0.16, 0.22)).subdivide().subdivide().subdivide()
    bumps = np.random.default_rng(0).normal(0, 1.5e-4, scan.vertices.shape)
    scan.vertices = Rotation.from_euler("yz", (3, 25), degrees=True).apply(scan.vertices + bumps)
    cereal, said = added(saved(tmp_path / "cereal_box.stl", scan), "object")
    assert cereal.size == pytest.approx((0.03, 0.16, 0.22), abs=0.004)
    assert "estimated from its volume" in said["notes"][0]
    assert said["mass"] == pytest.approx(600 * 0.03 * 0.16 * 0.22, rel=0.06)
    spec = mujoco.MjSpec()
    spec.add_mesh(name="hull", uservert=corners(cereal).ravel())
    spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_PLANE, size=(1, 1, 1))
    body = spec.worldbody.add_body()
    body.add_freejoint()
    body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname="hull")
    data = mujoco.MjData(model := spec.compile())
    mujoco.mj_step(model, data, 1000)
    assert data.qpos == pytest.approx(poses.IDENTITY, abs=2e-3)


def test_a_mug_stays_hollow_with_a_thin_rim_about_its_own_axis(files, added, tmp_path):
    cup = trimesh.load_mesh(files.lathed("m.obj", MUG))
    handle = [box((0.041, -0.005, z), (0.075, 0.005, z + 0.006)) for z in (0.02, 0.07)]
    handle.append(box((0.069, -0.005, 0.02), (0.075, 0.005, 0.076)))
    mug, said = added(saved(tmp_path / "mug.stl", cup, *handle), "object")
    check_colliders(mug)
    assert said["pieces"] <= 32 and said["takes"] == ["in"]
    assert [*vars(mug.cavity).values()] == pytest.approx((0.005, 0.09, 0.039, 0.039), abs=0.0025)
    top = height_map(mug)
    radii = np.linalg.norm(top.points, axis=-1)
    assert top.heights[radii < 0.035].max() < 0.008
    assert top.heights[radii > 0.044].max() < 0.08
    assert np.hypot(*np.transpose(mug.hollow.outline)) == pytest.approx(0.037, abs=0.003)
    assert any(rest.is_upright for rest in stable_poses(mug))


def test_a_plate_and_a_tray_take_things_but_no_water(files, added, tmp_path):
    walls = [box((x, 0, 0), (x + 0.005, 0.14, 0.04)) for x in (0, 0.195)]
    walls += [box((0, y, 0), (0.2, y + 0.005, 0.04)) for y in (0, 0.135)]
    floor = box((0, 0, 0), (0.2, 0.14, 0.005))
    tray, _ = added(saved(tmp_path / "organiser.stl", floor, *walls), "object")
    plate, said = added(files.lathed("dish.obj", PLATE), "object")
    assert (tray.hollow.floor, tray.hollow.rim) == pytest.approx((0.005, 0.04), abs=0.003)
    assert ConvexHull(tray.hollow.outline).volume == pytest.approx(0.19 * 0.13, rel=0.12)
    assert (plate.hollow.floor, plate.hollow.rim) == pytest.approx((0.004, 0.02), abs=0.002)
    assert said["takes"] == ["in", "on"]
    assert tray.stands and plate.stands and not tray.cavity and not plate.cavity


def test_a_tool_gets_a_few_pieces_and_no_right_way_up(added, tmp_path):
    parts = box((0, -0.01, 0), (0.22, 0.01, 0.02)), box((0.2, -0.05, 0), (0.23, 0.05, 0.02))
    hammer, said = added(saved(tmp_path / "hammer.stl", *parts), "object")
    check_colliders(hammer)
    assert 2 <= said["pieces"] <= 4 and not hammer.stands
    solid = sum(ConvexHull(shape.mesh.vertices).volume for shape in hammer.bodies[0].colliders)
    assert solid < 1.35 * 0.02 * (0.2 * 0.02 + 0.03 * 0.1)


def test_a_ball_that_no_gripper_spans_is_kept_as_a_destination(added, tmp_path):
    path = saved(tmp_path / "ball.ply", trimesh.creation.icosphere(5, 0.1))
    ball, said = added(path, "object", mass=0.2)
    assert not said["grasped_by"] and "kept as a destination" in said["notes"][0]
    assert "assumed" in said["reading"] and not ball.stands
    (drawn,) = (shape.mesh for shape in ball.bodies[0].shapes if shape.material)
    assert len(drawn.faces) < 3000
    assert np.linalg.norm(drawn.vertices - (0, 0, 0.1), axis=1) == pytest.approx(0.1, abs=0.004)


def test_a_can_in_millimetres_with_y_up_is_read_so(files, added):
    points, quads = files.turned(CAN)
    lying = files.obj_text(1000 * points[:, (1, 2, 0)], quads)
    can, said = added(files.write("can.obj", lying), "object")
    assert said["reading"].startswith("units of mm (inferred from its size), y up (inferred")
    assert can.size == pytest.approx((0.06, 0.06, 0.1), abs=1e-3)


@pytest.mark.parametrize(
    ("name", "profile", "up", "note"),
    [("can", CAN, "x", "does not stand"), ("mug", MUG, "-z", "shows no opening")],
)
def test_a_thing_that_is_not_upright_gets_a_note(files, added, name, profile, up, note):
    asset, said = added(files.lathed(f"{name}.obj", profile), "object", up=up, mass=0.1)
    assert note in said["notes"][0] and "give --up" in said["notes"][0]
    assert not asset.hollow


def test_words_are_read_without_the_meshes(files, added, tmp_path):
    can, _ = added(files.lathed("blue_soup_can.obj", CAN), "object")
    path = tmp_path / "mine" / "object" / f"{can.name}.json"
    path.write_bytes(path.read_bytes()[:-100])
    library = OwnAssets(tmp_path / "mine")
    assert library.names("object") == [can.name]
    assert (library.nouns(can.name), library.traits(can.name)) == (("soup can", "can"), ("blue",))
    with pytest.raises(InputError, match="damaged"):
        library.asset(can.name)


@pytest.mark.parametrize(
    ("path", "nouns"),
    [
        ("005_tomato_soup_can/google_16k/textured.obj", ("tomato soup can", "can")),
        ("065-a_cups/textured_simple.obj", ("cup",)),
        ("x/CerealBox_v2.glb", ("cereal box", "box")),
        ("x/scissors.stl", ("scissors",)),
        ("x/orange.stl", ("orange",)),
        ("x/bottle of water (1).obj", ("bottle of water", "bottle")),
        ("x/théière.obj", ("théière",)),
    ],
)
def test_a_file_names_its_object(tmp_path, path, nouns):
    assert names.nouns_and_colors(names.in_words(names.label(tmp_path / path)))[0] == nouns


@pytest.mark.parametrize(
    ("kind", "hints", "cause"),
    [
        ("object", {"units": "mm"}, "longest side is 0.01 cm.*an object's must be 1.0 cm to 60"),
        ("object", {"height": 2.0}, "longest side is 200.0 cm"),
        ("object", {"mass": 400}, "weighs 400 kg"),
        ("object", {"name": " , "}, "--name must be words"),
        ("object", {"name": "../can"}, "--name must be words"),
        ("bottle", {"name": "can"}, "--name is for --kind object"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(files, added, tmp_path, kind, hints, cause):
    with pytest.raises(InputError, match=cause):
        added(files.lathed("can.obj", CAN), kind, **hints)
    assert not (tmp_path / "mine").exists()
