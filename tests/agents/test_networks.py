import numpy as np
import pytest
import torch

from dynscene_ext.agents.networks import NETWORKS
from dynscene_ext.agents.samples import Batch, Sample, grid_frame
from dynscene_ext.agents.settings import PRESETS
from dynscene_ext.formats.arnold.samples import read_samples

CPU = torch.device("cpu")


def samples_for(network, exported, task):
    _, pairs = read_samples(next((exported / task / "train").iterdir()))
    rng = np.random.default_rng(len(task))
    words = rng.normal(size=(len(task), 24))
    return [Sample.of(o, network.see(o.images, grid_frame(o)), words, label) for o, label in pairs]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("kind", NETWORKS)
def test_every_weight_gets_a_gradient(exported, kind, preset):
    network = NETWORKS[kind](PRESETS[preset].size, 24)
    samples = samples_for(network, exported, "pickup_object")
    network.loss(Batch(samples, CPU), torch.Generator()).backward()
    for name, weights in network.named_parameters():
        assert weights.grad.isfinite().all(), name
    # A phase's own PerAct has no use for the layers that serve the other phase.
    idle = ("manipulating.perceiver.value",)
    matrices = [(n, w) for n, w in network.named_parameters() if w.ndim > 1]
    assert [n for n, w in matrices if not (w.grad.any() or n.startswith(idle))] == []


@pytest.mark.parametrize("kind", NETWORKS)
@torch.no_grad()
def test_an_answer_does_not_depend_on_the_rest_of_its_batch(exported, kind):
    torch.manual_seed(0)
    network = NETWORKS[kind](PRESETS["small"].size, 24)
    samples = [
        s for t in ("pickup_object", "open_drawer") for s in samples_for(network, exported, t)
    ]
    together = torch.cat(network.predict(Batch(samples, CPU)), 1)
    alone = torch.cat([torch.cat(network.predict(Batch([one], CPU)), 1) for one in samples])
    assert torch.allclose(together, alone, atol=1e-4)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("kind", NETWORKS)
def test_cuda_gives_the_cpus_loss(exported, kind):
    network = NETWORKS[kind](PRESETS["small"].size, 24)
    samples = samples_for(network, exported, "open_drawer")
    losses = [
        network.to(device).loss(Batch(samples, device), torch.Generator().manual_seed(0)).item()
        for device in (CPU, torch.device("cuda"))
    ]
    assert losses[1] == pytest.approx(losses[0], rel=1e-2)
