"""The work that needs Isaac Sim itself: its PhysX, and its RTX renderer."""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path

import numpy as np

from dynscene_ext.core.checks import store_check
from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.core.recording import RATE
from dynscene_ext.core.records import Episode, Verdict
from dynscene_ext.core.run import Run
from dynscene_ext.tasks.rule import judge
from dynscene_ext.ui.client import Cancelled, Client, Message
from dynscene_ext.ui.host import Host, Physics
from dynscene_ext.ui.results import ISAAC_SIM
from dynscene_ext.ui.state import Job, Steps
from dynscene_ext.usd.recorder import Recorder
from dynscene_ext.usd.spawn import stage_units
from dynscene_ext.usd.specs import Units
from dynscene_ext.usd.studio import studio
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.world import world_of


def verify(
    physics: Physics, viewer: Client, run: Run, episode: Episode, job: Job
) -> Generator[bool, None, Verdict]:
    """Replay the joint targets in the host's physics, judge the recording and store the verdict.

    The episode is simulated as it was generated, in a stage of its own: nothing that is in the
    open stage can help or hinder it.
    """
    names = {"run": str(run.folder), "episode": episode.to_json()}
    request = viewer.send("stage", **names, units=astuple(Units()))
    for _ in request:
        yield False
    world = world_of(episode, StoredLibrary(run.assets))
    yield True
    recorder = Recorder(Path(request.result["file"]), world, run.recording(episode))
    yield True
    with physics(recorder.stage) as simulate:
        for step in range(recorder.steps):
            recorder.add(simulate(step / RATE))
            job.done += 1 / (recorder.steps + 1)
            yield True
    verdict = judge(world, recorder.recording(ISAAC_SIM))
    store_check(run, ISAAC_SIM, episode.id, verdict)
    return verdict


@contextmanager
def photographing(host: Host, job: Job) -> Iterator[tuple[Units, Callable[[Message], Steps]]]:
    """The open stage's units, and a job that serves one of the worker's "photograph" events."""
    stage = host.stage()
    if not (stage and host.studio):
        raise DynSceneError("RTX images need Isaac Sim, with a stage open.")
    layer, units = stage.GetRootLayer().identifier, stage_units(stage)
    host.seek(host.time())
    with studio(stage) as scene, host.studio() as take:

        def check() -> None:
            if job.cancelled:
                raise Cancelled
            now = host.stage()
            if not now or now.GetRootLayer().identifier != layer:
                raise DynSceneError("The stage was closed while RTX took pictures; export again.")

        def photograph(wanted: Message) -> Steps:
            check()
            scene.pose(Path(wanted["file"]), wanted["bodies"], wanted["water"])
            picture = take(scene.camera(*wanted["camera"]), *wanted["size"])
            while not picture.done():
                yield False
                check()
            rgb, depth = picture.result()
            if list(depth.shape[::-1]) != wanted["size"]:
                raise DynSceneError("RTX returned no picture; see Isaac Sim's console.")
            np.savez(wanted["out"], rgb=rgb, depth=depth)

        yield units, photograph
