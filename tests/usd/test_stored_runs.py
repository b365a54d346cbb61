"""What Isaac Sim's Python does with a run that another Python wrote: judge it, and stage it."""

import os
from pathlib import Path

import pytest
from pxr import Usd

from dynscene_ext.core.run import Run
from dynscene_ext.tasks.rule import judge
from dynscene_ext.usd.episode import body_paths
from dynscene_ext.usd.export import export_stage
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.world import world_of

RUN = Run(os.environ.get("DYNSCENE_TEST_RUN", Path(__file__).parents[1] / "fixtures" / "run_v1"))


@pytest.mark.parametrize(
    "episode", [e for e in RUN.episodes() if e.verdict.verified], ids=lambda episode: episode.id
)
def test_an_episode_gets_the_same_verdict_and_a_prim_for_each_body(episode, tmp_path):
    world = world_of(episode, StoredLibrary(RUN.assets))
    recording = RUN.recording(episode)
    verdict = judge(world, recording, arnold_only="DYNSCENE_TEST_RUN" not in os.environ)
    assert verdict.verified
    assert verdict.reached == pytest.approx(episode.verdict.reached, abs=1e-3)
    stage = Usd.Stage.Open(str(export_stage(world, episode, recording, tmp_path)))
    paths = body_paths(world)
    assert paths.keys() == set(world.bodies)
    assert all(stage.GetDefaultPrim().GetPrimAtPath(path) for path in paths.values())
