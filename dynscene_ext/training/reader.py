"""Trains the instruction reader: `python -m dynscene_ext.training.reader LABELLED_FILE...`."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import numpy as np
import torch
import typer
from torch import Tensor

from dynscene_ext.language.labelled import read_labelled
from dynscene_ext.language.sketches import LANDMARKS, Tag
from dynscene_ext.models.loop import fit
from dynscene_ext.models.reader import SHIPPED, Member, Reader, word_vectors
from dynscene_ext.models.threads import one_thread
from dynscene_ext.training.muon import Muon
from dynscene_ext.training.reader_corpus import NAMES, Example, examples

_BATCH = 48
_RATE = 0.01
_TAG_WEIGHT = 0.4
_SHRINK = 0.1
_NOISE = 0.3
"""Added to word vectors, so that what is learned of a word also holds for its neighbours."""


class _Corpus:
    """Examples grouped by length, so that no batch needs padding."""

    def __init__(self, drawn: Sequence[Example]) -> None:
        words = sorted({word for example in drawn for word in example.words})
        numbers = {word: number for number, word in enumerate(words)}
        rows = defaultdict(list)
        for example in drawn:
            row = [*map(numbers.get, example.words), *example.tags, *example.answers]
            rows[len(example.words)].append(row)
        vectors = word_vectors(words)
        self._mean = vectors.mean(0)
        # Whitened, "open" and "close" lie as far apart as other words do.
        variances, axes = torch.linalg.eigh(vectors.T.cov())
        self._whiten = axes / (variances + _SHRINK).sqrt()
        self._vectors = (vectors - self._mean) @ self._whiten
        self._groups = [
            torch.tensor(group).split([length, length, 1, 1, 1], 1)
            for length, group in rows.items()
            if length
        ]
        self._sizes = torch.tensor([float(len(group[0])) for group in self._groups])
        # Drawing fresh noise for every batch would cost as much as the network does.
        self._noise = _NOISE * torch.randn(4096, self._vectors.shape[1])

    @torch.no_grad()
    def fold_whitening(self, member: Member) -> None:
        """Make a trained member take the encoder's own vectors."""
        member.narrow.weight.copy_(member.narrow.weight @ self._whiten.T)
        member.narrow.bias.sub_(member.narrow.weight @ self._mean)

    def loss(self, member: Member, generator: torch.Generator) -> Tensor:
        group = self._groups[torch.multinomial(self._sizes, 1, generator=generator)]
        rows = torch.randint(len(group[0]), (_BATCH,), generator=generator)
        words, *labels = (column[rows] for column in group)
        noise = self._noise[torch.randint(len(self._noise), words.shape, generator=generator)]
        total = torch.zeros(())
        for chances, bits in zip(member(self._vectors[words] + noise), labels, strict=True):
            is_wrong = (bits[..., None] >> torch.arange(chances.shape[-1])) & 1 == 0
            right = chances.masked_fill(is_wrong.view_as(chances), -torch.inf).logsumexp(-1)
            total = total - right.sum() / _BATCH * (_TAG_WEIGHT if right.ndim > 1 else 1)
        return total


def train_reader(
    labelled: list[Path],
    out: Path = SHIPPED,
    count: int = 160_000,
    steps: int = 7000,
    members: int = 2,
    seed: int = 0,
) -> None:
    """Train on COUNT examples from config/reader and the labelled instructions."""
    sentences = [pair for path in labelled for pair in read_labelled(path)]
    torch.manual_seed(seed)
    reader = Reader(members, len(Tag), [len(NAMES) + 1, len(LANDMARKS), len(LANDMARKS)], NAMES)
    with one_thread(), TemporaryDirectory() as scratch:
        corpus = _Corpus(list(islice(examples(sentences, np.random.default_rng(seed)), count)))
        for number, member in enumerate(cast(Sequence[Member], reader.members)):
            checkpoint = Path(scratch) / f"member {number}.safetensors"
            loss = partial(corpus.loss, member)
            fit(member, loss, steps, _RATE, seed * members + number, checkpoint, Muon(member))
            corpus.fold_whitening(member)
    reader.save(out)


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("dynscene_ext").setLevel(logging.INFO)
    typer.run(train_reader)
