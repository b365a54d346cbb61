import numpy as np
import pytest

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.importers.fitting import Hints, fit, kind_named
from dynscene_ext.importers.usd import read_source
from dynscene_ext.world import footprints, meshes


def read_object(path, kind):
    return fit(read_source(path), kind_named(kind), path.stem, Hints()).item


@pytest.mark.parametrize("seed", range(5))
def test_a_chest_is_shut_and_turned_to_the_front_however_it_was_saved(files, seed):
    rng = np.random.default_rng(seed)
    text = files.chest(heading=rng.uniform(-180, 180), ajar=rng.uniform(0, 25))
    chest = read_object(files.write("chest.usda", text), "drawer")
    assert chest.size == pytest.approx((0.38, 0.6, 0.7), abs=1e-5)
    for name, height in (("top", 0.58), ("bottom", 0.36)):
        part = chest.part(name)
        assert chest.closed_anchor(part) == pytest.approx((-0.254, 0, height), abs=1e-5)
        assert part.extent == pytest.approx((0.012, 0.14, 0.012), abs=1e-5)
        joint = chest.body(part.body).joint
        assert (*joint.axis, *joint.limits) == pytest.approx((-1, 0, 0, 0, 0.25), abs=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_doors_swing_outward_about_their_own_hinges(files, seed):
    rng = np.random.default_rng(seed)
    text = files.cabinet(heading=rng.uniform(-180, 180), ajar=rng.uniform(0, 110))
    cabinet = read_object(files.write("cabinet.usda", text), "cabinet")
    for name, side in (("left", 1), ("right", -1)):
        part = cabinet.part(name)
        assert cabinet.closed_anchor(part) == pytest.approx((-0.254, side * 0.06, 0.46), abs=1e-5)
        opened = poses.transform(cabinet.body(part.body).moved(np.pi / 2), part.anchor)
        assert opened == pytest.approx((-0.45, side * 0.344, 0.46), abs=1e-5)


def test_the_space_behind_a_bar_is_free_for_the_fingers(files):
    chest = read_object(files.write("chest.usda", files.chest()), "chest")
    grip = chest.closed_anchor(chest.part("top"))
    boxes = [s.corners + b.pose[:3] for b in chest.bodies for s in b.shapes if s.friction]

    def solid(*offset):
        return any(((b.min(0) < grip + offset) & (grip + offset < b.max(0))).all() for b in boxes)

    assert solid(0, 0.05, 0) and solid(0.02, 0, 0) and solid(0.05, 0.05, 0)
    assert not solid(0.02, 0.05, 0) and not solid(0, 0, 0.01)


def test_a_drawer_without_a_handle_stays_shut_and_the_other_keeps_its_name(files, added):
    chest, said = added(files.write("chest.usda", files.chest(handles=["Lower"])), "chest")
    assert [part.name for part in chest.parts] == ["bottom"]
    assert "'Upper' stays shut: it has no handle" in said["notes"][0]


@pytest.mark.parametrize(
    ("kind", "changes", "hints", "cause"),
    [
        ("chest", {"limits": None}, {}, "no limit"),
        ("chest", {}, {"height": 2.5}, "above the floor"),
        ("cabinet", {"swing": 60}, {}, "opens 60°"),
        ("cabinet", {"handle": (5, 0.6)}, {}, "level bar"),
        ("room", {"half": 100}, {}, "largest free square"),
    ],
)
def test_refusals_name_the_cause(files, added, kind, changes, hints, cause):
    with pytest.raises(InputError, match=cause):
        added(files.write("piece.usda", getattr(files, kind)(**changes)), kind, **hints)


@pytest.mark.parametrize(
    ("prim", "metadata"),
    [
        ('def "Drawer" (references = @./gone.usda@) {}\n', ""),
        ('def "Drawer" (payload = @./gone.usda@\ninstanceable = true) {}\n', ""),
        ("", "subLayers = [@./gone.usda@]"),
    ],
)
def test_a_missing_file_is_refused(files, prim, metadata):
    text = files.stage(files.CASE + prim, metadata=metadata)
    with pytest.raises(InputError, match=r"gone\.usda"):
        read_object(files.write("chest.usda", text), "chest")


@pytest.mark.parametrize("heading", [0, 25, -130])
def test_a_room_keeps_its_floor_and_obstacles_and_loses_its_ceiling(files, added, heading):
    room, _ = added(files.write("room.usda", files.room(heading)), "room")
    shapes = [shape for body in room.bodies for shape in body.shapes if shape.material]
    (table,) = (shape.mesh.vertices for shape in shapes if shape.material.color == (1, 0, 0))
    assert (table[:, 2].min(), table[:, 2].max()) == pytest.approx((0.7, 0.74), abs=1e-5)
    assert sorted(np.ptp(table, axis=0)[:2]) == pytest.approx((1, 1.2), abs=1e-5)
    for point in (*table, table.mean(0)):
        assert footprints.distance(room.footprints, point[:2]).min() < 1e-4
    assert footprints.distance(room.footprints, (0, 0)).min() > 1.25
    for shape in shapes:
        assert not (shape.mesh.vertices[shape.mesh.faces, 2] > 2.55).all(1).any()


def test_a_concave_face_keeps_its_outline(files):
    corners = [(3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3), (0, 0)]
    text = f"""def Mesh "U" {{
        point3f[] points = {[(x, y, 0) for x, y in corners]}
        int[] faceVertexCounts = [8]
        int[] faceVertexIndices = {list(range(8))}
    }}
    """
    (link,) = read_source(files.write("u.usda", files.stage(text))).links
    assert np.linalg.norm(meshes.area_vectors(link.surface), axis=1).sum() == pytest.approx(7)


def test_sublayers_and_instances_are_read(files):
    files.write("chest.usda", files.chest())
    placed = 'def Xform "A" (references = @./chest.usda@</Root>\ninstanceable = true) {}\n'
    files.write("placed.usda", files.stage(placed))
    metadata = 'metersPerUnit = 0.01\nupAxis = "Y"\nsubLayers = [@./placed.usda@]'
    chest = read_object(files.write("all.usda", files.stage("", 40, metadata)), "chest")
    assert chest.closed_anchor(chest.part("top")) == pytest.approx((-0.254, 0, 0.58), abs=1e-5)
