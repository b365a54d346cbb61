"""The frozen, pretrained text encoder."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import huggingface_hub
import torch
from torch import Tensor

from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.models.bert import Bert, is_plain_bert

MAX_TOKENS = 64
REVISIONS = {"sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"}
"""The commits that the shipped networks were trained on, so that no upload changes their input."""
_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]
COPIES = "DYNSCENE_ENCODERS"
"""The environment variable for a folder that holds encoders under their names on the hub.

It names no single encoder, since the parser, a model folder and an agent may each need another.
"""


class TextEncoder:
    """A BERT-style model in a folder."""

    def __init__(self, folder: Path) -> None:
        try:
            is_plain = is_plain_bert(folder)
            self._model = Bert(folder, MAX_TOKENS) if is_plain else _Transformer(str(folder))
            self.tokens(["test"])  # finds missing weights now
        except Exception as error:  # tokenizers raises nothing narrower
            raise DynSceneError(
                f"The text encoder in {folder} is incomplete or damaged ({error!r:.300}); "
                "download it again with `hf download --force-download`."
            ) from error

    @torch.no_grad()
    def tokens(self, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
        """Token features (N, L, width) and which of them are not padding (N, L)."""
        ids, present = self._model.tokenize(texts)
        chunks = zip(ids.split(64), present.split(64), strict=True)
        return torch.cat([self._model.features(*chunk) for chunk in chunks]), present.bool()


@cache
def load_encoder(name: str) -> TextEncoder:
    """`name` is a folder, or a model on the Hugging Face hub. The network is the last resort."""
    copies = os.environ.get(COPIES)
    for folder in (Path(name), *([Path(copies, name).expanduser()] if copies else [])):
        if folder.is_dir():
            return TextEncoder(folder)
    with suppress(ValueError, DynSceneError):  # no name on the hub, or a download was cut off
        if cached := _cached(name):
            return TextEncoder(cached)
    return TextEncoder(_download(name, copies))


def _cached(name: str) -> Path | None:
    """`hf_hub_download` would call the hub even with `local_files_only`."""
    config = huggingface_hub.try_to_load_from_cache(
        name, "config.json", revision=REVISIONS.get(name)
    )
    return Path(config).parent if isinstance(config, str) else None


def _download(name: str, copies: str | None) -> Path:
    revision = REVISIONS.get(name)
    try:
        # Without a network, this fails once and not for each file.
        config = huggingface_hub.hf_hub_download(name, "config.json", revision=revision)
        # With a very long HF_HUB_ETAG_TIMEOUT, a second connection overflows in the hub's client.
        huggingface_hub.snapshot_download(
            name, revision=revision, allow_patterns=_FILES, max_workers=1
        )
    except Exception as error:  # the hub's client passes on those of its HTTP library
        place = f"{COPIES} is {copies}, which does not hold it, and it" if copies else "It"
        pin = f" --revision {revision}" if revision else ""
        raise DynSceneError(
            f"The text encoder {name} is missing. {place} could not be downloaded from "
            f"huggingface.co ({type(error).__name__}). On a machine with a network, run "
            f"`hf download {name} --local-dir encoders/{name}{pin}`. Copy the folder `encoders` "
            f"here, and set the environment variable {COPIES} to its full path."
        ) from error
    return Path(config).parent


class _Transformer:
    """Any architecture that transformers knows."""

    def __init__(self, folder: str) -> None:
        from transformers import AutoModel, AutoTokenizer, logging

        logging.set_verbosity_error()
        logging.disable_progress_bar()
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        # Without its files, a tokenizer still loads, and reads every word as unknown.
        if len(self._tokenizer) <= len(self._tokenizer.all_special_tokens):
            raise ValueError("it has no vocabulary")
        self._model = AutoModel.from_pretrained(folder, use_safetensors=True).eval()

    def tokenize(self, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
        batch = self._tokenizer(
            list(texts), padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
        )
        return batch["input_ids"], batch["attention_mask"]

    def features(self, ids: Tensor, present: Tensor) -> Tensor:
        return self._model(ids, present).last_hidden_state
