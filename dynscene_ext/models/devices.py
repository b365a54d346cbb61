"""Where the networks run."""

import torch


def best_device() -> torch.device:
    """CUDA when it is there. An empty `CUDA_VISIBLE_DEVICES` keeps the work on the CPU."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")
