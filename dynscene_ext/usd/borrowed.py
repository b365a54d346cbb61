"""The settings outside its root that a spawned episode changes, and how they are restored.

The record is plain custom data, so that it is saved with the stage. It maps each setting to
`{"ours": value, "before": value}`, where "before" is missing if the root layer had no opinion.
"""

from math import isclose
from typing import Any

from pxr import Sdf, Usd

from dynscene_ext.usd.physics import BROADPHASE, GPU_DYNAMICS

Settings = dict[str, dict[str, Any]]

_PHYSX_SCENE = "PhysxSceneAPI"
_SCHEMAS = "apiSchemas"
_GPU_ONLY = ("Particle", "Deformable")
"""Parts of the names of the schemas that PhysX simulates only on the GPU."""
_FRAME = 1.0
"""Kit's timeline may round the ends of the range to whole time codes."""


def borrow(stage: Usd.Stage, end: float, scene: Usd.Prim | None, needed: Sdf.PrimSpec) -> Settings:
    """Widen the time range to 0 to `end`, and give `scene` the PhysX settings of `needed`."""
    layer, settings = stage.GetRootLayer(), {}
    ends = {"startTimeCode": (0.0, stage.GetStartTimeCode() > 0)}
    ends["endTimeCode"] = (end, stage.GetEndTimeCode() < end)
    for key, (value, is_needed) in ends.items():
        if is_needed:
            had = layer.pseudoRoot.HasInfo(key)
            settings[key] = _entry(value, layer.pseudoRoot.GetInfo(key) if had else None)
    if scene:
        for wanted in _lendable(stage, needed):
            current = scene.GetAttribute(wanted.name)
            is_set = current and current.Get() == wanted.default
            if not is_set:
                path = scene.GetPath().AppendProperty(wanted.name)
                had = layer.GetAttributeAtPath(path)
                where = {"path": str(path), "type": str(wanted.typeName)}
                entry = _entry(wanted.default, had.default if had else None) | where
                settings[wanted.name.rpartition(":")[2]] = entry
        if _PHYSX_SCENE not in _schemas(scene):
            settings[_SCHEMAS] = {"path": str(scene.GetPath())}
    apply(stage, settings)
    return settings


def apply(stage: Usd.Stage, settings: Settings) -> None:
    layer = stage.GetRootLayer()
    for key, entry in settings.items():
        if "path" not in entry:
            layer.pseudoRoot.SetInfo(key, entry["ours"])
        elif prim := stage.GetPrimAtPath(Sdf.Path(entry["path"]).GetPrimPath()):
            with Usd.EditContext(stage, layer):
                if key == _SCHEMAS:
                    prim.AddAppliedSchema(_PHYSX_SCENE)
                else:
                    kind = Sdf.ValueTypeNames.Find(entry["type"])
                    name = Sdf.Path(entry["path"]).name
                    prim.CreateAttribute(name, kind, custom=False).Set(entry["ours"])


def give_back(stage: Usd.Stage, settings: Settings) -> None:
    """A setting that the user has changed since keeps the user's value."""
    layer = stage.GetRootLayer()
    for key, entry in settings.items():
        if "path" not in entry:
            _give_back_time(layer.pseudoRoot, key, entry)
        elif prim := layer.GetPrimAtPath(Sdf.Path(entry["path"]).GetPrimPath()):
            if key == _SCHEMAS:
                _remove_schema(prim)
            else:
                _give_back_attribute(prim, entry)
            layer.ScheduleRemoveIfInert(prim)


def _lendable(stage: Usd.Stage, needed: Sdf.PrimSpec) -> list[Sdf.AttributeSpec]:
    """The PhysX settings, but for a move to the CPU that would stop what the stage simulates."""
    settings = [item for item in needed.attributes if item.name.startswith("physxScene:")]
    if any(item.name == GPU_DYNAMICS and not item.default for item in settings):
        names = (name for prim in stage.Traverse() for name in _schemas(prim))
        if any(part in name for name in names for part in _GPU_ONLY):
            return [item for item in settings if item.name not in (GPU_DYNAMICS, BROADPHASE)]
    return settings


def _schemas(prim: Usd.Prim) -> list[str]:
    """Also those that this process has no plugin for."""
    return prim.GetPrimTypeInfo().GetAppliedAPISchemas()


def _entry(ours: Any, before: Any) -> dict[str, Any]:
    return {"ours": ours} | ({} if before is None else {"before": before})


def _give_back_time(top: Sdf.PrimSpec, key: str, entry: dict[str, Any]) -> None:
    if not isclose(top.GetInfo(key), entry["ours"], abs_tol=_FRAME):
        return
    if "before" in entry:
        top.SetInfo(key, entry["before"])
    else:
        top.ClearInfo(key)


def _give_back_attribute(prim: Sdf.PrimSpec, entry: dict[str, Any]) -> None:
    attribute = prim.layer.GetAttributeAtPath(entry["path"])
    if not attribute or attribute.default != entry["ours"]:
        return
    if "before" in entry:
        attribute.default = entry["before"]
    else:
        prim.RemoveProperty(attribute)


def _remove_schema(prim: Sdf.PrimSpec) -> None:
    schemas = prim.GetInfo(_SCHEMAS)
    items = "explicitItems" if schemas.isExplicit else "prependedItems"
    setattr(schemas, items, [name for name in getattr(schemas, items) if name != _PHYSX_SCENE])
    if schemas == Sdf.TokenListOp():
        prim.ClearInfo(_SCHEMAS)
    else:
        prim.SetInfo(_SCHEMAS, schemas)
