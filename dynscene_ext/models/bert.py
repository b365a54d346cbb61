"""A plain BERT, run from its files: importing transformers takes longer than a small job."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import torch.nn.functional as F
from safetensors.torch import load_file
from tokenizers import Tokenizer, normalizers
from torch import Tensor

_FILES = ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")
_PLAIN = {
    "hidden_act": "gelu",
    "position_embedding_type": "absolute",
    "is_decoder": False,
    "tokenizer_class": "BertTokenizer",
}
_OLD_NAMES = {"gamma": "weight", "beta": "bias"}


def is_plain_bert(folder: Path) -> bool:
    if not all((folder / name).is_file() for name in _FILES):
        return False
    config = _config(folder)
    usual = all(config.get(name, value) == value for name, value in _PLAIN.items())
    return usual and config.get("model_type") == "bert"


class Bert:
    def __init__(self, folder: Path, max_tokens: int) -> None:
        config = _config(folder)
        self._layers, self._heads = config["num_hidden_layers"], config["num_attention_heads"]
        self._epsilon = config.get("layer_norm_eps", 1e-12)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # Where the two files differ, transformers follows the configuration.
        self._tokenizer.normalizer = normalizers.BertNormalizer(
            handle_chinese_chars=config.get("tokenize_chinese_chars", True),
            strip_accents=config.get("strip_accents"),
            lowercase=config.get("do_lower_case", True),
        )
        self._tokenizer.enable_truncation(max_tokens)
        self._tokenizer.enable_padding(pad_id=config.get("pad_token_id") or 0)
        self._weights = {}
        for key, tensor in load_file(folder / "model.safetensors").items():
            module, _, name = key.removeprefix("bert.").rpartition(".")
            self._weights[module, _OLD_NAMES.get(name, name)] = tensor.float()

    def tokenize(self, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
        batch = self._tokenizer.encode_batch(list(texts))
        ids, present = [text.ids for text in batch], [text.attention_mask for text in batch]
        return torch.tensor(ids), torch.tensor(present)

    def features(self, ids: Tensor, present: Tensor) -> Tensor:
        word, segment, place = (
            self._weights[f"embeddings.{kind}_embeddings", "weight"]
            for kind in ("word", "token_type", "position")
        )
        x = self._norm("embeddings", word[ids] + segment[0] + place[: ids.shape[1]])
        for number in range(self._layers):
            x = self._layer(f"encoder.layer.{number}", x, present.bool()[:, None, None])
        return x

    def _layer(self, name: str, x: Tensor, mask: Tensor) -> Tensor:
        query, key, value = (
            self._linear(f"{name}.attention.self.{part}", x)
            .unflatten(-1, (self._heads, -1))
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        mixed = F.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).flatten(2)
        x = self._add(f"{name}.attention.output", mixed, x)
        return self._add(f"{name}.output", F.gelu(self._linear(f"{name}.intermediate.dense", x)), x)

    def _add(self, name: str, change: Tensor, x: Tensor) -> Tensor:
        return self._norm(name, self._linear(f"{name}.dense", change) + x)

    def _linear(self, name: str, x: Tensor) -> Tensor:
        return F.linear(x, self._weights[name, "weight"], self._weights[name, "bias"])

    def _norm(self, name: str, x: Tensor) -> Tensor:
        weight, bias = (self._weights[f"{name}.LayerNorm", part] for part in ("weight", "bias"))
        return F.layer_norm(x, weight.shape, weight, bias, self._epsilon)


def _config(folder: Path) -> dict[str, Any]:
    model, tokenizer = (json.loads((folder / name).read_bytes()) for name in _FILES[:2])
    return model | tokenizer
