import pytest

from dynscene_ext.pipeline.export import export

TASKS = "pickup_object", "open_drawer", "pour_water"


@pytest.fixture(scope="session")
def exported(demo_run, demo, tmp_path_factory):
    """A folder in ARNOLD's format, with the `demo` episode of three tasks."""
    folder = tmp_path_factory.mktemp("arnold")
    assert export(demo_run.folder, "arnold", folder, [demo[t][0].id for t in TASKS]).exported == 3
    return folder
