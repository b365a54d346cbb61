"""The reader: small networks that label an instruction's words, over the text encoder's vectors."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from dynscene_ext.core.files import atomic
from dynscene_ext.core.paths import DATA
from dynscene_ext.core.poses import Array
from dynscene_ext.models.text import REVISIONS, load_encoder
from dynscene_ext.models.threads import one_thread

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
SHIPPED = DATA / "reader.safetensors"
_ENCODER_WIDTH, _WORD_WIDTH, _STATE_WIDTH = 384, 64, 56


def word_vectors(words: Sequence[str]) -> Tensor:
    """Each word encoded alone, so that one pass over a corpus's vocabulary serves all training."""
    features, present = load_encoder(ENCODER).tokens(words)
    sums = (features * present[..., None]).sum(1)
    return nn.functional.normalize(sums) * _ENCODER_WIDTH**0.5


def common_words() -> list[str]:
    """The encoder's vocabulary is in order of frequency, after its marks and single letters."""
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(ENCODER, revision=REVISIONS[ENCODER])
    tokens = tokenizer.convert_ids_to_tokens(range(2300, 9000))
    return [token for token in tokens if token.isascii() and token.isalpha()]


def token_count(word: str) -> int:
    return load_encoder(ENCODER).tokens([word])[1].shape[1] - 2  # those of the start and the end


class Member(nn.Module):
    def __init__(self, tags: int, answers: list[int]) -> None:
        super().__init__()
        self._answers = answers
        self.narrow = nn.Linear(_ENCODER_WIDTH, _WORD_WIDTH)
        self.context = nn.LSTM(_WORD_WIDTH, _STATE_WIDTH, 2, batch_first=True, bidirectional=True)
        self.tag = nn.Linear(2 * _STATE_WIDTH, tags)
        self.answer = nn.Linear(2 * _STATE_WIDTH, sum(answers))

    def forward(self, vectors: Tensor) -> list[Tensor]:
        """Log chances of the words' tags (N, L, tags), then of each question's answers (N, A)."""
        states = self.context(_normed(self.narrow(vectors)))[0]
        # The maximum lets one word anywhere decide, as a "not" or a second verb should.
        answers = self.answer(_normed(states.amax(1))).split(self._answers, -1)
        return [scores.log_softmax(-1) for scores in (self.tag(_normed(states)), *answers)]


def _normed(values: Tensor) -> Tensor:
    return nn.functional.layer_norm(values, values.shape[-1:])


class Reader(nn.Module):
    """Members that were trained apart tend to disagree on wording unlike any that they saw."""

    def __init__(self, members: int, tags: int, answers: list[int], tasks: list[str]) -> None:
        super().__init__()
        self.config = {"members": members, "tags": tags, "answers": answers, "tasks": tasks}
        self.tasks = tasks
        self.members = nn.ModuleList(Member(tags, answers) for _ in range(members))

    @torch.no_grad()
    def chances(self, words: Sequence[str]) -> list[Array]:
        """The members' mean chances for one instruction, in the order of `Member.forward`."""
        with one_thread():
            vectors = word_vectors(words)[None]
            outputs = zip(*(member(vectors) for member in self.members), strict=True)
            return [torch.cat(output).exp().mean(0).numpy() for output in outputs]

    def save(self, path: Path) -> None:
        halved = {name: value.half() for name, value in self.state_dict().items()}
        with atomic(path) as scratch:
            save_file(halved, scratch, {"config": json.dumps(self.config)})
            scratch.chmod(0o644)


@cache
def load_reader(path: Path = SHIPPED) -> Reader:
    with safe_open(path, "pt") as file:
        reader = Reader(**json.loads(file.metadata()["config"]))
        reader.load_state_dict(file.get_tensors())
    return reader.eval()
