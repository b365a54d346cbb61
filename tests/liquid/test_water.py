from dataclasses import replace

import numpy as np
import pytest

from benchmarks.liquid_accuracy import BEAKER, pour, pouring, tilt_for, world_of
from dynscene_ext.core import poses
from dynscene_ext.core.recording import RATE
from dynscene_ext.sim.liquid import simulate_water
from dynscene_ext.world.hydrostatics import hydrostatic_share
from dynscene_ext.world.model import Cavity

# None of these was used to fit the solver.
STRAIGHT = Cavity(0.004, 0.062, 0.026, 0.026)
TAPERED = Cavity(0.004, 0.08, 0.017, 0.025)
BOWL = Cavity(0.003, 0.046, 0.021, 0.031)
CUPS = [(STRAIGHT, 0.5), (TAPERED, 0.7), (BOWL, 0.8)]


def sliding(x, z=0.0):
    """One upright cup that follows the positions `x`, at heights `z`."""
    return poses.pose(np.column_stack(np.broadcast_arrays(x, 0.0, z)))[:, None]


def clearance(cavity, pose, particles):
    """How far each particle is inside the cavity's side and bottom, and its height in the cup."""
    x, y, z = poses.transform(poses.invert(pose), particles).T
    wall = np.interp(z, (cavity.bottom, cavity.rim), (cavity.bottom_radius, cavity.rim_radius))
    return np.minimum(wall - np.hypot(x, y), z - cavity.bottom), z


@pytest.mark.parametrize(("cavity", "fill"), CUPS)
def test_a_slow_tilt_pours_the_hydrostatic_share(cavity, fill):
    goals = np.array([20, 40, 60, 80])
    poured = [pour(cavity, fill, tilt_for(cavity, fill, goal), slowly=True) for goal in goals]
    errors = np.abs(poured - goals)
    assert errors.max() < 8 and errors.mean() < 5


@pytest.mark.parametrize(("cavity", "fill"), CUPS)
def test_the_share_rises_smoothly_with_tilt_whichever_way_the_cup_is_turned(cavity, fill):
    tilts = np.linspace(tilt_for(cavity, fill, 30), tilt_for(cavity, fill, 90), 12)
    poured = np.array([pour(cavity, fill, tilt, turn=turn) for turn, tilt in enumerate(tilts)])
    assert poured[-1] - poured[0] > 45
    assert np.abs(poured - np.polyval(np.polyfit(tilts, poured, 3), tilts)).max() < 2.5


@pytest.mark.parametrize(("cavity", "fill"), CUPS)
@pytest.mark.parametrize("height", [0.19, 0.32])
def test_a_cup_empties_into_a_beaker_and_nothing_crosses_a_wall(cavity, fill, height):
    track = pouring(cavity, np.radians(110), height=height)
    water = simulate_water(world_of(fill, cavity, BEAKER), track, keep=range(len(track)))
    assert water.shares[-1, 0] < 1 and water.shares[-1, 1] > 97
    assert (np.maximum.accumulate(water.shares[:, 1]) - water.shares[:, 1]).max() < 1
    assert water.particles[..., 2].min() > 0
    for step in range(0, len(track), 5):
        for number, vessel in enumerate((cavity, BEAKER)):
            inside, z = clearance(vessel, track[step, number], water.particles[step])
            below_rim = (z > 0) & (z < vessel.rim - 2e-4)
            assert not (below_rim & (inside < 0) & (inside > -0.002)).any()
            counted = 100 * (below_rim & (inside > 0)).mean()
            assert counted == pytest.approx(water.shares[step, number], abs=1.6)


@pytest.mark.parametrize(("cavity", "fill"), CUPS)
def test_water_starts_at_its_level_and_stays_in_a_carried_cup(cavity, fill):
    progress = np.clip(np.arange(3 * RATE) / (1.5 * RATE) - 0.5, 0, 1)
    along = (1 - np.cos(np.pi * progress)) / 2
    track = sliding(0.4 * along, 0.2 * along)
    water = simulate_water(world_of(fill, cavity), track)
    assert (water.shares == 100).all()
    levels = np.linspace(cavity.bottom, cavity.bottom + fill * (cavity.rim - cavity.bottom), 200)
    radii = np.interp(
        levels, (cavity.bottom, cavity.rim), (cavity.bottom_radius, cavity.rim_radius)
    )
    centroid = np.array([0, 0, np.average(levels, weights=radii**2)])
    for step in (0, -1):
        assert water.at(step).mean(0) == pytest.approx(centroid + track[step, 0, :3], abs=0.002)


