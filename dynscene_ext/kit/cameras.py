"""Pictures from RTX, through Replicator."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

import omni.kit.app
import omni.replicator.core as rep
import omni.timeline
from pxr import Sdf

from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.core.poses import Array
from dynscene_ext.kit.settings import overridden
from dynscene_ext.ui.host import Photographer, Picture

_SUBFRAMES = 8
"""Bodies jump between pictures; these let the denoiser forget the last one."""
_SETTINGS = {
    # Or Replicator starts and stops the timeline, and the timeline Replicator.
    "/omni/replicator/captureOnPlay": False,
    # Replicator turns this off too, but forgets the old value if it is cancelled as it starts.
    "/app/asyncRendering": False,
    # No anti-aliasing: DLSS enlarges a smaller picture, which blurs colour and depth.
    "/rtx-transient/post/aa/limitedOps": False,  # or Kit allows only DLSS and DLAA
    "/rtx/post/aa/op": 0,
    "/rtx/post/dlss/execMode": 2,  # "Quality", for a render mode that insists on DLSS
}
_WIND_DOWN = 6
"""Updates to wait: Kit hangs if async rendering resumes within five of an annotator's end."""

_stopping: set[asyncio.Future[None]] = set()


@contextmanager
def photographing() -> Iterator[Photographer]:
    with _replicator(), ExitStack() as products:
        pending: list[asyncio.Future[tuple[Array, Array]]] = []

        @cache
        def annotators(camera: Sdf.Path, width: int, height: int) -> list[Any]:
            product = rep.create.render_product(str(camera), (width, height))
            products.callback(product.destroy)
            made = [*map(rep.AnnotatorRegistry.get_annotator, ("rgb", "distance_to_image_plane"))]
            for annotator in made:
                annotator.attach(product)
                products.callback(annotator.detach)
            return made

        def take(camera: Sdf.Path, width: int, height: int) -> Picture:
            pending[:] = [asyncio.ensure_future(_expose(*annotators(camera, width, height)))]
            return pending[0]

        try:
            yield take
        finally:
            for picture in pending:
                picture.cancel()


@contextmanager
def _replicator() -> Iterator[None]:
    """Stopping takes several updates, so Kit is as it was only a moment after the block."""
    if _stopping or rep.orchestrator.get_status() != rep.orchestrator.Status.STOPPED:
        raise DynSceneError("Replicator is in use. Stop it and the timeline, then export again.")
    timeline, restore = omni.timeline.get_timeline_interface(), ExitStack()
    # A cancelled step leaves the first off, and any step leaves the second on.
    restore.callback(timeline.commit)
    restore.callback(timeline.set_auto_update, timeline.is_auto_updating())
    restore.callback(timeline.set_play_every_frame, timeline.get_play_every_frame())
    restore.enter_context(overridden(_SETTINGS))
    try:
        yield
    finally:
        stopping = asyncio.ensure_future(_stop(restore))
        _stopping.add(stopping)
        stopping.add_done_callback(_stopping.discard)


async def _stop(restore: ExitStack) -> None:
    """Replicator hides the viewport's grid and gizmos until it is stopped."""
    with restore:
        await rep.orchestrator.stop_async()
        for _ in range(_WIND_DOWN):
            await omni.kit.app.get_app().next_update_async()


async def _expose(color: Any, depth: Any) -> tuple[Array, Array]:
    await rep.orchestrator.step_async(rt_subframes=_SUBFRAMES, delta_time=0.0)
    return color.get_data()[..., :3], depth.get_data()
