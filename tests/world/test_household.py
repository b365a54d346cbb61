import json

import numpy as np
import pytest

from dynscene_ext.core import poses
from dynscene_ext.world import household, meshes, storage
from dynscene_ext.world.assets import OBJECT, SUPPORT, WHOLE
from dynscene_ext.world.household import KINDS, PEDESTAL, SUPPORTS, object_name, support_names
from dynscene_ext.world.library import LIBRARY, NOVEL
from dynscene_ext.world.model import Inertia

every_kind = pytest.mark.parametrize("kind", KINDS)


def variants(kind):
    numbers = [number for split in household.VARIANTS.values() for number in split]
    return [LIBRARY.asset(object_name(kind, number)) for number in numbers]


def colliders(asset):
    return [shape for shape in asset.bodies[0].shapes if shape.friction is not None]


def outside(shape, points):
    """How far each point is beyond the nearest to it of a convex shape's planes."""
    mesh = meshes.triangulate(shape)
    normals = poses.normalize(meshes.area_vectors(mesh))
    return (points @ normals.T - (normals * mesh.vertices[mesh.faces[:, 0]]).sum(1)).max(1)


@every_kind
def test_every_variant_is_one_free_body_of_convex_pieces(kind):
    for asset in variants(kind):
        (body,) = asset.bodies
        assert (asset.kind, body.name, body.free) == (OBJECT, kind, True)
        for shape in colliders(asset):
            assert shape.kind in ("box", "mesh") and 0.5 <= shape.friction <= 0.9
            if shape.mesh:
                assert len(shape.mesh.vertices) <= 64
                assert outside(shape, shape.mesh.vertices).max() < 1e-4
        assert min(shape.corners[:, 2].min() for shape in colliders(asset)) == pytest.approx(0)
        assert sum(len(shape.mesh.faces) for shape in body.shapes if shape.material) <= 1200
        low, high = body.bounds
        assert asset.size == pytest.approx(high - low, abs=3e-5)
        assert asset.part(WHOLE).anchor == pytest.approx((low + high) / 2, abs=3e-5)
        assert bool(asset.hollow) == KINDS[kind].is_hollow
        assert bool(asset.cavity) == KINDS[kind].holds_water
        assert 0.005 < body.inertia.mass < 5
        assert 2 * max(body.inertia.moments) <= sum(body.inertia.moments)


@every_kind
def test_colliders_follow_what_is_drawn(kind):
    largest = variants(kind)[2]
    drawn = meshes.merge([shape.mesh for shape in largest.bodies[0].shapes if shape.material])
    points = drawn.vertices[drawn.faces].mean(1)
    gaps = np.min([outside(shape, points) for shape in colliders(largest)], axis=0)
    areas = np.linalg.norm(meshes.area_vectors(drawn), axis=1)
    assert np.average(gaps.clip(0), weights=areas) < 0.002


@every_kind
def test_a_kind_comes_small_and_large(kind):
    sizes = np.array([asset.size for asset in variants(kind)[:8]])
    assert len(np.unique(sizes, axis=0)) == 8
    spread = sizes.max(0) / sizes.min(0)
    if kind in ("mug", "spoon", "fork"):  # a full-size mug is 8 to 9.5 cm wide; cutlery is flat
        assert spread.max() >= 1.3
    else:
        assert spread[:2].max() >= 1.3 and spread[2] >= 1.25


@pytest.mark.parametrize(
    ("kind", "axis", "least", "most"),
    [("block", 2, 0.025, 0.05), ("mug", 1, 0.08, 0.095), ("shelf", 2, 0.1, 0.2)],
)
def test_sizes_are_real(kind, axis, least, most):
    lengths = [asset.size[axis] for asset in variants(kind)]
    assert (min(lengths), max(lengths)) == pytest.approx((least, most), abs=0.002)


def test_inertia_is_that_of_the_solid():
    block = LIBRARY.asset(object_name("block", 2))
    found, expected = block.bodies[0].inertia, Inertia.of_box(0.08125, (0, 0, 0.025), (0.05,) * 3)
    assert (found.mass, *found.frame) == pytest.approx((expected.mass, *expected.frame))
    assert found.moments == pytest.approx(expected.moments)
    hammer = LIBRARY.asset(object_name("hammer", 0))
    assert hammer.bodies[0].inertia.frame[0] > hammer.size[0] / 4


def test_colours_of_a_variant_share_their_colliders():
    red, blue = (LIBRARY.asset(object_name("mug", 3, color)) for color in ("red", "blue"))
    assert (red.name, red.traits, blue.traits) == ("object_mug_03_red", ("red",), ("blue",))
    assert colliders(red) == colliders(blue)  # shapes are equal only to themselves


def test_nothing_blocks_a_hollow():
    for asset in (one for key, kind in KINDS.items() if kind.is_hollow for one in variants(key)):
        hollow = asset.hollow
        opening = [(0.98 * x, 0.98 * y, hollow.rim) for x, y in hollow.outline]
        points = np.array([*opening, (0, 0, hollow.floor + 1e-4), (0, 0, hollow.floor - 1e-4)])
        gaps = np.min([outside(shape, points) for shape in colliders(asset)], axis=0)
        assert (gaps[:-1] > 0).all() and gaps[-1] < 0, asset.name


def test_supports_have_a_top_of_their_whole_size():
    names = [
        name for noun in SUPPORTS for name in support_names(noun) + support_names(noun, "novel")
    ]
    for name in [*names, PEDESTAL]:
        asset = LIBRARY.asset(name)
        assert asset.kind == SUPPORT and not asset.bodies[0].free and asset.nouns[0] in name
        height = asset.size[2]
        wider = asset.stretched((1.2, 1.6, height))
        top, *others = colliders(wider)
        assert len(others) <= 2 and top.size[2] >= 0.03
        assert top.corners.max(0) == pytest.approx((0.6, 0.8, height))
        bounds = np.array([(-0.6, -0.8, 0), (0.6, 0.8, height)])
        assert wider.bodies[0].bounds == pytest.approx(bounds)


@pytest.mark.parametrize("name", ["object_mug_01_red", "object_hammer_09", "support_counter_02"])
def test_an_asset_survives_storage(name, tmp_path):
    asset = LIBRARY.asset(name)
    storage.write(asset, tmp_path / "asset.json")
    read = storage.read_asset(tmp_path / "asset.json")
    assert json.dumps(read, default=storage.plain) == json.dumps(asset, default=storage.plain)
    assert (read.hollow, read.cavity, read.nouns) == (asset.hollow, asset.cavity, asset.nouns)


def test_novel_variants_are_held_out():
    assert {object_name("bowl", 8, "red"), support_names("table", "novel")[0]} <= NOVEL
    assert not NOVEL.intersection(household.names("train"))


@pytest.mark.parametrize(
    "name",
    [
        "object_banana_00_blue",
        "object_mug_11_red",
        "object_mug_00",
        "object_yak_00",
        "support_bed_00",
    ],
)
def test_a_name_outside_the_catalogue_is_refused(name):
    with pytest.raises(KeyError):
        LIBRARY.asset(name)


def test_a_colour_that_a_kind_never_has_is_refused():
    with pytest.raises(ValueError, match="no blue banana"):
        object_name("banana", 0, "blue")
