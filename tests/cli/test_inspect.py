import json

import numpy as np
import pytest
from pxr import Usd, UsdGeom

from dynscene_ext.cli.episodes import inspect
from dynscene_ext.usd.export import export_stage


@pytest.mark.parametrize("task", ["reorient_object", "open_cabinet", "transfer_water"])
def test_things_start_and_end_where_the_stage_shows_them(demo, demo_run, task, tmp_path, capsys):
    episode, world, recording = demo[task]
    inspect(demo_run.folder, episodes=True, as_json=True)
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    line = next(line for line in lines if line["id"] == episode.id)
    (step,), things = line["steps"], line["things"]
    assert (line["robot"], step["goal"]) == ("panda", episode.step.goal)
    assert {step["target"], step["destination"]} - {None} == world.things.keys() <= things.keys()
    assert len(things) == len(world.things) + sum(body.free for body in world.room.bodies)
    stage = Usd.Stage.Open(str(export_stage(world, episode, recording, tmp_path)))
    stage.GetDefaultPrim().GetVariantSet("mode").SetVariantSelection("replay")
    for key, asset in world.things.items():
        assert things[key]["words"][0] == asset.kind and things[key]["prim"] is None
        group = stage.GetPrimAtPath(f"/World/Objects/{asset.bodies[0].name}")
        meshes = [UsdGeom.Mesh(prim) for prim in Usd.PrimRange(group) if prim.IsA(UsdGeom.Mesh)]
        for moment, time in (("start", 0), ("end", stage.GetEndTimeCode())):
            clouds = []
            for mesh in meshes:
                matrix = np.array(mesh.ComputeLocalToWorldTransform(time))
                clouds.append(np.array(mesh.GetPointsAttr().Get()) @ matrix[:3, :3] + matrix[3, :3])
            bounds = np.append(np.vstack(clouds).min(0), np.vstack(clouds).max(0))
            assert things[key][moment] == pytest.approx(bounds, abs=1e-4)
