from dataclasses import replace

import mujoco
import numpy as np
import pytest

from dynscene_ext.sim import mujoco_model
from dynscene_ext.world.household import KINDS, VARIANTS, object_name
from dynscene_ext.world.library import LIBRARY
from dynscene_ext.world.robots import panda

TABLE = LIBRARY.asset("support_table_01")
TOP = TABLE.size[2] - 2e-5  # at exactly no distance there is no contact, and it falls for a step
SETTINGS = ("timestep", "integrator", "cone", "impratio", "noslip_iterations", "enableflags")


def placed(kind, variant, z, heading=0.0):
    (body,) = LIBRARY.asset(object_name(kind, variant)).bodies
    return replace(body, pose=(0.1, 0.05, z, np.cos(heading / 2), 0, 0, np.sin(heading / 2)))


def until_asleep(*bodies):
    """Their poses at each step, (steps, bodies, 7)."""
    spec = mujoco.MjSpec()
    spec.compiler.usethread = False
    for setting in SETTINGS:
        setattr(spec.option, setting, getattr(mujoco_model.robot_spec(panda()).option, setting))
    for body in (*TABLE.bodies, *bodies):
        mujoco_model._add_body(spec, body)
    model = spec.compile()
    data = mujoco.MjData(model)
    track = [data.qpos.copy()]
    while (data.tree_asleep < 0).any():
        assert data.time < 2, "it never fell asleep"
        mujoco.mj_step(model, data)
        track.append(data.qpos.copy())
    return np.reshape(track, (len(track), -1, 7))


@pytest.mark.parametrize("kind", KINDS)
def test_it_rests_as_it_is_modelled(kind):
    for variant in (*VARIANTS["train"], *VARIANTS["novel"]):
        body = placed(kind, variant, TOP, heading=variant)
        change = until_asleep(body)[:, 0] - body.pose
        shift, turn = (
            np.linalg.norm(change[:, :3], axis=1),
            2 * np.linalg.norm(change[:, 3:], axis=1),
        )
        assert (shift + turn * np.abs(body.bounds).max()).max() < 5e-4
        assert len(change) < 60


@pytest.mark.parametrize("kind", [key for key, kind in KINDS.items() if kind.is_hollow])
@pytest.mark.parametrize("variant", [0, 1, 2])
def test_a_cube_dropped_into_a_vessel_reaches_its_floor(kind, variant):
    hollow = LIBRARY.asset(object_name(kind, variant)).hollow
    track = until_asleep(placed(kind, variant, TOP), placed("block", 1, TOP + hollow.rim))
    vessel, cube = track[-1]
    assert cube[2] - vessel[2] == pytest.approx(hollow.floor, abs=5e-4)
