import numpy as np
import pytest
import torch

from dynscene_ext.models import ddpm
from dynscene_ext.models.devices import best_device
from dynscene_ext.models.weights import ModelFolder, task_models

TASK = "open_drawer"
NEEDS_CUDA = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")


def draw_scenes(model):
    rng = np.random.default_rng(0)
    tokens = torch.from_numpy(rng.normal(size=(1, 5, model.text_width))).float()
    text = tokens, torch.ones(1, 5, dtype=torch.bool)
    noise, known = rng.normal(size=(4, model.size)), {"goal": np.full((4, 1), 50.0)}
    return np.hstack([v for t in (text, None) for v in model.sample(noise, known, t).values()])


def draw_actions(model):
    scenes = np.tile(ModelFolder().task(TASK).action.scene_mean, (4, 1))
    return model.sample(np.random.default_rng(0).normal(size=(4, model.size)), scenes)


NETWORKS = pytest.mark.parametrize(
    ("network", "draw"), [("scene", draw_scenes), ("action", draw_actions)]
)


def test_the_networks_that_sample_are_on_the_best_device():
    models = task_models(ModelFolder(), TASK)
    assert models.scene.mean.device.type == models.action.trend.device.type == best_device().type
    assert models.layouts.positions.is_cpu


@NETWORKS
def test_sampling_stays_on_the_networks_device_until_its_result(network, draw):
    """The meta device refuses to mix with the CPU, as CUDA does, but has no numbers to give."""
    with pytest.raises(NotImplementedError, match="Cannot copy out of meta"):
        draw(getattr(ModelFolder().task(TASK), network).to("meta"))


@NEEDS_CUDA
@NETWORKS
def test_cuda_draws_what_the_cpu_draws(network, draw):
    model = getattr(ModelFolder().task(TASK), network)
    on_cpu = draw(model)
    assert draw(model.cuda()) == pytest.approx(on_cpu, rel=1e-3, abs=1e-4)


@NEEDS_CUDA
def test_the_papers_sampler_adds_the_same_noise_on_cuda():
    def exact_noise(x, angle):
        return angle[:, None].sin() * x

    start = torch.linspace(-2, 2, 12).reshape(4, 3)
    on_cuda = ddpm.sample(exact_noise, start.cuda(), 0).cpu()
    torch.testing.assert_close(on_cuda, ddpm.sample(exact_noise, start, 0), atol=1e-3, rtol=0)
