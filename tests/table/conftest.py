import shutil

import pytest

from dynscene_ext.core.run import Run
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.tasks import TABLE_TASKS, world_of
from dynscene_ext.training.demos import Demonstrations


@pytest.fixture(scope="session")
def table_run(tmp_path_factory):
    """Two verified episodes of each task on a table. They are the teacher's, so need no weights."""
    folder = tmp_path_factory.mktemp("table")
    fill(Demonstrations(seed=0), tuple(TABLE_TASKS), Quota(count=2, workers=1), folder)
    return Run(folder)


@pytest.fixture(scope="session")
def on_table(table_run):
    """From a task's name to a verified episode of it, with its world and recording."""
    episodes = {e.task: e for e in table_run.episodes() if e.verdict.verified}
    return {task: (e, world_of(e), table_run.recording(e)) for task, e in episodes.items()}


@pytest.fixture
def own_run(table_run, tmp_path):
    """A copy that a test may change."""
    return Run(shutil.copytree(table_run.folder, tmp_path / "run"))


@pytest.fixture
def mixed_run(own_run):
    """With an episode on the floor, too."""
    fill(Demonstrations(seed=0), ("open_drawer",), Quota(count=1, workers=1), own_run.folder)
    return own_run
