"""ARNOLD-format folders become an agent's folder. Running it again resumes."""

import json
import logging
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor

from dynscene_ext.agents.examples import Examples, check_readable, fingerprint, training_files
from dynscene_ext.agents.networks import NETWORKS
from dynscene_ext.agents.policy import AGENTS, EPISODES, WEIGHTS
from dynscene_ext.agents.samples import Batch
from dynscene_ext.agents.settings import PRESETS, AgentSettings
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.files import atomic
from dynscene_ext.core.stores import versions
from dynscene_ext.models.devices import best_device
from dynscene_ext.models.loop import fit
from dynscene_ext.models.text import load_encoder
from dynscene_ext.runtime.folders import writing

_LOG = logging.getLogger(__name__)
_STEPS_A_CHECKPOINT = 500


def train_agent(settings: AgentSettings, out: Path) -> dict[str, Any]:
    """Returns the `episodes` of each task that it learned from, and why any file was `skipped`."""
    if not settings.folders:
        raise InputError("Give at least one folder of episodes in ARNOLD's format.")
    files, encoder = training_files(settings.folders), load_encoder(settings.text_encoder)
    preset, steps, device = PRESETS[settings.preset], settings.total_steps, best_device()
    batch, text_width = settings.batch or preset.batch, encoder.tokens(["width"])[0].shape[-1]
    recipe = {key: value for key, value in vars(settings).items() if key != "folders"}
    recipe |= {"steps": steps, "batch": batch, "size": vars(preset.size), "text_width": text_width}
    check_readable(files)

    with writing(AGENTS, out, recipe | {"data": fingerprint(files)}, versions("torch")):
        if (out / WEIGHTS).exists():
            return json.loads((out / EPISODES).read_text(encoding="utf-8"))
        torch.manual_seed(settings.seed)
        network = NETWORKS[settings.agent](preset.size, text_width).to(device)
        checkpoint = out / f"{settings.agent}.checkpoint"
        with TemporaryFile(dir=out) as scratch:
            examples = Examples(files, network, encoder, scratch)
            _LOG.info("%s: %d episodes, on %s", out, sum(examples.counts.values()), device)

            def loss(generator: torch.Generator) -> Tensor:
                samples = examples.draw(batch, np.random.default_rng(generator.initial_seed()))
                return network.loss(Batch(samples, device), generator)

            saves = max(steps // _STEPS_A_CHECKPOINT, 1)
            fit(network, loss, steps, preset.rate, settings.seed, checkpoint, checkpoints=saves)
        result = {"episodes": examples.counts, "skipped": examples.skipped}
        (out / EPISODES).write_text(json.dumps(result, indent=2) + "\n", encoding="utf-8")
        with atomic(out / WEIGHTS) as path:
            save_file(network.cpu().state_dict(), path)
            path.chmod(0o644)
        checkpoint.unlink(missing_ok=True)
    return result
