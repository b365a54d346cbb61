"""Whether an episode's two PerAct labels succeed by themselves."""

from dynscene_ext.core.recording import Recording
from dynscene_ext.core.records import Reason, Verdict
from dynscene_ext.envs.arnold import try_labels
from dynscene_ext.formats.arnold import labels
from dynscene_ext.sim.mujoco_engine import MujocoSimulation
from dynscene_ext.sim.simulation import Engine
from dynscene_ext.world.world import World


def check_labels(world: World, recording: Recording, engine: Engine = MujocoSimulation) -> Verdict:
    exact = labels.exact_labels(world, recording)
    if not labels.fits_workspace(world, exact):
        return Verdict(Reason.OUTSIDE_WORKSPACE)
    grasp, target = labels.rounded(world, exact)
    return try_labels(world, grasp, target, engine)
