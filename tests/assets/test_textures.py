from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image
from pxr import Sdf, Usd, UsdGeom, UsdShade, UsdUtils

from dynscene_ext.core.records import Thing
from dynscene_ext.core.run import Run
from dynscene_ext.importers import images
from dynscene_ext.importers.fitting.source import scattered
from dynscene_ext.sim.cameras import Renderer, free_camera
from dynscene_ext.usd.export import export_stage
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.world import world_of

RED, GREEN, BLUE, YELLOW = (200, 20, 20), (20, 200, 20), (20, 20, 200), (220, 200, 20)
QUARTERS = np.array([(BLUE, YELLOW), (RED, GREEN)], np.uint8)
"""By height, then by side: as `expected` has them."""
LOW, SIDES = np.array([-0.02, -0.03, 0]), np.array([0.04, 0.06, 0.1])


def label(path, quarters=QUARTERS):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(quarters[::-1].repeat(32, 0).repeat(32, 1)).save(path)
    return path


def carton(splits=0):
    """A box with the label projected along x."""
    mesh = trimesh.creation.box(bounds=(LOW, LOW + SIDES))
    for _ in range(splits):
        mesh = mesh.subdivide()
    return mesh, 0.02 + 0.96 * ((mesh.vertices - LOW) / SIDES)[:, 1:]


def obj(folder, mtl="newmtl paper\nmap_Kd label.png\n", splits=0, apart=False):
    """If `apart`, every face has image coordinates of its own, as in some scans."""
    mesh, uvs = carton(splits)
    uvs = uvs[mesh.faces] + apart * np.random.default_rng(0).uniform(
        0, 1e-3, (len(mesh.faces), 1, 2)
    )
    lines = ["mtllib carton.mtl", *(f"v {x} {y} {z}" for x, y, z in mesh.vertices)]
    lines += [*(f"vt {u} {v}" for u, v in uvs.reshape(-1, 2)), "usemtl paper"]
    for number, face in enumerate(mesh.faces + 1):
        lines.append("f " + " ".join(f"{v}/{3 * number + k + 1}" for k, v in enumerate(face)))
    folder.mkdir(exist_ok=True)
    (folder / "carton.mtl").write_bytes(mtl.encode())
    (folder / "carton.obj").write_text("\n".join(lines))
    return folder / "carton.obj"


def usd(folder, suffix):
    mesh, uvs = carton()
    stage = Usd.Stage.CreateNew(str(folder / "carton.usda"))
    prim = UsdGeom.Mesh.Define(stage, "/Carton")
    prim.CreatePointsAttr(mesh.vertices.tolist())
    prim.CreateFaceVertexCountsAttr([3] * 12)
    prim.CreateFaceVertexIndicesAttr(mesh.faces.ravel().tolist())
    types = Sdf.ValueTypeNames
    st = UsdGeom.PrimvarsAPI(prim).CreatePrimvar("map1", types.TexCoord2fArray, "faceVarying")
    st.Set(uvs.tolist())
    st.SetIndices(mesh.faces.ravel().tolist())
    material = UsdShade.Material.Define(stage, "/Paper")
    surface, image, reader = (UsdShade.Shader.Define(stage, f"/Paper/{name}") for name in "abc")
    reader.CreateInput("varname", types.String).Set("map1")
    image.CreateInput("file", types.Asset).Set("./label.png")
    image.CreateInput("st", types.Float2).ConnectToSource(reader.ConnectableAPI(), "result")
    surface.CreateInput("diffuseColor", types.Color3f).ConnectToSource(
        image.ConnectableAPI(), "rgb"
    )
    UsdShade.MaterialBindingAPI.Apply(prim.GetPrim()).Bind(material)
    stage.Save()
    if suffix == "usdz":
        UsdUtils.CreateNewUsdzPackage(str(folder / "carton.usda"), str(folder / "carton.usdz"))
        (folder / "label.png").unlink()
    return folder / f"carton.{suffix}"


def expected(points):
    return QUARTERS[(points[..., 2] > 0.05).astype(int), (points[..., 1] > 0).astype(int)]


def share_in_place(asset):
    (shape,) = (shape for shape in asset.bodies[0].shapes if shape.material)
    points, faces, weights = scattered(shape.mesh, 2000)
    shown = images.sample(shape.material.image, (weights[..., None] * shape.mesh.uvs[faces]).sum(1))
    return (np.abs(255 * shown - expected(points)).max(1) < 30).mean()


@pytest.mark.parametrize("suffix", ["obj", "glb", "gltf", "ply", "usda", "usdz"])
def test_each_format_keeps_its_image_in_place(added, tmp_path, suffix):
    image, (mesh, uvs) = label(tmp_path / "label.png"), carton()
    if suffix == "obj":
        path = obj(tmp_path)
    elif suffix.startswith("usd"):
        path = usd(tmp_path, suffix)
    else:
        paper = trimesh.visual.material.PBRMaterial(baseColorTexture=Image.open(image))
        mesh.visual = trimesh.visual.TextureVisuals(uvs, paper)
        mesh.export(path := tmp_path / f"carton.{suffix}")
        named = b"comment TextureFile label.png\nelement vertex"
        path.write_bytes(path.read_bytes().replace(b"element vertex", named))
    asset, said = added(path, "object", up="z", mass=0.1)
    assert share_in_place(asset) > 0.97
    assert said["notes"] == [] and asset.traits == ()


