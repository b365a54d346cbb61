import io
import json
import subprocess
import sys

import gymnasium
import numpy as np
import pyarrow.parquet as pq
import pytest
from gymnasium.utils.env_checker import check_env
from PIL import Image

from dynscene_ext import api
from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.recording import Plan
from dynscene_ext.formats.imaging import dense_imaging
from dynscene_ext.motion.planning import plan_motion
from dynscene_ext.motion.tracking import Tracker
from dynscene_ext.tasks import TASKS, skill_of
from dynscene_ext.tasks.limits import targets_are_valid
from dynscene_ext.training.demonstrators.base import aim
from dynscene_ext.world import robots

ID = "dynscene_ext.envs:DynScene-v0"
STATE = "observation.state"


@pytest.fixture(scope="module")
def exported(demo, demo_run, tmp_path_factory):
    """Each task's table, as LeRobot would read it."""
    folder, ids = tmp_path_factory.mktemp("lerobot"), [one[0].id for one in demo.values()]
    api.export(demo_run.folder, "lerobot", folder, ids=ids, imaging=dense_imaging("front", 32))
    tables = map(pq.read_table, sorted(folder.glob("data/*/*.parquet")))
    return {json.loads(t.schema.metadata[b"dynscene"])["episode"]["task"]: t for t in tables}


def play(env, policy):
    """To the end of the episode. `policy` is given the frame's number."""
    for frame in range(1000):
        _, reward, terminated, truncated, info = env.step(policy(frame))
        assert reward == info["is_success"]
        if terminated or truncated:
            return info, frame
    pytest.fail("The episode did not end.")


def replaying(actions):
    return lambda frame: actions[min(frame, len(actions) - 1)]


def started(demo_run, episode, **options):
    env = gymnasium.make(ID, **{"cameras": None} | options)
    return env, *env.reset(options={"run": demo_run.folder, "episode": episode.id})


@pytest.mark.filterwarnings("ignore:.*symmetric and normalized")
@pytest.mark.parametrize(
    "options", [{"instruction": "pour out half of the water"}, {"robot": "ur5"}]
)
def test_gymnasiums_own_checks_pass(options):
    env = gymnasium.make(ID, resolution=32, render_mode="rgb_array", **options)
    check_env(env.unwrapped)
    assert env.unwrapped.render().std() > 10


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_a_vector_environment_resets_itself(mode):
    envs = gymnasium.make_vec(ID, 2, mode, task="open_drawer", cameras="none", fps=5)
    first, _ = envs.reset(seed=1)
    ends = [envs.step(first[STATE])[3].sum() for _ in range(115)]
    envs.close()
    assert first[STATE].shape == (2, 8)
    assert sum(ends) == 2 and not ends[-1]


def test_a_seed_gives_its_own_scenes():
    env = gymnasium.make(ID, instruction="open the top drawer halfway", cameras=None)

    def scene(seed=None):
        assert env.reset(seed=seed)[1]["task"] == "open the top drawer halfway"
        return env.unwrapped.rollout.world.scene

    first, second = scene(4), scene()
    assert (scene(4), scene()) == (first, second)
    assert len({first, second, scene(5)}) == 3


@pytest.mark.parametrize("task", TASKS)
def test_exported_actions_succeed(demo, demo_run, exported, task):
    _, seen, info = started(demo_run, demo[task][0], cameras="front", resolution=32)
    row = exported[task].slice(0, 1).to_pylist()[0]
    assert info == {"task": demo[task][0].instruction, "is_success": False}
    assert seen.keys() == {key for key in row if key.startswith("observation.")}
    assert seen[STATE] == pytest.approx(row[STATE], abs=1e-3)
    image = Image.open(io.BytesIO(row["observation.images.front"]["bytes"]))
    assert np.abs(seen["observation.images.front"] - np.asarray(image, float)).mean() < 1
    actions = exported[task]["action"].to_pylist()
    info, frame = play(started(demo_run, demo[task][0])[0], replaying(actions))
    assert info["is_success"] and frame < len(actions) + 25