def test_between_kept_frames_water_is_where_a_simulation_of_that_step_has_it():
    progress = np.clip(np.arange(3 * RATE) / (1.5 * RATE) - 0.5, 0, 1)
    track, world = sliding(0.3 * (1 - np.cos(np.pi * progress))), world_of(0.5, STRAIGHT)
    sparse, dense = (simulate_water(world, track, keep) for keep in ((), range(len(track))))
    for step in range(-len(track), len(track), 5):
        assert sparse.at(step).mean(0) == pytest.approx(dense.particles[step].mean(0), abs=0.002)


@pytest.mark.parametrize("cavity", [STRAIGHT, TAPERED, BOWL, Cavity(0.004, 0.07, 0.03, 0.024)])
@pytest.mark.parametrize("vessels", [1, 2], ids=["onto the floor", "into a beaker"])
def test_between_kept_frames_each_vessel_keeps_its_water_and_the_floor_its_own(cavity, vessels):
    track = pouring(cavity, tilt_for(cavity, 0.7, 60))[:, :vessels]
    track[-RATE:, 0, 1] += 0.3 * np.linspace(0, 1, RATE) ** 2  # it leaves with the rest
    cavities = (cavity, BEAKER)[:vessels]
    water = simulate_water(world_of(0.7, *cavities), track)
    assert 15 < water.shares[-1, 0] < 85
    for step in range(len(track)):
        frame = np.abs(water.steps - step).argmin()
        kept, points = water.particles[frame], water.at(step)
        for number, vessel in enumerate(cavities):
            inside, z = clearance(vessel, track[water.steps[frame], number], kept)
            held = (inside > 0) & (z < vessel.rim)
            assert (clearance(vessel, track[step, number], points[held])[0] > 0).all()
        poured = (kept[:, 2] < 0.08) & (step > 6 * RATE)
        assert np.array_equal(points[poured], kept[poured])


def test_a_push_spills_a_full_cup_but_not_a_low_one():
    push = 6.0  # m/s², which leans the surface by 31 degrees
    track = sliding(push / 2 * np.clip(np.arange(RATE) / RATE - 0.3, 0, None) ** 2)
    steady = hydrostatic_share(BOWL, 0.8, np.arctan(push / 9.81))
    assert 100 - simulate_water(world_of(0.8, BOWL), track).shares[-1, 0] > steady - 8 > 15
    assert simulate_water(world_of(0.3, TAPERED), track).shares[-1, 0] == 100


def test_a_brimful_cup_wakes_at_a_slight_tilt():
    tilt = np.radians(7)
    assert pour(BOWL, 1.0, tilt, slowly=True) > 2
    assert pour(BOWL, 0.6, tilt, slowly=True) == 0


def test_a_puddle_spreads_and_comes_to_rest_and_only_moving_water_is_stored():
    world, track = world_of(0.6, STRAIGHT), pouring(STRAIGHT, np.radians(110))[:, :1]
    water = simulate_water(world, track, keep=[101])
    assert water.steps[:2].tolist() == [0, 101] and water.steps[2] > 2.8 * RATE
    assert water.steps[-1] == len(track) - 1 and water.steps[-2] < len(track) - RATE
    assert np.diff(water.steps[2:-1]).max() == RATE // 10
    puddle = water.at(-1)
    assert puddle[:, 2].max() < 4 * water.radius and 0.02 < puddle[:, :2].std(0).mean() < 0.08
    assert np.array_equal(simulate_water(world, track, keep=[101]).particles, water.particles)


@pytest.mark.parametrize("bad", [np.nan, np.inf, 1e30, 0.0])
@pytest.mark.parametrize("first", [0, 800])
def test_impossible_poses_leave_the_water_finite(bad, first):
    track = pouring(STRAIGHT, np.radians(90))
    track[first : first + 100] = bad
    water = simulate_water(world_of(0.6, STRAIGHT, BEAKER), track)
    assert np.isfinite(water.particles).all() and (water.shares.sum(1) <= 100).all()
    as_stored = replace(water, cups=track.astype(np.float32))
    assert all(np.isfinite(as_stored.at(step)).all() for step in range(first - 20, first + 120))


def test_a_scene_that_cannot_hold_water_is_refused():
    world, track = world_of(0.6, STRAIGHT), sliding(np.zeros(3))
    with pytest.raises(ValueError, match="fill"):
        simulate_water(world_of(0, STRAIGHT), track)
    with pytest.raises(ValueError, match="cavity"):
        simulate_water(replace(world, assets=(replace(world.assets[0], cavity=None),)), track)
    with pytest.raises(ValueError, match="poses"):
        simulate_water(world, track[:, 0])
