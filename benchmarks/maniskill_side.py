"""ManiSkill's side of `maniskill.py`. It runs in ManiSkill's own environment.

For each line `{"task", "seed", "attempts", "out"}` that it reads, it prints one line of results.
"""

import contextlib
import json
import sys
import time
from importlib.metadata import version

import gymnasium
from mani_skill.examples.motionplanning.panda.solutions import solvePickCube, solveStackCube
from mani_skill.utils.wrappers.record import RecordEpisode

NO_PLAN = -1
SOLVERS = {"PickCube-v1": solvePickCube, "StackCube-v1": solveStackCube}


def measure(task: str, seed: int, attempts: int, out: str) -> dict[str, object]:
    """Plan, simulate and store, as ManiSkill's own generator does; rewards are switched off."""
    simulator = gymnasium.make(
        task,
        obs_mode="none",
        reward_mode="none",
        control_mode="pd_joint_pos",
        sim_backend="physx_cpu",
    )
    recorder = RecordEpisode(
        simulator, out, save_video=False, save_on_reset=False, record_reward=False
    )
    verified, started = 0, time.process_time()
    for attempt in range(attempts):
        last_step = SOLVERS[task](recorder, seed=seed + attempt)
        verified += last_step != NO_PLAN and bool(last_step[-1]["success"])
        recorder.flush_trajectory()
    seconds = time.process_time() - started
    recorder.close()
    return {"verified": verified, "cpu_seconds": seconds, "version": version("mani_skill")}


if __name__ == "__main__":
    for request in sys.stdin:
        with contextlib.redirect_stdout(sys.stderr):  # the solver prints its failures
            result = measure(**json.loads(request))
        print(json.dumps(result), flush=True)