@pytest.mark.parametrize("task", ["pickup_object", "close_drawer", "open_cabinet"])
def test_an_idle_policy_and_a_random_one_fail(demo, demo_run, task):
    env, seen, _ = started(demo_run, demo[task][0])
    assert play(env, lambda _: seen[STATE])[0]["reason"] == "goal_missed"
    env, _, _ = started(demo_run, demo[task][0])
    env.action_space.seed(0)
    assert not play(env, lambda _: env.action_space.sample())[0]["is_success"]


def test_letting_go_during_the_hold_fails(demo, demo_run, exported):
    actions = exported["pickup_object"]["action"].to_pylist()
    env, _, _ = started(demo_run, demo["pickup_object"][0])
    assert not play(env, replaying([*actions, [*actions[-1][:7], 0.04]]))[0]["is_success"]


def test_swiping_a_bottle_over_fails():
    env, reasons = (
        gymnasium.make(ID, instruction="tilt the bottle 90 degrees from upright", cameras=None),
        [],
    )
    for seed in range(6):
        env.reset(seed=seed)
        world = env.unwrapped.rollout.world
        offsets = np.array([(0, -0.12, 0.1), (0, -0.12, 0), (0, 0.06, 0), (0, 0.06, 0.15)])
        swipe = poses.compose(skill_of(world).action_frame(world), poses.pose(offsets, aim(0, 1.2)))
        plan = plan_motion(world, swipe, np.zeros(4, bool))
        reasons.append(play(env, replaying(plan.targets[12::12]))[0]["reason"])
    assert "moved_without_grip" in reasons and all(reasons)


@pytest.mark.parametrize("name", robots.shipped_names())
@pytest.mark.parametrize("stride", [4, 12])
def test_wild_actions_become_targets_that_the_robot_accepts(name, stride):
    robot, rng = robots.shipped(name), np.random.default_rng(0)
    tracker, last = Tracker(robot, robot.home, stride), np.array(robot.home) * 0.9
    jumps = np.repeat(robot.home + rng.normal(0, 0.5, (12, robot.dof + 1)), 3, axis=0)
    targets = np.vstack([tracker.follow(action) for action in (*jumps, *[last] * (960 // stride))])
    assert targets[-1] == pytest.approx(last) and not tracker.is_moving
    assert targets_are_valid(robot, Plan(targets.astype(np.float32), None), robot.home)


def test_bad_input_is_named(demo, demo_run):
    episode = demo["pickup_object"][0]
    env, _, _ = started(demo_run, episode)
    for action in ([0.0] * 7, [np.nan] * 8, "up"):
        with pytest.raises(InputError, match="8 finite numbers"):
            env.unwrapped.step(action)
    with pytest.raises(InputError, match="no episode 'nothing'"):
        env.reset(options={"run": demo_run.folder, "episode": "nothing"})
    with pytest.raises(InputError, match="robot='panda'"):
        started(demo_run, episode, robot="ur5")
    with pytest.raises(InputError, match="no option 'colour'"):
        gymnasium.make(ID, colour="red")


POLICY = """
import json
class Replay:
    def reset(self):
        self.actions = json.load(open("actions.json"))
    def __call__(self, seen):
        assert seen["observation.images.wrist"].shape == (16, 24, 3) and seen["task"]
        chunk, self.actions = self.actions[:8], self.actions[8:] or self.actions[-1:]
        return chunk
policy = Replay()
"""


def test_the_command_scores_chunks_and_saves_clips(demo, demo_run, exported, tmp_path):
    (tmp_path / "mine.py").write_text(POLICY)
    (tmp_path / "actions.json").write_text(
        json.dumps(exported["open_drawer"]["action"].to_pylist())
    )
    command = [sys.executable, "-P", "-m", "dynscene_ext.cli", "agent", "eval", "--json"]
    command += ["--policy", "mine:policy", "--control", "joints", "--clips", "clips"]
    command += ["--cameras", "wrist", "--resolution", "24x16"]
    command += ["--scenes", demo_run.folder, "--task", "open_drawer"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert json.loads(done.stdout)[str(demo_run.folder)]["open_drawer"]["percent"] == 50
    clips = {path.stem: path for path in tmp_path.glob("clips/*/*.webp")}
    assert len(clips) == 2
    assert Image.open(clips[f"{demo['open_drawer'][0].id}-success"]).n_frames > 10
