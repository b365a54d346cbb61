import pytest
import torch
from safetensors.torch import load_file, save_file

from dynscene_ext.models.loop import fit


class Stop(Exception):
    pass


def trained(checkpoint, stop_after=None):
    torch.manual_seed(0)
    model, calls = torch.nn.Linear(3, 2), []

    def loss(generator):
        if len(calls) == stop_after:
            raise Stop
        calls.append(None)
        return model(torch.randn(4, 3, generator=generator)).square().mean()

    fit(model, loss, 10, 0.1, 0, checkpoint)
    return model.weight.detach(), len(calls)


def test_a_checkpoint_with_lambs_moments_resumes(tmp_path):
    with pytest.raises(Stop):
        trained(checkpoint := tmp_path / "half", stop_after=4)
    older = {
        key.replace("exp_avg_sq", "square").replace("exp_avg", "mean"): value.clone()
        for key, value in load_file(checkpoint).items()
        if key == "loop/step" or not key.endswith("/step")
    }
    save_file(older, checkpoint)
    weights, steps = trained(checkpoint)
    assert steps == 6 and torch.equal(weights, trained(tmp_path / "whole")[0])
