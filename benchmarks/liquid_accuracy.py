"""The particle liquid's error, noise and cost, on random cups. See docs/verification.md."""

import argparse
import time
from dataclasses import replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.core.recording import RATE
from dynscene_ext.core.records import PANDA, Scene, Thing
from dynscene_ext.sim.liquid import simulate_water
from dynscene_ext.world.hydrostatics import hydrostatic_share
from dynscene_ext.world.library import LIBRARY
from dynscene_ext.world.model import Cavity
from dynscene_ext.world.robots import panda
from dynscene_ext.world.world import World, build_world

BEAKER = Cavity(0.004, 0.08, 0.055, 0.068)
GOALS = np.array([15, 30, 50, 70, 90])


def world_of(fill: float, *cavities: Cavity) -> World:
    """Cups with these cavities, which are all that the liquid sees of them."""
    size = LIBRARY.asset("cup_00").size
    cups = (Thing(f"cup_{n}", "cup_00", size, IDENTITY) for n in range(len(cavities)))
    scene = Scene(PANDA, tuple(cups), IDENTITY, panda().home).with_thing("cup_0", fill=fill)
    world = build_world(scene)
    pairs = zip(world.assets, cavities, strict=True)
    return replace(world, assets=tuple(replace(cup, cavity=cavity) for cup, cavity in pairs))


def pouring(
    cavity: Cavity, tilt: float, slowly: bool = False, height: float = 0.2, turn: float = 0.0
) -> Array:
    """Poses of a cup and a beaker. The cup waits, is carried, tips about its rim's middle, and
    comes back. It tips in 2.4 s with no pause, or `slowly` in 6 s with a pause of 2 s."""
    durations = np.cumsum([5.5, *((6, 2) if slowly else (2.4, 0)), 1.3, 2.3])
    seconds = np.arange(0, durations[-1], 1 / RATE)
    tipped = poses.about(poses.Y, np.interp(seconds, durations, [0, tilt, tilt, 0, 0]))
    carried = (1 - np.cos(np.pi * np.clip((seconds - 3) / 2.5, 0, 1))) / 2
    start, end = np.array([(-0.35, 0, cavity.rim), (-0.045, 0, height)])
    rim = poses.pose(start + carried[:, None] * (end - start), tipped)
    cup = poses.compose(rim, poses.pose((0, 0, -cavity.rim), poses.about(poses.Z, turn)))
    return np.stack([cup, np.broadcast_to(IDENTITY, cup.shape)], 1)


def pour(cavity: Cavity, fill: float, tilt: float, slowly: bool = False, turn: float = 0) -> float:
    """The percent that leaves the cup."""
    track = pouring(cavity, tilt, slowly, turn=turn)
    return 100 - float(simulate_water(world_of(fill, cavity, BEAKER), track).shares[-1, 0])


def tilt_for(cavity: Cavity, fill: float, share: float) -> float:
    tilts = np.radians(np.arange(0, 91, 0.01))
    return float(tilts[np.searchsorted(hydrostatic_share(cavity, fill, tilts), share)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cups", type=int, default=24)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)
    pour(BEAKER, 0.5, 1.0)  # compiles
    slow, quick, left, seconds = [], [], [], 0.0
    for number in range(arguments.cups):
        radius, height, fill, taper = rng.uniform(
            (0.016, 0.044, 0.45, 0.65), (0.032, 0.1, 0.8, 0.92)
        )
        cavity = Cavity(0.004, height, radius * (taper if number % 2 else 1), radius)
        tilts = [tilt_for(cavity, fill, goal) for goal in GOALS]
        slow.append([pour(cavity, fill, tilt, slowly=True) for tilt in tilts])
        started = time.process_time()
        quick.append([[pour(cavity, fill, tilt, turn=turn) for turn in range(4)] for tilt in tilts])
        seconds += time.process_time() - started
        left.append([100 - pour(cavity, fill, np.radians(tilt)) for tilt in (100, 105, 110)])
    errors, spread = np.array(slow) - GOALS, np.std(quick, axis=2, ddof=1)
    rows = {
        "exact share": GOALS,
        "slow, straight: mean error": errors[::2].mean(0),
        "slow, tapered: mean error": errors[1::2].mean(0),
        "slow: largest error": np.abs(errors).max(0),
        "quick: mean share": np.mean(quick, (0, 2)),
        "quick: noise (rms)": np.sqrt((spread**2).mean(0)),
        "left at 100, 105, 110°: mean": np.mean(left, 0),
        "left at 100, 105, 110°: most": np.max(left, 0),
    }
    for name, values in rows.items():
        print(f"{name:30}", *(f"{value:6.1f}" for value in values))
    print(f"mean absolute error of a slow tilt: {np.abs(errors).mean():.1f} points")
    print(f"CPU time of a quick pour: {1000 * seconds / np.size(quick):.0f} ms")


if __name__ == "__main__":
    main()
