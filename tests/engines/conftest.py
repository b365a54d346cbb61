import os

import pytest

from dynscene_ext.core.errors import InputError
from dynscene_ext.sim.engines import ENGINES, get_engine


def load(name):
    try:
        return get_engine(name)
    except InputError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def simulation(engine):
    return load(engine)


@pytest.fixture
def simulate(simulation):
    return lambda world, plan: simulation(world).play(plan)


@pytest.fixture
def physx():
    return load("physx")
