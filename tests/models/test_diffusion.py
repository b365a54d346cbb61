import numpy as np
import pytest
import torch

from dynscene_ext.models import diffusion
from dynscene_ext.models.action_model import ActionModel
from dynscene_ext.models.loop import fit
from dynscene_ext.models.weights import ModelFolder
from dynscene_ext.world.clouds import point_cloud
from dynscene_ext.world.library import KINDS, LIBRARY


def exact_velocity(mean, spread):
    """The best possible prediction for Gaussian data, from the conditional expectations."""

    def denoise(x, angle):
        cos, sin = angle[:, None].cos(), angle[:, None].sin()
        surprise = (x - cos * mean) / (cos**2 * spread**2 + sin**2)
        return cos * sin * surprise - sin * (mean + cos * spread**2 * surprise)

    return denoise


@pytest.mark.parametrize("spread", [0.7, 1.0, 1.5])
def test_ten_steps_keep_a_gaussians_mean_and_spread(spread):
    noise = torch.linspace(-2, 2, 9)[:, None]
    drawn = diffusion.sample(exact_velocity(0.5, spread), noise, 10)
    assert drawn.numpy() == pytest.approx(0.5 + spread * noise.numpy(), abs=0.06)


def test_the_loss_is_zero_only_for_the_true_velocity():
    clean, generator = torch.full((500, 2), 0.5).double(), torch.Generator().manual_seed(0)
    assert diffusion.squared_error(exact_velocity(0.5, 0), clean, generator).median() < 1e-8
    assert diffusion.squared_error(exact_velocity(0.0, 0), clean, generator).median() > 0.1


def test_the_action_model_learns_two_modes_and_an_exact_sum(tmp_path):
    torch.manual_seed(0)
    scenes, side = torch.rand(600, 1), torch.randint(2, (600,)) * 2.0 - 1
    actions = torch.zeros(600, 2, 8)
    actions[:, 0, 0], actions[:, 1, 0] = 0.1 * side, scenes[:, 0] - 0.1 * side
    actions[..., 3] = torch.randint(2, (600, 2)) * 2.0 - 1  # both signs of one rotation
    model = ActionModel(2, 1, width=48, depth=2)
    model.calibrate(scenes, actions)

    def loss(generator):
        return model.loss(scenes, actions, generator)

    fit(model, loss, steps=300, rate=1e-2, seed=0, checkpoint=tmp_path / "toy.checkpoint")
    noise = np.random.default_rng(0).normal(size=(200, 16))
    drawn = model.sample(noise, np.full((200, 1), 0.3))
    assert drawn[:, :, 0].sum(1) == pytest.approx(0.3, abs=0.002)
    assert np.abs(drawn[..., 3]) == pytest.approx(1, abs=1e-4)
    assert np.median(np.abs(np.abs(drawn[:, 0, 0]) - 0.1)) < 0.015
    assert 0.35 < (drawn[:, 0, 0] > 0).mean() < 0.65


@pytest.mark.parametrize("kind", KINDS)
def test_a_shape_code_finds_its_object_again_from_other_points(kind):
    coder = ModelFolder().shape_coder()
    clouds = np.array([point_cloud(asset) for asset in LIBRARY.assets(kind)])
    codes, from_fewer = coder.encode(clouds), coder.encode(clouds[:, 24:])
    assert codes.shape[1] == 32
    found = np.linalg.norm(from_fewer[:, None] - codes, axis=-1).argmin(1)
    assert (found == np.arange(len(codes))).mean() > 0.7


def test_the_papers_sampler_draws_the_same_gaussian():
    velocity = exact_velocity(0.5, 0.7)

    def exact_noise(x, angle):
        return angle[:, None].sin() * x + angle[:, None].cos() * velocity(x, angle)

    start = torch.randn(40, 50, generator=torch.Generator().manual_seed(0))
    drawn = diffusion.PROCESSES["noise"].sample(exact_noise, start, 10)
    assert (drawn.mean().item(), drawn.std().item()) == pytest.approx((0.5, 0.7), abs=0.04)
