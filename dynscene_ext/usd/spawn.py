"""An episode under one root prim of a stage that someone has open.

Everything is written to the root layer, the only one that is sure to be saved and the only one
that can hold a time range.
"""

from pathlib import Path
from typing import NamedTuple

from pxr import Gf, Sdf, Tf, Usd, UsdGeom, UsdPhysics

from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.usd import borrowed, specs
from dynscene_ext.usd.episode import MARK, MODE, Mode
from dynscene_ext.usd.specs import Units

ROOT_PATH = Sdf.Path("/DynScene")
CURVES = "Trajectories"
_FILE, _BORROWED = f"{MARK}:file", f"{MARK}:borrowed"
_SCENE = "PhysicsScene"
_OWN_SCENE = ROOT_PATH.AppendChild(_SCENE)


def stage_units(stage: Usd.Stage) -> Units:
    """An episode's file must be written in these: a scale would leave gains and forces wrong."""
    metres = UsdGeom.GetStageMetersPerUnit(stage)
    return Units(1 / metres, 1 / UsdPhysics.GetStageKilogramsPerUnit(stage))


def spawned_file(stage: Usd.Stage) -> str | None:
    """The file of the episode that is in the stage, if one is."""
    root = stage.GetPrimAtPath(ROOT_PATH)
    return root.GetCustomDataByKey(_FILE) if root and root.IsActive() else None


def check_room(stage: Usd.Stage) -> None:
    root = stage.GetPrimAtPath(ROOT_PATH)
    if root and root.IsDefined() and not root.HasCustomDataKey(MARK):
        raise DynSceneError(f"The stage has a {ROOT_PATH} that DynScene did not make; rename it.")
    if not stage.GetRootLayer().permissionToEdit:
        raise DynSceneError("The stage's root layer is locked; unlock it or open another stage.")


def open_layer(file: Path) -> Sdf.Layer:
    try:
        layer = Sdf.Layer.FindOrOpen(file.as_posix())
    except Tf.ErrorException:
        layer = None
    if not layer:
        raise DynSceneError(f"{file} is missing or damaged; delete it and select the episode anew.")
    return layer


def spawn(stage: Usd.Stage, file: Path, mode: Mode = "replay") -> Usd.Prim:
    """Refer to an exported episode from `ROOT_PATH`, in place of the last one."""
    source, layer = open_layer(file), stage.GetRootLayer()
    clear(stage)
    # Looked for before the episode adds its own prims to the search.
    scene = next((prim for prim in stage.Traverse() if prim.IsA(UsdPhysics.Scene)), None)
    needed = source.GetPrimAtPath(f"/{_SCENE}")
    end = source.endTimeCode / source.timeCodesPerSecond * stage.GetTimeCodesPerSecond()
    before = borrowed.borrow(stage, end, scene, needed)
    with Sdf.ChangeBlock():
        root = add_reference(stage, layer, ROOT_PATH, file, mode)
        root.SetInfo("customData", {MARK: {"file": file.as_posix(), "borrowed": before}})
        if scene is None:
            Sdf.CopySpec(source, needed.path, layer, _OWN_SCENE)
            down = Gf.Vec3f(0, -1, 0) if _is_y_up(stage) else Gf.Vec3f(0, 0, -1)
            layer.GetPrimAtPath(_OWN_SCENE).attributes["physics:gravityDirection"].default = down
    _announce_scene(layer)
    return stage.GetPrimAtPath(ROOT_PATH)


def add_reference(
    stage: Usd.Stage, layer: Sdf.Layer, path: Sdf.Path, file: Path, mode: Mode
) -> Sdf.PrimSpec:
    """A top prim in one of the stage's layers that holds an episode, turned to the up axis."""
    root = specs.define(layer, path.name, "Xform")
    root.variantSelections[MODE] = mode
    root.referenceList.Prepend(Sdf.Reference(file.as_posix()))
    if _is_y_up(stage):
        turn = specs.put(root, "xformOp:rotateX", specs.Types.Float, -90.0)
        specs.put(root, "xformOpOrder", specs.Types.TokenArray, [turn.name], uniform=True)
    return root


def show_curves(stage: Usd.Stage, file: Path) -> None:
    """Put a file of `trajectories.write` under the spawned episode, in place of the last."""
    curves = specs.over(stage.GetRootLayer().GetPrimAtPath(ROOT_PATH), CURVES)
    with Sdf.ChangeBlock():
        curves.specifier = Sdf.SpecifierDef
        curves.referenceList.prependedItems = [Sdf.Reference(file.as_posix())]


def clear(stage: Usd.Stage) -> None:
    """Remove the episode, with whatever any layer says about it, and restore the settings."""
    check_room(stage)
    if (root := stage.GetPrimAtPath(ROOT_PATH)) and root.HasCustomDataKey(_BORROWED):
        borrowed.give_back(stage, root.GetCustomDataByKey(_BORROWED))
    if scene := stage.GetRootLayer().GetPrimAtPath(_OWN_SCENE):
        scene.active = False  # a change of its own, for the reason in `_announce_scene`
    with Sdf.ChangeBlock():
        for layer in _editable(stage):
            _remove(layer, ROOT_PATH)


class Snapshot(NamedTuple):
    """All that `spawn` and `clear` can change, the user's edits of the episode included."""

    roots: dict[str, Sdf.Layer]
    """By the identifier of a layer, a copy of what it says about the root."""
    settings: borrowed.Settings

    @classmethod
    def of(cls, stage: Usd.Stage) -> "Snapshot":
        roots = {}
        for layer in _editable(stage):
            if layer.GetPrimAtPath(ROOT_PATH):
                roots[layer.identifier] = Sdf.Layer.CreateAnonymous()
                Sdf.CopySpec(layer, ROOT_PATH, roots[layer.identifier], ROOT_PATH)
        root = stage.GetPrimAtPath(ROOT_PATH)
        return cls(roots, (root and root.GetCustomDataByKey(_BORROWED)) or {})

    def restore(self, stage: Usd.Stage) -> None:
        clear(stage)
        borrowed.apply(stage, self.settings)
        with Sdf.ChangeBlock():
            for layer in _editable(stage):
                if copy := self.roots.get(layer.identifier):
                    Sdf.CopySpec(copy, ROOT_PATH, layer, ROOT_PATH)
        _announce_scene(stage.GetRootLayer())


def _announce_scene(layer: Sdf.Layer) -> None:
    """Make Isaac Sim's simulation manager see our physics scene, or Play adds one at 60 Hz.

    It hears only of changes at the scene's own path. It forgets a scene that turns inactive,
    and learns of one whose type changes while its API schemas do not.
    """
    scene = layer.GetPrimAtPath(_OWN_SCENE)
    if not (scene and scene.active):
        return
    with Sdf.ChangeBlock():
        scene.active = False
        scene.ClearInfo("typeName")
    with Sdf.ChangeBlock():
        scene.ClearActive()
        scene.typeName = _SCENE


def _editable(stage: Usd.Stage) -> list[Sdf.Layer]:
    return [layer for layer in stage.GetLayerStack() if layer.permissionToEdit]


def _remove(layer: Sdf.Layer, path: Sdf.Path) -> None:
    if layer.GetPrimAtPath(path):
        del layer.rootPrims[path.name]


def _is_y_up(stage: Usd.Stage) -> bool:
    return UsdGeom.GetStageUpAxis(stage) == UsdGeom.Tokens.y