@pytest.mark.parametrize(("apart", "most"), [(False, 3000), (True, 13_000)])
def test_a_dense_mesh_is_decimated_under_its_image(added, tmp_path, apart, most):
    label(tmp_path / "label.png")
    asset, _ = added(obj(tmp_path, splits=6, apart=apart), "object")
    assert len(asset.bodies[0].shapes[0].mesh.faces) < most
    assert share_in_place(asset) > (0.8 if apart else 0.97)


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("maps/my label.png", "model/maps/my label.png"),
        (r"..\Art\LABEL.PNG", "art/label.png"),
        (r"C:\Users\me\label.png", "model/textures/label.png"),
        ("label.png", "textures/Label.png"),
        ("-clamp on -s 1 1 1 -bm 0.5 label.png", "model/label.png"),
    ],
)
def test_a_texture_is_found_where_people_keep_it(added, tmp_path, written, stored):
    label(tmp_path / stored)
    path = obj(tmp_path / "model", f"\ufeffnewmtl paper\r\n\tmap_Kd {written}\r\n")
    assert share_in_place(added(path, "object")[0]) > 0.97


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone.png", "is missing"), ("notes.txt", "is not an image"), ("ps.png", "is not a readable")],
)
def test_a_texture_that_cannot_be_read_is_named(added, tmp_path, name, cause):
    label(tmp_path / "label.png").rename(tmp_path / "notes.txt")
    Image.new("RGB", (8, 8)).save(tmp_path / "ps.png", "EPS")
    asset, said = added(obj(tmp_path, f"newmtl paper\nKd 0 0 0.7\nmap_Kd {name}"), "object")
    assert f"Its texture {name} {cause}" in said["notes"][0]
    assert asset.traits == ("blue",) and not asset.bodies[0].shapes[0].material.image


def test_a_missing_material_or_its_file_is_named(added, tmp_path):
    assert "material paper is in none" in added(obj(tmp_path, ""), "object")[1]["notes"][0]
    obj(tmp_path).with_suffix(".mtl").unlink()
    assert "carton.mtl is missing" in added(tmp_path / "carton.obj", "object")[1]["notes"][0]


def test_a_padded_stl_is_read(added, tmp_path):
    (path := tmp_path / "carton.stl").write_bytes(carton()[0].export(file_type="stl") + b"\0\0\n")
    assert added(path, "object")[0].size == pytest.approx(SIDES)


def test_a_dark_scan_is_named_by_its_hue(added, tmp_path):
    label(tmp_path / "label.png", np.full((2, 2, 3), (90, 15, 12), np.uint8))
    assert added(obj(tmp_path), "object")[0].traits == ("red",)


@pytest.mark.parametrize("kind", ["object", "bottle"])
def test_an_image_travels_with_a_run_to_the_renderer_and_to_usd(added, tmp_path, kind):
    label(tmp_path / "label.png")
    asset, _ = added(obj(tmp_path), kind, up="z")
    StoredLibrary(tmp_path / "run").keep(asset)
    asset = StoredLibrary(tmp_path / "run").asset(asset.name)
    run = Run(Path(__file__).parents[1] / "fixtures" / "run_v1")
    episode = next(one for one in run.episodes() if one.task == "pickup_object")
    world = world_of(episode, StoredLibrary(run.assets))
    (old,), high = world.scene.things, (0, 0, 5, 1, 0, 0, 0)
    body = replace(asset.bodies[0], pose=high)
    world = world.with_scene(things=(Thing(old.key, asset.name, asset.size, high),))
    world = replace(world, assets=(replace(asset, bodies=(body,)),))

    camera = free_camera((-0.3, 0, 5.05), (0, 0, 5.05), 0.4)
    rgb = Renderer(world).render(world.start_poses(), camera, 64, 64).rgb.astype(float)
    seen = rgb[[[44, 44], [20, 20]], [[40, 24], [40, 24]]]
    assert seen / seen.max(-1, keepdims=True) == pytest.approx(
        QUARTERS / QUARTERS.max(-1, keepdims=True), abs=0.2
    )

    stage = Usd.Stage.Open(
        str(export_stage(world, episode, run.recording(episode), tmp_path / "usd"))
    )
    (shader,) = (prim for prim in stage.Traverse() if prim.GetName() == "image")
    file = Path(shader.GetAttribute("inputs:file").Get().resolvedPath)
    assert file.parent == tmp_path / "usd" / "textures"
    drawn = next(
        p
        for p in Usd.PrimRange(shader.GetParent().GetParent().GetParent())
        if p.GetName() == "visual_0"
    )
    points, indices, st = (
        np.array(drawn.GetAttribute(name).Get())
        for name in ("points", "faceVertexIndices", "primvars:st")
    )
    assert 255 * images.sample(file.read_bytes(), st) == pytest.approx(
        expected(points[indices]), abs=20
    )
