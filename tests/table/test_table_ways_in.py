"""Table episodes in the environment, the API, and the commands that read or rework a run."""

import json
from dataclasses import replace

import gymnasium
import numpy as np
import pyarrow.parquet as pq
import pytest

from dynscene_ext import api
from dynscene_ext.core import poses
from dynscene_ext.core.captions import goal_text, result_text
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Reason, Step
from dynscene_ext.core.run import Run
from dynscene_ext.experiments.evaluate import EvaluateSettings, evaluate
from dynscene_ext.formats.imaging import dense_imaging
from dynscene_ext.pipeline.augment import augment
from dynscene_ext.pipeline.regenerate import regenerate
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.reports import write_report
from dynscene_ext.sim.cameras import Renderer
from dynscene_ext.sim.cameras.viewpoints import best_view, close_up, moments_at
from dynscene_ext.tasks import TABLE_TASKS, get_task, world_of
from dynscene_ext.training.demos import Demonstrations
from dynscene_ext.world.inventory import inventory
from tests.envs.test_environment import ID, STATE, play, replaying

LEFT_BLOCK = "pick up the left block 15 cm"


@pytest.fixture(scope="module")
def blocks(tmp_path_factory):
    """A generated run, and its one verified episode."""
    folder = tmp_path_factory.mktemp("blocks")
    api.generate(LEFT_BLOCK, clutter=2, count=1, attempts=100, out=folder)
    return Run(folder), next(e for e in Run(folder).episodes() if e.verdict.verified)


def test_exported_actions_succeed_in_the_environment(table_run, tmp_path):
    api.export(table_run.folder, "lerobot", tmp_path, imaging=dense_imaging("front", 16))
    env, passed = gymnasium.make(ID, cameras=None), []
    for table in map(pq.read_table, sorted(tmp_path.glob("data/*/*.parquet"))):
        episode = json.loads(table.schema.metadata[b"dynscene"])["episode"]
        env.reset(options={"run": table_run.folder, "episode": episode["id"]})
        if play(env, replaying(table["action"].to_pylist()))[0]["is_success"]:
            passed.append(episode["task"])
    assert set(passed) == set(TABLE_TASKS) and len(passed) >= 7


def test_an_idle_policy_fails_in_a_drawn_scene_with_clutter():
    counts = []
    for clutter in (0, 4):
        env = gymnasium.make(ID, instruction="put the apple in the bowl", clutter=clutter)
        observation, _ = env.reset(seed=0)
        counts.append(len(env.unwrapped.rollout.world.things))
    assert observation["observation.images.front"].shape == (128, 128, 3)
    assert counts[1] >= counts[0] + 3  # one of the two may have a pedestal
    env = gymnasium.make(ID, instruction="put the apple in the bowl", cameras=None)
    observation, _ = env.reset(seed=0)
    assert play(env, lambda _: observation[STATE])[0]["reason"] == "goal_missed"


def test_clutter_puts_the_environment_on_a_table():
    env = gymnasium.make(ID, instruction="lift the bottle 20 cm", clutter=1, cameras=None)
    env.reset(seed=0)
    assert env.unwrapped.rollout.world.step.task == "pick_object"


def test_a_dataset_holds_every_task_unless_it_is_narrowed(mixed_run):
    dataset = api.EpisodeDataset(mixed_run.folder)
    batch = dataset.collate([dataset[number] for number in range(len(dataset))])
    assert set(batch["task"]) == {*TABLE_TASKS, "open_drawer"}
    assert len(api.EpisodeDataset(mixed_run.folder, "table")) == 8


def test_augmenting_keeps_each_scene_with_its_own_words_and_goal(table_run, tmp_path):
    with pytest.raises(InputError, match="keeps its own goal"):
        augment(table_run.folder, tmp_path / "more", goals="arnold-train")
    summary = augment(table_run.folder, tmp_path / "more", workers=1)
    assert summary.attempted.total() == 16 and summary.verified.total() >= 3
    owners = {e.scene: e for e in table_run.episodes()}
    for episode in Run(tmp_path / "more").episodes():
        owner = owners[episode.scene]
        assert (episode.instruction, episode.steps) == (owner.instruction, owner.steps)
        assert (episode.digest == owner.digest) == (episode.verdict.reason == Reason.DUPLICATE)


