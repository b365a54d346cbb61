import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
import transformers
from huggingface_hub import constants, try_to_load_from_cache
from safetensors.torch import load_file, save_file

from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.models.bert import is_plain_bert
from dynscene_ext.models.text import COPIES, MAX_TOKENS, REVISIONS, load_encoder
from dynscene_ext.models.weights import ModelFolder

NAME = ModelFolder().text_encoder
TEXTS = ["Open the TOP drawer 25%", "", "tilt it 45°, naïve 抽屉 [SEP]\x00", "pour " * 99]
SMALL = {"vocab_size": 30522, "hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
GENERATE = ["-m", "dynscene_ext.cli", "generate", "open the top drawer halfway", "-n", "1"]


@pytest.fixture(scope="module")
def shipped():
    load_encoder(NAME)
    return Path(try_to_load_from_cache(NAME, "config.json", revision=REVISIONS[NAME])).parent


def assert_agrees_with_transformers(folder):
    batch = transformers.AutoTokenizer.from_pretrained(folder)(
        TEXTS, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
    )
    model = transformers.AutoModel.from_pretrained(folder).eval()
    expected = model(batch["input_ids"], batch["attention_mask"]).last_hidden_state
    features, present = load_encoder(str(folder)).tokens(TEXTS)
    assert torch.equal(present, batch["attention_mask"].bool())
    torch.testing.assert_close(features, expected, atol=1e-5, rtol=0)


def save_small(kind, folder, shipped, **config):
    kind(kind.config_class(**SMALL, initializer_range=0.3, **config)).save_pretrained(folder)
    for name in ("tokenizer.json", "tokenizer_config.json"):
        shutil.copy(shipped / name, folder)


def run(arguments, folder, **variables):
    environment = {k: v for k, v in os.environ.items() if k not in (COPIES, "HF_HUB_OFFLINE")}
    options = {"cwd": folder, "capture_output": True, "text": True, "timeout": 120}
    return subprocess.run([sys.executable, *arguments], env=environment | variables, **options)


def test_the_default_encoder_agrees_with_transformers(shipped):
    assert is_plain_bert(shipped)
    assert_agrees_with_transformers(shipped)


def test_a_cased_bert_with_a_head_and_old_names_agrees(shipped, tmp_path):
    save_small(transformers.BertForMaskedLM, tmp_path, shipped)
    (tmp_path / "tokenizer_config.json").write_text('{"do_lower_case": false}')
    weights = {
        key.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): value.clone()
        for key, value in load_file(tmp_path / "model.safetensors").items()
    }
    save_file(weights, tmp_path / "model.safetensors", {"format": "pt"})
    assert is_plain_bert(tmp_path)
    assert_agrees_with_transformers(tmp_path)


@pytest.mark.parametrize(
    ("kind", "config"), [("BertModel", {"hidden_act": "relu"}), ("DistilBertModel", {})]
)
def test_other_architectures_work(kind, config, shipped, tmp_path):
    save_small(getattr(transformers, kind), tmp_path, shipped, **config)
    assert_agrees_with_transformers(tmp_path)


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("{")])
def test_a_damaged_copy_is_named(name, damage, shipped, tmp_path):
    save_small(transformers.BertModel, tmp_path, shipped)
    damage(tmp_path / name)
    with pytest.raises(DynSceneError, match=f"{tmp_path.name} is incomplete or damaged"):
        load_encoder(str(tmp_path))


def test_offline_the_error_gives_a_remedy_that_works(shipped, tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    failed = run([*GENERATE, "--out", "run"], tmp_path, **offline)
    assert failed.returncode == 1 and not (tmp_path / "run").exists()
    assert f"hf download {NAME} --local-dir encoders/{NAME}" in failed.stderr
    assert f"--revision {REVISIONS[NAME]}" in failed.stderr
    assert COPIES in failed.stderr and "Traceback" not in failed.stderr

    shutil.copytree(shipped, tmp_path / "encoders" / NAME)
    offline[COPIES] = str(tmp_path / "encoders")
    assert run([*GENERATE, "--out", "run"], tmp_path, **offline).returncode == 0


def test_a_newer_upload_in_the_cache_is_not_used(shipped, tmp_path):
    home = tmp_path / shipped.parents[1].name
    shutil.copytree(shipped, home / "snapshots" / REVISIONS[NAME])
    save_small(transformers.BertModel, home / "snapshots" / ("f" * 40), shipped)
    (home / "refs").mkdir()
    (home / "refs" / "main").write_text("f" * 40)
    code = f"import dynscene_ext.models.text as t; e = t.load_encoder({NAME!r})"
    code += "; print(e.tokens(['a'])[0].shape)"
    done = run(["-c", code], tmp_path, HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path))
    assert "384" in done.stdout


def test_a_cached_encoder_needs_neither_the_network_nor_transformers(shipped, tmp_path):
    code = (
        f"import sys, dynscene_ext.models.text as t; t.load_encoder({NAME!r}); print(*sys.modules)"
    )
    with socket.create_server(("127.0.0.1", 0)) as hub:
        address = f"http://127.0.0.1:{hub.getsockname()[1]}"
        done = run(["-c", code], tmp_path, HF_ENDPOINT=address, HF_HUB_CACHE=constants.HF_HUB_CACHE)
        assert done.returncode == 0 and "transformers" not in done.stdout.split()
        hub.setblocking(False)
        with pytest.raises(BlockingIOError):
            hub.accept()
