import pytest

from dynscene_ext.core.run import Run
from dynscene_ext.world.world import world_of


@pytest.fixture(scope="session")
def demo_run(tmp_path_factory):
    """Two verified scripted episodes of every task."""
    from dynscene_ext.pipeline.runner import fill
    from dynscene_ext.pipeline.settings import Quota
    from dynscene_ext.tasks import TASKS
    from dynscene_ext.training.demos import Demonstrations

    folder = tmp_path_factory.mktemp("demos")
    fill(Demonstrations(seed=0), tuple(TASKS), Quota(count=2), folder)
    return Run(folder)


@pytest.fixture(scope="session")
def demo(demo_run):
    """From a task's name to a verified episode of it, with its world and recording."""

    episodes = {e.task: e for e in demo_run.episodes() if e.verdict.verified}
    return {
        task: (episode, world_of(episode), demo_run.recording(episode))
        for task, episode in episodes.items()
    }
