import shutil
from dataclasses import replace

import pytest
import typer

from dynscene_ext.cli import output
from dynscene_ext.core.records import Reason, Verdict
from dynscene_ext.core.run import Run
from dynscene_ext.pipeline import runner
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.pipeline.verify import verify
from dynscene_ext.training.demos import Demonstrations, demonstrate


class FailingPickups(Demonstrations):
    def attempts(self, task, indices):
        if task != "pickup_object":
            yield from super().attempts(task, indices)
            return
        episode, _ = demonstrate(task, 0, 0)
        for index in indices:
            reason = Reason.UNREACHABLE if index % 4 else Reason.NO_ROOM
            steps = (replace(episode.step, goal=10 + index / 100),)
            yield replace(episode, index=index, steps=steps, verdict=Verdict(reason)), None


def test_a_task_that_yields_nothing_is_given_up_and_the_others_go_on(tmp_path, caplog, capsys):
    tasks, quota = ("pickup_object", "open_drawer"), Quota(count=1, attempts=100_000, workers=1)
    for _ in range(2):
        caplog.clear()
        summary = fill(FailingPickups(0), tasks, quota, tmp_path)
        assert (summary.attempted["pickup_object"], summary.verified) == (200, {"open_drawer": 1})
        assert caplog.messages == [
            "Gave up on pickup_object: none of 200 attempts was verified "
            "(unreachable 150, no_room_fits 50)."
        ]
    with pytest.raises(typer.Exit):
        output.finish(summary, tasks, 1, as_json=False)
    assert "unreachable 150, no_room_fits 50); raise --patience" in capsys.readouterr().err
    longer = fill(FailingPickups(0), tasks, replace(quota, patience=230), tmp_path)
    assert longer.attempted["pickup_object"] == 230


def test_a_slow_job_spreads_out_and_stores_its_tasks_in_the_same_order(tmp_path, monkeypatch):
    pools, process_pool = [], runner.process_pool
    monkeypatch.setattr(runner, "process_pool", lambda n: pools.append(n) or process_pool(n))
    monkeypatch.setattr(runner, "usable_cores", lambda: 2)
    monkeypatch.setattr(runner, "_SECONDS_ALONE", 0)
    tasks = ("pickup_object", "open_drawer", "close_drawer")
    fill(Demonstrations(1), tasks, Quota(count=12), tmp_path / "spread")
    fill(Demonstrations(1), tasks, Quota(count=12, workers=1), tmp_path / "alone")
    assert pools == [2, 1]
    spread, alone = (tmp_path / name / "episodes.jsonl" for name in ("spread", "alone"))
    assert spread.read_bytes() == alone.read_bytes()


def test_stored_verdicts_are_reproduced_exactly(demo_run, tmp_path):
    copy, pairs = shutil.copytree(demo_run.folder, tmp_path / "run"), []
    verify(copy, workers=1, on_episode=lambda episode, verdict: pairs.append((episode, verdict)))
    assert len(pairs) == sum(episode.verdict.verified for episode in Run(copy).episodes()) == 16
    assert [verdict for _, verdict in pairs] == [episode.verdict for episode, _ in pairs]
