"""Dynamic RDMM's check: can a small language model learn plans from the generated pairs?"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

import torch

from dynscene_ext.core.errors import InputError
from dynscene_ext.models.devices import best_device
from dynscene_ext.rdmm.filling import Pair
from dynscene_ext.rdmm.forms import load_templates
from dynscene_ext.rdmm.generator import generate
from dynscene_ext.rdmm.ontology import load_ontology
from dynscene_ext.rdmm.settings import CommandSettings

BATCH = 12
LEARNING_RATE = 1e-3
WARM_UP = 0.05
MAX_PLAN_TOKENS = 64
HELD_OUT_TEMPLATES = 0.2

_WORDS = {
    "Respond": "say",
    "Move_To": "go",
    "Pour_In": "pour",
    "Search_Object": "find",
    "Search_Person": "meet",
    "Pickup": "pick",
    "Place_On": "place",
    "Place_Next": "beside",
    "Give_To": "give",
    "Open": "open",
    "Close": "close",
    "Vision_Ask": "look",
    "Answer": "answer",
    "Follow": "follow",
    "New_Request": "listen",
    "Count_Person": "people",
    "Count_Object": "count",
    "Ask_Name": "name",
    "What_Time": "time",
    "What_Day": "today",
    "What_Tomorrow": "tomorrow",
}
"""A word for each primitive makes a plan under half as many tokens, and loses nothing."""
_PRIMITIVES = {word: primitive for primitive, word in _WORDS.items()}


class Score(NamedTuple):
    right: int
    total: int


def spell(actions: Sequence[str]) -> str:
    steps = (action.removesuffix(")").partition("(") for action in actions)
    return ", ".join(f"{_WORDS[name]} {argument}".strip() for name, _, argument in steps)


def unspell(text: str) -> tuple[str, ...]:
    steps = (step.strip().partition(" ") for step in text.split(","))
    return tuple(f"{_PRIMITIVES.get(word, word)}({argument})" for word, _, argument in steps)


def splits(count: int, test_count: int, seed: int) -> tuple[list[Pair], dict[str, list[Pair]]]:
    """Training pairs and two tests: other instructions from its templates, and other templates."""
    total = max((count + test_count) / (1 - HELD_OUT_TEMPLATES), test_count / HELD_OUT_TEMPLATES)
    settings = CommandSettings(
        count=int(total) + 2, seed=seed, test_share=HELD_OUT_TEMPLATES, hold_out=("template",)
    )
    dataset = generate(settings, load_templates(), load_ontology())
    return dataset.train[:count], {
        "unseen instructions": dataset.train[count : count + test_count],
        "unseen templates": dataset.test[:test_count],
    }


def check_model(
    name: str, count: int, test_count: int, epochs: int, seed: int, report: Callable[[str], None]
) -> dict[str, Score]:
    """Fine-tune, decode greedily, and count the plans that equal the label in every action."""
    train, tests = splits(count, test_count, seed)
    torch.manual_seed(seed)
    tokenizer, model = _load(name)
    for epoch, loss in enumerate(_fine_tune(model, tokenizer, train, epochs, Random(seed)), 1):
        report(f"Epoch {epoch} of {epochs}: loss {loss:.4f}")
    return {test: _score(model, tokenizer, pairs) for test, pairs in tests.items()}


def _load(name: str) -> tuple[Any, Any]:
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        model = AutoModelForSeq2SeqLM.from_pretrained(name, use_safetensors=True)
        tokenizer = AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{name} could not be loaded as a sequence-to-sequence model; "
            "give a folder or a name on huggingface.co, such as google/flan-t5-small."
        ) from error
    # Evaluation mode turns dropout off, which only slows so short a training.
    return tokenizer, model.to(best_device()).eval()


def _fine_tune(
    model: Any, tokenizer: Any, pairs: Sequence[Pair], epochs: int, rng: Random
) -> Iterator[float]:
    """Yields each epoch's mean loss. The word embeddings stay as they are."""
    model.get_input_embeddings().requires_grad_(False)
    model.get_output_embeddings().requires_grad_(False)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, LEARNING_RATE, fused=True)
    rounds = [_batches(pairs, rng) for _ in range(epochs)]
    steps = max(1, sum(map(len, rounds)))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * steps), 1 - step / steps)
    )
    for batches in rounds:
        total = 0.0
        for batch in batches:
            labels = _encode(model, tokenizer, [spell(pair.actions) for pair in batch])
            inputs = _encode(model, tokenizer, [pair.instruction for pair in batch])
            wanted = labels["input_ids"].masked_fill(labels["attention_mask"] == 0, -100)
            with torch.autocast("cpu", torch.bfloat16, enabled=_has_bfloat16()):
                loss = model(**inputs, labels=wanted, use_cache=False).loss
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
            total += loss.item()
        yield total / len(batches)


def _has_bfloat16() -> bool:
    """A processor that has it trains three times as fast. Older torch cannot tell."""
    can_tell = hasattr(torch.cpu, "get_capabilities")
    return can_tell and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _batches(pairs: Sequence[Pair], rng: Random) -> list[list[Pair]]:
    """In random order, each of roughly one length so that little is padding."""
    ordered = sorted(pairs, key=lambda p: len(p.instruction + spell(p.actions)) + rng.gauss(0, 12))
    batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    return rng.sample(batches, len(batches))


def _score(model: Any, tokenizer: Any, pairs: Sequence[Pair]) -> Score:
    right = 0
    for batch in _batches(pairs, Random(0)):
        inputs = _encode(model, tokenizer, [pair.instruction for pair in batch])
        tokens = model.generate(**inputs, max_new_tokens=MAX_PLAN_TOKENS, do_sample=False)
        plans = map(unspell, tokenizer.batch_decode(tokens, skip_special_tokens=True))
        right += sum(plan == pair.actions for plan, pair in zip(plans, batch, strict=True))
    return Score(right, len(pairs))


def _encode(model: Any, tokenizer: Any, texts: list[str]) -> Any:
    return tokenizer(texts, padding=True, return_tensors="pt").to(model.device)
