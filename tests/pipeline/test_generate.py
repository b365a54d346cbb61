from dataclasses import replace

import numpy as np
import pytest

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Reason
from dynscene_ext.core.run import Run
from dynscene_ext.language.parser import parse
from dynscene_ext.pipeline.generate import generate
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import GenerateSettings, Quota
from dynscene_ext.tasks import TASKS
from dynscene_ext.world.library import LIBRARY
from dynscene_ext.world.robots import panda
from dynscene_ext.world.world import world_of
from tests.worlds import initial


def episodes(folder, **settings):
    generate(GenerateSettings(**{"workers": 1} | settings), folder)
    return list(Run(folder).episodes())


@pytest.fixture(scope="module", params=TASKS)
def sampled(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sampled")
    return episodes(folder, tasks=(request.param,), count=64, attempts=64, goals="any")


def test_the_shipped_weights_mostly_succeed(sampled):
    assert np.mean([episode.verdict.verified for episode in sampled]) >= 0.85


def test_scenes_vary(sampled):
    scenes = [episode.scene for episode in sampled]
    # Seen from the base, since a round object has no side of its own.
    seen = np.array(
        [poses.relative(e.scene.base, TASKS[e.task].stance_frame(world_of(e))) for e in sampled]
    )
    assert np.ptp(seen[:, :2], axis=0).min() > 0.2
    assert np.ptp(poses.yaw(seen[:, 3:])) > np.radians(40)
    stretch = [np.divide(s.things[0].size, LIBRARY.asset(s.things[0].asset).size) for s in scenes]
    assert np.ptp(stretch) > 0.45
    assert len({scene.things[0].asset for scene in scenes}) >= 12
    assert len({scene.room for scene in scenes}) >= 20


def test_a_scene_without_text_is_given_a_true_instruction(sampled):
    for episode in sampled:
        read, step = parse(episode.instruction), episode.step
        assert (read.task, read.value) == (step.task, step.goal)
        assert read.part in (None, step.part)
        assert read.initial in (None, initial(episode))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("open the top drawer halfway", {"task": "open_drawer", "goal": 50, "part": "top"}),
        (
            "close the bottom left drawer by 25%",
            {"goal": 75, "initial": 100, "part": "bottom left"},
        ),
        ("lift the bottle 12.5 cm", {"task": "pickup_object", "goal": 12.5}),
    ],
)
def test_what_the_text_states_is_honoured_exactly(tmp_path, text, expected):
    for episode in episodes(tmp_path, instruction=text, count=6):
        assert episode.instruction == text
        assert expected.items() <= (vars(episode.step) | {"initial": initial(episode)}).items()


def test_unstated_goals_stay_in_arnolds_training_set(tmp_path):
    by_task = episodes(tmp_path / "task", tasks=("open_drawer",), count=16)
    assert {episode.step.goal for episode in by_task} == {25, 50, 100}
    by_text = episodes(tmp_path / "text", instruction="pick up the bottle", count=16)
    assert {episode.step.goal for episode in by_text} <= {10, 20, 30}


def test_a_generated_start_is_away_from_home(tmp_path):
    made = episodes(tmp_path, tasks=("pickup_object",), count=8, start="generated")
    assert sum(episode.verdict.verified for episode in made) == 8
    assert all(np.abs(np.subtract(e.scene.start, panda().home)).max() > 0.02 for e in made)


def test_attempts_depend_only_on_seed_task_and_index(tmp_path):
    def digests(name, **settings):
        made = episodes(tmp_path / name, **{"tasks": ("close_drawer",), "seed": 5} | settings)
        return [(e.digest, e.instruction, e.verdict) for e in made if e.task == "close_drawer"]

    whole = digests("whole", count=40)
    assert digests("parallel", count=40, workers=2) == whole
    begun = digests("mixed", count=3, tasks=("open_drawer", "close_drawer"))
    assert begun == whole[: len(begun)]
    assert digests("mixed", count=40) == whole
    assert digests("other", count=1, seed=6)[0] != whole[0]


def test_a_run_that_is_stopped_keeps_what_it_finished(tmp_path):
    def stop(episode):
        if episode.index == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        generate(GenerateSettings(tasks=("pickup_object",)), tmp_path, stop)
    assert [episode.index for episode in Run(tmp_path).episodes()] == [0, 1, 2]


def test_a_folder_in_other_use_is_refused(tmp_path):
    settings = GenerateSettings(tasks=("pickup_object",), count=1)
    run = tmp_path / "run"
    generate(settings, run)
    with pytest.raises(InputError, match="seed 0, not 1"):
        generate(replace(settings, seed=1), tmp_path / "run")
    with pytest.raises(InputError, match="Another process"):
        generate(replace(settings, count=2), tmp_path / "run", lambda _: generate(settings, run))
    with pytest.raises(InputError, match="not a run folder"):
        generate(settings, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["run"]


def test_a_duplicate_counts_as_rejected(demo, tmp_path):
    episode, _, recording = demo["pickup_object"]

    class Stuck:
        def settings(self):
            return {}

        def attempts(self, task, indices):
            return ((replace(episode, index=index), recording) for index in indices)

    summary = fill(Stuck(), ("pickup_object",), Quota(count=3, attempts=3), tmp_path)
    assert (summary.verified.total(), summary.rejected) == (1, {Reason.DUPLICATE: 2})


def test_adjectives_are_true_of_every_verified_episode(tmp_path):
    made = episodes(tmp_path / "run", instruction="lift the tall red bottle 20 cm", count=12)
    bottles = [episode.scene.things[0] for episode in made if episode.verdict.verified]
    assert len(bottles) == 12
    assert all(LIBRARY.asset(bottle.asset).traits == ("red",) for bottle in bottles)
    assert min(bottle.size[2] for bottle in bottles) > 0.235
    with pytest.raises(InputError, match="a red blue bottle"):
        episodes(tmp_path / "none", instruction="lift the red blue bottle 20 cm")
    with pytest.raises(InputError, match='"pink" is not understood'):
        episodes(tmp_path / "none", instruction="lift the pink bottle 20 cm")
    assert not (tmp_path / "none").exists()


def test_actions_share_a_scene_also_across_batches(tmp_path):
    settings = {"tasks": ("pickup_object",), "actions_per_scene": 5, "count": 40}
    episodes(tmp_path / "resumed", attempts=33, **settings)
    made = episodes(tmp_path / "resumed", attempts=40, **settings)
    assert [episode.scene for episode in made] == [made[i - i % 5].scene for i in range(40)]
    assert len({episode.scene for episode in made}) == 8
    assert len({episode.actions.tobytes() for episode in made}) == 40
    whole = episodes(tmp_path / "whole", attempts=40, **settings)
    assert [episode.digest for episode in whole] == [episode.digest for episode in made]


def test_novel_objects_and_rooms_are_not_the_trained_ones(tmp_path):
    made = episodes(tmp_path, tasks=("open_cabinet",), count=6, split="novel")
    assert sum(episode.verdict.verified for episode in made) == 6
    assert not {e.scene.things[0].asset for e in made} & {a.name for a in LIBRARY.assets("cabinet")}
    assert not {episode.scene.room for episode in made} & {*LIBRARY.room_names()}