def test_resuming_remakes_damaged_recordings_and_assets_byte_for_byte(own_run, on_table):
    lines = own_run.index.read_bytes()
    paths = [own_run.recording_path(episode) for episode, *_ in on_table.values()]
    paths.append(own_run.assets / f"{on_table['place_object'][0].scene.things[0].asset}.json")
    before = [path.read_bytes() for path in paths]
    for path in paths:
        path.write_bytes(b"")
    fill(Demonstrations(seed=0), tuple(TABLE_TASKS), Quota(count=2, workers=1), own_run.folder)
    assert [path.read_bytes() for path in paths] == before
    assert own_run.index.read_bytes() == lines


def test_the_inventory_gives_nouns_and_traits(blocks):
    run, episode = blocks
    world = world_of(episode)
    target = inventory(world, run.recording(episode))[episode.step.target]
    assert "block" in target["words"] and "object" not in target["words"]
    assert set(world.handled.traits) <= set(target["words"])
    assert target["end"][2] - target["start"][2] == pytest.approx(0.15, abs=0.06)


def test_an_edited_scene_gets_new_actions_only_while_its_words_hold(blocks, tmp_path):
    run, episode = blocks
    scene, step = episode.scene, episode.step

    def attempt(edited):
        return regenerate(run, edited, step, LEFT_BLOCK, 3, 0, tmp_path / "new")

    def shifted(key, by):
        return scene.with_thing(
            key, pose=poses.as_tuple(np.add(scene.thing(key).pose, [*by, 0, 0, 0, 0]))
        )

    ahead, right = poses.rotate(scene.base[3:], [(1, 0, 0), (0, -1, 0)])
    other = next(t.key for t in scene.things if t.key != step.target and "block" in t.key)
    here, there = (np.array(scene.thing(key).pose[:3]) for key in (step.target, other))
    off_its_mount = replace(
        scene, base=poses.as_tuple([*scene.base[:3] - 0.3 * ahead, *scene.base[3:]])
    )
    for edited, complaint in [
        (shifted(step.target, (there - here) * (1, 1, 0) + 0.1 * right), "not true of this scene"),
        (shifted(step.target, (0, 0, 0.02)), "would fall or slide"),
        (shifted(step.target, (0, 0, -0.01)), "inside something else"),
        (off_its_mount, "off its table or pedestal"),
    ]:
        with pytest.raises(InputError, match=complaint):
            attempt(edited)
    assert not (tmp_path / "new").exists()
    edited = shifted(step.target, -0.005 * right)
    assert attempt(edited).verified.total()
    assert {e.scene for e in Run(tmp_path / "new").episodes()} == {edited}


def test_pictures_are_taken_from_over_the_table_and_close_ups_show_the_things(on_table):
    _, world, recording = on_table["place_object"]
    renderer, moments = Renderer(world), moments_at(world, recording, [0, -1])
    onlooker = best_view(world, renderer, moments)
    assert onlooker.pose[2] > world.things[world.support].size[2] + 0.5
    far, near = (
        (
            renderer.render(moments[0].body_poses, eye, 200, 170).bodies
            == world.bodies.index(world.target)
        ).sum()
        for eye in (onlooker, close_up(world, moments[0], onlooker))
    )
    assert near > 1.5 * far > 0


def test_a_place_is_captioned_by_its_relation(own_run, on_table):
    amount = get_task("place_object").skill.amount
    step = Step("place_object", "place", "apple", "whole", 0.0, "left", "soup_can_2")
    assert result_text(step, amount, -0.01) == "goal to the left of the soup can, ended 0 cm away"
    episode, *_ = on_table["place_object"]
    page = write_report(own_run.folder, ids=[episode.id]).read_text()
    assert f"goal {goal_text(episode.step, amount)}" in page and "goal 0 cm" not in page


def test_the_papers_tables_refuse_a_table(table_run, tmp_path):
    settings = EvaluateSettings(demos=table_run.folder, tasks=("open_drawer", "pour_into"))
    with pytest.raises(InputError, match="leave out pour_into"):
        evaluate(settings, tmp_path / "out")
    assert not (tmp_path / "out").exists()
