"""A task needs new files, and one line in the registry."""

import shutil
from dataclasses import replace

from dynscene_ext.language import describe, task_files
from dynscene_ext.pipeline.export import FORMATS, export
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.tasks import TASKS
from dynscene_ext.tasks.pickup import Pick
from dynscene_ext.training.demonstrators import base
from dynscene_ext.training.demonstrators.pickup import PickupDemonstrator
from dynscene_ext.training.demos import Demonstrations


class Hoist(Pick):
    name, tolerance = "hoist", 2


def test_a_registered_task_is_demonstrated_judged_and_exported(tmp_path, monkeypatch):
    task = replace(TASKS["pickup_object"], name="hoist_bottle", skill=Hoist(), goal_range=(10, 20))
    monkeypatch.setitem(TASKS, task.name, task)
    monkeypatch.setattr(base, "DEMONSTRATORS", dict(base.DEMONSTRATORS))
    monkeypatch.setattr("dynscene_ext.training.demonstrators.DEMONSTRATORS", base.DEMONSTRATORS)

    class HoistDemonstrator(PickupDemonstrator, tasks=[task.name]): ...

    words = shutil.copytree(task_files.INSTRUCTIONS, tmp_path / "instructions")
    shutil.copy(words / "pickup_object.yaml", words / f"{task.name}.yaml")
    monkeypatch.setattr(
        describe, "load_task_file", lambda name: task_files.load_task_file(name, words)
    )
    summary = fill(Demonstrations(0), (task.name,), Quota(count=1, workers=1), tmp_path / "run")
    assert summary.verified == {task.name: 1}
    for name in FORMATS:
        assert export(tmp_path / "run", name, tmp_path / name).tasks == {task.name: 1}
