"""What an RTX export leaves behind. Kit is stood in for, so this says nothing about Kit's API."""

import asyncio
import importlib
import sys
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from dynscene_ext.core.errors import DynSceneError

CAPTURE, ASYNC = "/omni/replicator/captureOnPlay", "/app/asyncRendering"
GRID, LIMITED = "/app/viewport/grid/enabled", "/rtx-transient/post/aa/limitedOps"
ANTI_ALIASING, DLSS = "/rtx/post/aa/op", 3
AT_START = {CAPTURE: True, ASYNC: True, GRID: True, LIMITED: True, ANTI_ALIASING: DLSS}
AT_START |= {"auto update": True, "every frame": False}


class Kit:
    """Settings, timeline and Replicator, with the side effects that Replicator's source shows."""

    Status = SimpleNamespace(STOPPED="stopped")

    def __init__(self):
        self.state, self.status = dict(AT_START), "stopped"
        self.attached, self.updates_since_detach, self.exposures = 0, 0, []
        self.get, self.destroy_item = self.state.get, self.state.pop

    def set(self, name, value):
        if name == ANTI_ALIASING and self.state[LIMITED]:
            value = DLSS
        if name == ASYNC and value:
            assert not self.attached and self.updates_since_detach >= 5, "Kit would hang"
        if name == CAPTURE and value:
            assert self.status == "stopped", "Replicator would take the timeline over"
        self.state[name] = value

    async def next_update_async(self):
        await asyncio.sleep(0)
        self.updates_since_detach += 1

    def get_status(self):
        return self.status

    async def step_async(self, rt_subframes, delta_time):
        self.status = "running"
        self.state.update({"auto update": False, ASYNC: False})
        await self.next_update_async()
        self.state.update({GRID: False, "every frame": True})
        await self.next_update_async()
        self.exposures.append(dict(self.state))
        self.state["auto update"] = True

    async def stop_async(self):
        await self.next_update_async()
        self.status, self.state[GRID] = "stopped", True

    def attach(self, product):
        self.attached += 1

    def detach(self):
        self.attached, self.updates_since_detach = self.attached - 1, 0

    def get_data(self):
        return np.zeros((8, 8, 4))


@pytest.fixture
def kit(monkeypatch):
    kit, root = Kit(), mock.MagicMock()
    root.carb.settings.get_settings.return_value = root.omni.kit.app.get_app.return_value = kit
    root.omni.replicator.core.orchestrator = kit
    root.omni.replicator.core.AnnotatorRegistry.get_annotator.return_value = kit
    root.omni.timeline.get_timeline_interface.return_value = SimpleNamespace(
        is_auto_updating=lambda: kit.get("auto update"),
        set_auto_update=lambda value: kit.set("auto update", value),
        get_play_every_frame=lambda: kit.get("every frame"),
        set_play_every_frame=lambda value: kit.set("every frame", value),
        commit=lambda: None,
    )
    for dotted in ("carb.settings", "omni.kit.app", "omni.replicator.core", "omni.timeline"):
        module, parts = root, dotted.split(".")
        for depth, part in enumerate(parts, 1):
            module = getattr(module, part)
            monkeypatch.setitem(sys.modules, ".".join(parts[:depth]), module)
    kit.photographing = importlib.import_module("dynscene_ext.kit.cameras").photographing
    yield kit
    for name in ("cameras", "settings"):
        del sys.modules[f"dynscene_ext.kit.{name}"]


async def wind_down():
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)


def test_pictures_are_taken_without_dlss_or_capture_on_play(kit):
    async def export():
        for _ in range(2):
            with kit.photographing() as take:
                await take("/Camera", 8, 8)
            await wind_down()

    asyncio.run(export())
    assert [(seen[ANTI_ALIASING], seen[CAPTURE]) for seen in kit.exposures] == [(0, False)] * 2
    assert (kit.state, kit.status, kit.attached) == (AT_START, "stopped", 0)


@pytest.mark.parametrize("updates", range(4))
def test_cancelling_at_any_update_leaves_kit_as_it_was(kit, updates):
    async def export():
        with pytest.raises(GeneratorExit), kit.photographing() as take:
            take("/Camera", 8, 8)
            for _ in range(updates):
                await asyncio.sleep(0)
            raise GeneratorExit
        await wind_down()

    asyncio.run(export())
    assert (kit.state, kit.status, kit.attached) == (AT_START, "stopped", 0)


def test_a_replicator_that_someone_else_runs_is_left_alone(kit):
    kit.status = "running"
    with pytest.raises(DynSceneError, match="Replicator is in use"), kit.photographing():
        pass
    assert (kit.state, kit.status) == (AT_START, "running")


def test_an_export_does_not_take_the_last_ones_settings_for_the_users(kit):
    async def export():
        with kit.photographing():
            pass
        with pytest.raises(DynSceneError, match="in use"), kit.photographing():
            pass
        await wind_down()

    asyncio.run(export())
    assert kit.state == AT_START
