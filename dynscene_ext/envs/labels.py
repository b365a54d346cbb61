"""Whether an episode's two PerAct labels succeed by themselves."""

from dynscene_ext.core.records import Reason, Recording, Verdict
from dynscene_ext.envs.arnold import try_labels
from dynscene_ext.formats.arnold import labels
from dynscene_ext.sim import mujoco_engine
from dynscene_ext.sim.engines import Engine
from dynscene_ext.world.world import World


def check_labels(
    world: World, recording: Recording, simulate: Engine = mujoco_engine.simulate
) -> Verdict:
    exact = labels.exact_labels(world, recording)
    if not labels.fits_workspace(world, exact):
        return Verdict(Reason.OUTSIDE_WORKSPACE)
    grasp, target = labels.rounded(world, exact)
    return try_labels(world, grasp, target, simulate)
