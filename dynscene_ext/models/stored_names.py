"""Model folders of version 1 have their own names for three layers."""

from typing import Any

from torch import nn

_STORED = {"project_in": "enter", "project_out": "leave", "unwhiten": "color"}


def use_stored_names(module: nn.Module) -> None:
    """Make the module's state dict give and take the names that its files have."""
    module.register_state_dict_post_hook(_on_saving)
    module.register_load_state_dict_pre_hook(_on_loading)


def _on_saving(_: nn.Module, state: dict[str, Any], prefix: str, *__: Any) -> None:
    _rename(state, prefix, _STORED)


def _on_loading(_: nn.Module, state: dict[str, Any], prefix: str, *__: Any) -> None:
    _rename(state, prefix, {stored: own for own, stored in _STORED.items()})


def _rename(state: dict[str, Any], prefix: str, names: dict[str, str]) -> None:
    for key in [key for key in state if key.startswith(prefix)]:
        layer, dot, rest = key.removeprefix(prefix).partition(".")
        if layer in names:
            state[prefix + names[layer] + dot + rest] = state.pop(key)
