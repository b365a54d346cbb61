"""A view of the local host's stage, drawn by a worker of its own."""

import time

import numpy as np
import omni.ui as ui
from pxr import Gf, Usd, UsdGeom

from dynscene_ext.ui import widgets
from dynscene_ext.ui.client import Client, Message
from dynscene_ext.ui.pictures import Pictures
from dynscene_ext.ui.preview import Preview
from dynscene_ext.ui.standalone.host import LocalHost
from dynscene_ext.ui.style import STYLE
from dynscene_ext.usd.spawn import CURVES, ROOT_PATH

FIELD_OF_VIEW = 0.85
_DRAFT, _FINE = (0.35, 0), (1.25, 16)
"""The scale and the sky rays of a picture while things move, and once they rest."""
_REST = 0.4
_DEGREES_PER_PIXEL = 0.3
_UP = Gf.Vec3d(0, 0, 1)


class Viewport:
    def __init__(self, host: LocalHost, preview: Preview, client: Client, **window: object) -> None:
        self._host, self._preview = host, preview
        self._pictures, self._provider = Pictures(host, client, "view"), ui.ByteImageProvider()
        self._mouse, self._button = (0.0, 0.0), 0
        self._seen: object = None
        self._changed = 0.0
        self.is_sharp = False
        self.window = ui.Window("Stage", padding_x=0, padding_y=0, **window)
        with self.window.frame, ui.ZStack(style=STYLE):
            ui.Rectangle(name="row")
            with ui.VStack():
                self._image = ui.ImageWithProvider(
                    self._provider,
                    identifier="view",
                    fill_policy=ui.IwpFillPolicy.IWP_STRETCH,
                    mouse_pressed_fn=self._on_press,
                    mouse_moved_fn=self._on_drag,
                )
                self._empty = ui.Label("The stage is empty.", name="hint")
                self._empty.alignment = ui.Alignment.CENTER
                with widgets.padded(8), widgets.row():
                    self._help = ui.Label("", name="muted", elided_text=True)
                    self._undo = widgets.button("Undo", "undo", host.undo, width=64)
                    self._redo = widgets.button("Redo", "redo", host.redo, width=64)

    def update(self) -> None:
        host, shown, stage = self._host, self._preview.shown, self._host.stage()
        self._undo.enabled, self._redo.enabled = bool(host.done), bool(host.undone)
        self._image.visible, self._empty.visible = shown is not None, shown is None
        self._help.text = self._pictures.error or (
            f"Drag to slide {host.selection.name}, with the right button to turn it. "
            "Select it again to let go."
            if host.selection
            else "Built-in renderer, not Isaac Sim. Drag to orbit, with the right button to zoom."
        )
        if not (shown and stage):
            return
        lens = {"position": list(host.eye), "target": list(host.target)}
        if self._seen != (seen := (shown, host.time(), lens, self._mouse)):
            self._seen, self._changed = seen, time.monotonic()
        is_resting = time.monotonic() - self._changed > _REST and not self._preview.busy
        scale, sky_rays = _FINE if is_resting else _DRAFT
        area = (self._image.computed_width, self._image.computed_height)
        options = {"size": [max(int(scale * side), 2) for side in area], "sky_rays": sky_rays}
        options |= {"lens": lens | {"field_of_view": FIELD_OF_VIEW}, "lines": _lines(stage)}
        for rgba, size in self._pictures.poll(shown, **options):
            self._provider.set_data_array(np.frombuffer(rgba, np.uint8), size)
            self.is_sharp = size[0] >= area[0]

    def _on_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._mouse, self._button = (x, y), button

    def _on_drag(self, x: float, y: float, *_: object) -> None:
        right, down, host = x - self._mouse[0], y - self._mouse[1], self._host
        self._mouse, stage = (x, y), host.stage()
        prim = stage.GetPrimAtPath(host.selection) if stage and host.selection else None
        turn, back = Gf.Rotation(_UP, _DEGREES_PER_PIXEL * right), host.eye - host.target
        across = Gf.Cross(_UP, back).GetNormalized()
        if prim and self._button:
            orient = prim.GetAttribute("xformOp:orient")
            orient.Set(turn.GetQuat() * orient.Get())
        elif prim:
            per_pixel = back.GetLength() * FIELD_OF_VIEW / self._image.computed_width
            position = prim.GetAttribute("xformOp:translate")
            position.Set(position.Get() + per_pixel * (right * across + down * (across ^ _UP)))
        elif self._button:
            host.eye = host.target + back * 1.005**down
        else:
            tilted = Gf.Rotation(across, -_DEGREES_PER_PIXEL * down).TransformDir(back)
            is_upright = 0 < tilted.GetNormalized()[2] < 0.99
            host.eye = host.target + turn.GetInverse().TransformDir(tilted if is_upright else back)


def _lines(stage: Usd.Stage) -> list[Message]:
    lines = []
    group = stage.GetPrimAtPath(ROOT_PATH.AppendChild(CURVES))
    for curves in filter(None, map(UsdGeom.BasisCurves, Usd.PrimRange(group) if group else ())):
        look = {"color": list(curves.GetDisplayColorAttr().Get()[0])}
        look["width"] = curves.GetWidthsAttr().Get()[0]
        ends = np.cumsum(curves.GetCurveVertexCountsAttr().Get())[:-1]
        pieces = np.split(np.array(curves.GetPointsAttr().Get()), ends)
        lines += [{"points": points.tolist(), **look} for points in pieces]
    return lines
