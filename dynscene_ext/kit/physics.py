"""Kit's PhysX, stepped by hand on a stage that is not the open one."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import hypot

import omni.physx
import omni.timeline
from pxr import PhysicsSchemaTools, Usd, UsdUtils

from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.core.recording import RATE
from dynscene_ext.kit.settings import overridden
from dynscene_ext.ui.host import Stepper
from dynscene_ext.usd.contacts import Touch

_SETTINGS = {
    "/physics/updateToUsd": True,
    "/physics/updateParticlesToUsd": True,
    "/physics/suppressReadback": False,
    "/physics/disableContactProcessing": False,
    "/physics/fabricEnabled": False,
}
"""The recorder reads the stage and the contact reports, so PhysX must write both."""


@contextmanager
def simulating(stage: Usd.Stage) -> Iterator[Stepper]:
    """PhysX lets go of the open stage meanwhile, and returns to it when this one is detached."""
    physx, timeline = (
        omni.physx.get_physx_simulation_interface(),
        omni.timeline.get_timeline_interface(),
    )
    cache = UsdUtils.StageCache.Get()
    timeline.stop()
    timeline.commit()
    with overridden(_SETTINGS), ExitStack() as stack:
        number = cache.Insert(stage).ToLongInt()
        stack.callback(cache.Erase, stage)
        stack.callback(physx.detach_stage)
        physx.attach_stage(number)

        def step(seconds: float) -> list[Touch]:
            if timeline.is_playing() or physx.get_attached_stage() != number:
                raise DynSceneError(
                    "Play or another stage took PhysX over. Finished verdicts are kept."
                )
            physx.simulate(1 / RATE, seconds)
            physx.fetch_results()
            return list(_touches(*physx.get_contact_report()))

        yield step


def _touches(headers: list, data: list) -> Iterator[Touch]:
    """PhysX also reports shapes that are merely near each other, which neither overlap nor push."""
    for header in headers:
        first = header.contact_data_offset
        points = [data[index] for index in range(first, first + header.num_contact_data)]
        depth = -min((point.separation for point in points), default=1.0)
        impulse = sum(hypot(p.impulse.x, p.impulse.y, p.impulse.z) for p in points)
        if depth > 0 or impulse:
            path = PhysicsSchemaTools.intToSdfPath
            yield Touch(path(header.actor0), path(header.actor1), depth, impulse * RATE)
