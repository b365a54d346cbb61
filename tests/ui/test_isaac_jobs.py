"""Verification and RTX export, with stand-ins for Kit's PhysX and renderer.

They show that the panel reads and poses a stage rightly, and say nothing about Kit itself.
"""

from concurrent.futures import Future
from contextlib import contextmanager, nullcontext

import numpy as np
import pytest
from pxr import Gf, Usd, UsdGeom, Vt

from dynscene_ext.core import poses
from dynscene_ext.core.checks import read_checks
from dynscene_ext.core.records import Reason
from dynscene_ext.usd.episode import body_paths
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.world import world_of
from tests.ui.driver import verified


class Puppeteer:
    """Writes a run's own recordings into the stage as PhysX would: in degrees, and locally."""

    def __init__(self, run):
        self.run, self.attached = run, 0
        self.idle, self.touch = False, None

    @contextmanager
    def __call__(self, stage):
        root = stage.GetDefaultPrim()
        name = root.GetCustomDataByKey("dynscene:id")
        episode = next(episode for episode in self.run.episodes() if episode.id == name)
        world = world_of(episode, StoredLibrary(self.run.assets))
        recording = self.run.recording(episode)
        prims = {body: root.GetPrimAtPath(path) for body, path in body_paths(world).items()}

        def into_group(prim):
            matrix = UsdGeom.Xformable(prim).ComputeParentToWorldTransform(0)
            turn = matrix.ExtractRotationQuat()
            return poses.invert([*matrix.ExtractTranslation(), turn.real, *turn.imaginary])

        frames = {body: into_group(prims[body]) for body in world.free}

        def simulate(seconds):
            step = 0 if self.idle else round(seconds * 120)
            for body, value in zip(world.jointed, recording.joints[step].tolist(), strict=True):
                turns = body.joint.kind == "hinge"
                joint = prims[body].GetPrimAtPath(f"../Joints/{body.joint.name}")
                state = f"state:{'angular' if turns else 'linear'}:physics:position"
                joint.GetAttribute(state).Set(np.degrees(value).item() if turns else value)
            for body, pose in zip(world.free, recording.poses[step], strict=True):
                local = poses.compose(frames[body], pose).tolist()
                prims[body].GetAttribute("xformOp:translate").Set(Gf.Vec3d(*local[:3]))
                prims[body].GetAttribute("xformOp:orient").Set(Gf.Quatd(*local[3:]))
            if recording.water:
                points = poses.transform(frames[world.target], recording.water.at(step))
                water = UsdGeom.Points(prims[world.target].GetPrimAtPath("../Water"))
                water.GetPointsAttr().Set(Vt.Vec3fArray.FromNumpy(points.astype(np.float32)))
            if self.touch and step == 100:
                return [[*(root.GetPath().AppendPath(path) for path in self.touch), 0.0, 1.0]]
            contacts, paths = recording.contacts, {b.name: p.GetPath() for b, p in prims.items()}
            return [
                (
                    *(paths[contacts.bodies[n]] for n in contacts.pairs[row]),
                    0.0,
                    contacts.forces[row],
                )
                for row in np.flatnonzero(contacts.steps == step)
            ]

        self.attached += 1
        try:
            yield simulate
        finally:
            self.attached -= 1


@pytest.fixture
def host(host, run):
    host.physics, host.studio = Puppeteer(run), lambda: None
    return host


def test_a_recording_from_the_stage_is_judged_and_stored(opened, host, run):
    user = opened
    user.click("tab_Verify")
    user.run("verify_ticked")
    assert user["status"].text == "Isaac Sim verified 3 of 3."
    checks = read_checks(run, "isaac-sim")
    for episode in verified(run):
        check = checks[episode.id]
        assert (check.engine, episode.verdict.engine) == ("isaac-sim", "mujoco")
        assert check.reached == pytest.approx(episode.verdict.reached, abs=0.5)
    assert not host.stage().GetPseudoRoot().GetChildren()


def test_an_idle_robot_and_stray_contacts_are_rejected(opened, host, run):
    user, bottle = opened, verified(run)[0]
    user.run("row_0")
    user.click("tab_Verify")
    for idle, touch, reason in [
        (True, None, Reason.GOAL_MISSED),
        (False, ("Room/floor/collider_0", "Robot/panda_hand"), Reason.ARM_COLLISION),
        (False, ("Robot/panda_rightfinger", "Room/floor/collider_0"), Reason.WRONG_PART),
        (False, ("Robot/panda_link1", "Robot/panda_hand"), Reason.SELF_COLLISION),
        (False, ("Robot/panda_link0", "Room/floor/collider_0"), None),
    ]:
        host.physics.idle, host.physics.touch = idle, touch
        user.run("verify_shown")
        assert read_checks(run, "isaac-sim")[bottle.id].reason == reason
        assert user["check"].name == ("error" if reason else "success")


def test_cancel_lets_go_of_physics_and_stores_no_verdict(opened, host, run, monkeypatch):
    monkeypatch.setattr("dynscene_ext.ui.session._FRAME_SHARE", 0)
    opened.click("tab_Verify")
    opened.click("verify_ticked")
    opened.wait_until(lambda: host.physics.attached)
    opened.run("cancel")
    assert opened["status"].text.startswith("Cancelled")
    assert (host.physics.attached, read_checks(run, "isaac-sim")) == (0, {})


def test_rtx_photographs_the_posed_episode_alone(opened, host, run, y_up_centimetres, tmp_path):
    user, stage, eyes = opened, y_up_centimetres, []
    mine = UsdGeom.Cube.Define(stage, "/Mine")
    before = stage.GetRootLayer().ExportToString()

    def take(path, width, height):
        assert mine.ComputeVisibility() == "invisible"
        camera = UsdGeom.Camera(stage.GetPrimAtPath(path))
        eyes.append(camera.ComputeLocalToWorldTransform(50).ExtractTranslation())
        picture = Future()
        picture.set_result((np.full((height, width, 3), len(eyes), "u1"), np.ones((height, width))))
        return picture

    host.open(stage)
    host.studio = lambda: nullcontext(take)
    for identifier in ("tab_Export", "tick_1", "tick_2", "format_arnold", "rtx"):
        user.click(identifier)
    user.run("export")
    assert user["status"].name == "success", user["status"].text
    (file,) = tmp_path.glob("runs/exports/earlier-arnold-rtx/*/train/*.npz")
    with np.load(file, allow_pickle=True) as arrays:  # ARNOLD's format, just written by this test
        images = [image for frame in arrays["gt"] for image in frame["images"]]
    assert len(images) == len(eyes) == 20
    for number, (image, eye) in enumerate(zip(images, eyes, strict=True), 1):
        assert (image["rgb"][..., :3] == number).all() and (image["depthLinear"] == 1).all()
        # ARNOLD's own frame is Y up, in centimetres.
        np.testing.assert_allclose(image["camera"]["pose"][3, :3], eye, atol=0.01)
    assert stage.GetRootLayer().ExportToString() == before
    assert not stage.GetSessionLayer().subLayerPaths

    host.studio = lambda: nullcontext(lambda *_: host.open(Usd.Stage.CreateInMemory()) or Future())
    user.click("tick_1")
    user.run("export")
    assert "stage was closed" in user["status"].text
    user.click("rtx")
    user.run("export")
    assert user["status"].name == "success"
