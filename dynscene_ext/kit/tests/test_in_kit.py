"""Every Kit call of the extension, made through the real panel and workers."""

import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import carb.settings
import numpy as np
import omni.kit.app
import omni.kit.commands
import omni.kit.test
import omni.kit.undo
import omni.replicator.core as rep
import omni.timeline
import omni.usd
from pxr import Sdf, UsdGeom, UsdPhysics

from dynscene_ext.core.checks import read_checks
from dynscene_ext.core.records import Episode
from dynscene_ext.core.run import Run
from dynscene_ext.kit import commands, extension
from dynscene_ext.kit.host import PERSPECTIVE, KitHost
from dynscene_ext.ui import jobs
from dynscene_ext.ui.client import Client
from dynscene_ext.ui.panel import Panel
from dynscene_ext.ui.results import ISAAC_SIM
from dynscene_ext.ui.session import Session
from dynscene_ext.ui.state import Job, State, Steps, Workers
from dynscene_ext.usd.spawn import ROOT_PATH, spawned_file

_PATIENCE = 600


class TestInKit(omni.kit.test.AsyncTestCase):
    async def setUp(self) -> None:
        await omni.usd.get_context().new_stage_async()
        self.home = TemporaryDirectory(ignore_cleanup_errors=True)
        self.host = KitHost()
        self.session = Session(self.host, Workers(Client(), Client()), Path(self.home.name))
        self.panel = Panel(self.session)

    async def tearDown(self) -> None:
        self.panel.destroy()
        omni.timeline.get_timeline_interface().stop()
        await omni.usd.get_context().new_stage_async()
        self.home.cleanup()

    async def until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + _PATIENCE
        while True:
            self.panel.update()
            await omni.kit.app.get_app().next_update_async()
            if condition():
                return
            self.assertLess(time.monotonic(), deadline, self.session.status.text)

    async def do(self, work: Callable[[State, Job], Steps]) -> None:
        session = self.session
        session.start("Testing", work)
        await self.until(lambda: not session.busy)
        self.assertEqual(session.status.tone, "success", session.status.text)
        self.assertEqual(session.preview.error, "")

    async def generate(self, instruction: str = "lift the bottle 20 cm") -> Episode:
        self.session.form.instruction, self.session.form.actions = instruction, 1
        await self.do(jobs.generate)
        return self.session.preview.require().episode

    async def test_the_extension_opens_and_shuts_down(self) -> None:
        second = extension.DynSceneExtension()
        # It shares the command of the extension that is running, and takes that away.
        self.addCleanup(omni.kit.commands.register, commands.DynSceneChangeCommand)
        second.on_startup("dynscene")
        second.open()
        assert second.panel
        workers = second.panel.session.workers
        await self.until(lambda: workers.models.pid)
        second.on_shutdown()
        self.assertIsNone(workers.models.pid)

    async def test_a_spawn_is_one_undo_step(self) -> None:
        stage = omni.usd.get_context().get_stage()
        end = stage.GetEndTimeCode()
        await self.generate()
        file = spawned_file(stage)
        omni.kit.undo.undo()
        await self.until(lambda: not self.session.preview.shown)
        self.assertFalse(stage.GetPrimAtPath(ROOT_PATH))
        self.assertAlmostEqual(stage.GetEndTimeCode(), end)
        omni.kit.undo.redo()
        self.assertEqual(spawned_file(stage), file)

    async def test_the_timeline_selection_and_viewport_follow_the_panel(self) -> None:
        await self.generate()
        preview, context = self.session.preview, omni.usd.get_context()
        shown = preview.require()
        preview.step(1)
        self.assertAlmostEqual(self.host.time(), (shown.arrivals[0] + 1) / 120, delta=0.05)
        preview.play_or_pause()
        await self.until(lambda: self.host.time() > shown.duration - 1)
        preview.play_or_pause()
        self.assertFalse(self.host.is_playing())

        preview.select_movable(0)
        self.assertEqual(context.get_selection().get_selected_prim_paths(), [f"{ROOT_PATH}/Robot"])
        stage = context.get_stage()
        eye, robot = (
            UsdGeom.Xformable(stage.GetPrimAtPath(path)).ComputeLocalToWorldTransform(0)
            for path in (Sdf.Path(PERSPECTIVE), ROOT_PATH.AppendChild("Robot"))
        )
        away = (eye.ExtractTranslation() - robot.ExtractTranslation()).GetLength()
        self.assertLess(away * UsdGeom.GetStageMetersPerUnit(stage), 3.5)

    async def test_play_adds_no_second_physics_scene(self) -> None:
        await self.generate()
        self.host.play()
        await self.until(lambda: self.host.time() > 0.5)
        stage = omni.usd.get_context().get_stage()
        self.assertEqual(sum(prim.IsA(UsdPhysics.Scene) for prim in stage.Traverse()), 1)

    async def check_in_physx(self, instruction: str) -> None:
        """Engines may disagree on one episode, so it is enough that most pass."""
        await self.generate(instruction)
        session = self.session
        session.start("Testing", jobs.verify_ticked)
        await self.until(lambda: not session.job)
        assert session.results
        checks = read_checks(Run(session.results.folder), ISAAC_SIM)
        self.assertEqual(len(checks), len(session.results.verified), session.status.text)
        passed = sum(verdict.verified for verdict in checks.values())
        self.assertGreater(passed, len(checks) / 2, session.status.text)

    async def test_physx_verifies_a_grasp(self) -> None:
        await self.check_in_physx("lift the bottle 20 cm")

    async def test_physx_verifies_a_drawer(self) -> None:
        await self.check_in_physx("open the top drawer halfway")

    async def test_physx_verifies_particle_fluid(self) -> None:
        await self.check_in_physx("pour all of the water out of the cup")

    async def test_a_cancelled_rtx_export_leaves_kit_as_it_was(self) -> None:
        settings, timeline = carb.settings.get_settings(), omni.timeline.get_timeline_interface()
        names = ("/app/viewport/grid/enabled", "/omni/replicator/captureOnPlay", "/rtx/post/aa/op")

        def state() -> list[object]:
            values = map(settings.get, names)
            return [rep.orchestrator.get_status(), timeline.is_auto_updating(), *values]

        await self.generate()
        before = state()
        self.session.form.format, self.session.form.rtx = "arnold", True
        self.session.start("Testing", jobs.export)
        await self.until(lambda: not timeline.is_auto_updating())
        self.assertEqual(settings.get("/rtx/post/aa/op"), 0)
        self.session.cancel()
        await self.until(lambda: not self.session.busy and state() == before)

    async def test_rtx_sees_what_the_built_in_cameras_see(self) -> None:
        await self.generate()
        self.session.form.format, seen = "arnold", []
        for rtx in (False, True):
            self.session.form.rtx = rtx
            await self.do(jobs.export)
            pattern = f"runs/exports/*-arnold{'-rtx' * rtx}/*/*/*.npz"
            file = min(Path(self.home.name).glob(pattern))
            with np.load(file, allow_pickle=True) as arrays:  # ARNOLD's format, written just now
                seen.append([image for frame in arrays["gt"] for image in frame["images"]])
        for ours, theirs in zip(*seen, strict=True):
            hit = np.isfinite(ours["depthLinear"])
            error = np.abs(ours["depthLinear"][hit] - theirs["depthLinear"][hit])
            self.assertLess(np.median(error), 0.02)
            self.assertGreater(theirs["rgb"][..., :3].std(), 1)
