"""No drawer leaves its case. The fixture's case begins 2 cm behind the drawers' faces."""

import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from pxr import Usd, UsdPhysics

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.run import Run
from dynscene_ext.importers.fitting import furniture
from dynscene_ext.pipeline import assets
from dynscene_ext.pipeline.generate import generate
from dynscene_ext.pipeline.settings import GenerateSettings
from dynscene_ext.pipeline.verify import verify
from dynscene_ext.tasks.openable import Open
from dynscene_ext.world import own_assets
from dynscene_ext.world.assets import STRETCH
from dynscene_ext.world.library import LIBRARY, StoredLibrary
from dynscene_ext.world.travel import cap_travel
from dynscene_ext.world.world import world_of


def travels(chest):
    return [chest.body(part.body).joint.limits[1] for part in chest.parts]


@pytest.mark.parametrize(
    ("changes", "hints", "expected"),
    [
        ({"scale": 0.5}, {}, [0.145, 0.145]),
        ({"limits": (0, 60), "heading": 70, "ajar": 20}, {}, [0.31, 0.31]),
        ({"limits": (0, 60)}, {"height": 0.35}, [0.145, 0.145]),
        ({"limits": (10, 40)}, {}, [0.21, 0.21]),
        ({"backs": (35, 15)}, {}, [0.25, 0.11]),
    ],
    ids=["scaled prim", "long limit", "scaled on adding", "never shut", "one short tray"],
)
def test_travel_is_capped_and_the_user_told(files, added, changes, hints, expected):
    chest, said = added(files.write("chest.usda", files.chest(**changes)), "chest", **hints)
    assert travels(chest) == pytest.approx(expected, abs=0.001)
    assert f"The bottom drawer opens {100 * travels(chest)[1]:.1f} cm, not" in said["notes"][-1]
    assert len(said["notes"]) == expected.count(expected[1])
    assert chest.name == said["name"]


def test_a_plinth_that_stands_out_does_not_count_as_case(files, added):
    plinth = files.cube("Plinth", (-30, 0, -40), (30, 5, 20))
    case = files.body("Case", plinth + files.cube("Box", (-30, 5, -40), (30, 70, -12)))
    chest, _ = added(files.write("chest.usda", files.chest(case=case)), "chest")
    assert travels(chest) == pytest.approx([0.21, 0.21], abs=0.001)


def test_a_front_without_a_tray_stays_shut(files, added):
    chest, said = added(files.write("one.usda", files.chest(backs=(3, 35))), "chest")
    assert [part.name for part in chest.parts] == ["bottom"]
    assert "top drawer stays shut: it reaches only 1.0 cm" in said["notes"][0]
    with pytest.raises(InputError, match=r"No drawer of it can be used.*needs a tray of 7\.0 cm"):
        added(files.write("both.usda", files.chest(backs=(3, 3))), "chest")


def test_usd_does_not_scale_a_prismatic_limit(files):
    stage = Usd.Stage.Open(str(files.write("chest.usda", files.chest(scale=0.5))))
    parsed = UsdPhysics.UsdPhysicsLoadStageFromPrimRange(stage, ["/"])
    _, joints = parsed[UsdPhysics.ObjectType.PrismaticJoint]
    assert [joint.limit.upper for joint in joints] == [25, 25]


@pytest.mark.parametrize("split", ["train", "novel"])
def test_shipped_drawers_stay_in_their_case_at_every_stretch(split):
    for shipped, factors in product(LIBRARY.assets("chest", split), product(STRETCH, repeat=3)):
        chest = shipped.stretched(tuple(np.multiply(shipped.size, factors)))
        assert cap_travel(chest) == (chest, [])
        for drawer in chest.bodies[1:]:
            back = drawer.moved(drawer.joint.limits[1])[0] + drawer.bounds[1, 0]
            assert back > 0.03 - chest.size[0] / 2


@pytest.fixture
def unchecked(files, tmp_path, monkeypatch):
    """Settings for a folder whose chest has its file's limits: 25 cm, on trays of 1 and 13 cm."""
    with monkeypatch.context() as patch:
        patch.setattr(furniture, "cap_travel", lambda asset: (asset, []))
        path = files.write("chest.usda", files.chest(backs=(3, 15)))
        assets.add(path, "chest", tmp_path / "mine")
    instruction = "open the bottom drawer fully"
    return GenerateSettings(instruction=instruction, count=1, workers=1, assets=tmp_path / "mine")


def test_a_stored_chest_is_capped_on_loading_and_its_file_kept(unchecked, tmp_path, caplog):
    (file,) = unchecked.assets.glob("chest/*.json")
    stored = file.read_bytes()
    assert json.loads(stored)["bodies"][2]["joint"]["limits"] == pytest.approx([0, 0.25])
    (item,) = assets.listed(unchecked.assets)
    assert (item["name"], item["parts"], len(item["notes"])) == (file.stem, ["bottom"], 2)

    assert generate(unchecked, tmp_path / "run").verified.total() == 1
    assert "bottom drawer opens 11.0 cm, not the file's 25.0 cm" in caplog.text
    run = Run(tmp_path / "run")
    *_, episode = run.episodes()
    assert run.recording(episode).joints[-1, -1] == pytest.approx(0.11, abs=0.011)
    assert verify(run.folder, "physx", workers=1).verified.total() == 1
    assert file.read_bytes() == stored


def test_a_run_with_a_drawer_in_the_air_fails_verify_and_resumes_soundly(
    unchecked, tmp_path, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(own_assets, "_sound", lambda entry: (own_assets._load(entry), []))
        patch.setattr(Open, "steady", lambda *_: True)
        assert generate(unchecked, tmp_path / "run").verified.total() == 1
    assert verify(tmp_path / "run", "mujoco", workers=1).rejected == {"goal_not_held": 1}

    generate(replace(unchecked, count=2), tmp_path / "run")
    run = Run(tmp_path / "run")
    first, last = (
        world_of(episode, StoredLibrary(run.assets)).target.joint.limits[1]
        for episode in run.episodes()
        if episode.verdict.verified
    )
    assert (first, last) == pytest.approx((0.25, 0.11), abs=0.001)
