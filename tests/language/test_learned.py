"""The learned reader: its guards, its corpus and its training."""

from unittest.mock import patch

import numpy as np
import pytest
import torch

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Request
from dynscene_ext.language.parser import parse
from dynscene_ext.language.sketches import LANDMARKS, Tag
from dynscene_ext.models.reader import load_reader
from dynscene_ext.training.muon import Muon
from dynscene_ext.training.reader import train_reader
from dynscene_ext.training.reader_corpus import ANY, NAMES, REFUSE, marked

READER = "dynscene_ext.language.floor.read_learned"


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        (
            "85% open for the bottom drawer, pull it please",
            Request("open_drawer", 85, None, "bottom"),
        ),
        ("32 cm is how high the bottle should be lifted", Request("pickup_object", 32)),
        ("sixty-five percent closed is where I want the cabinet", Request("close_cabinet", 35)),
    ],
)
def test_reads_what_the_rules_cannot(text, goal):
    assert parse(text) == goal
    with patch(READER, return_value=None), pytest.raises(InputError):
        parse(text)


def test_traits_and_manner_pass_through_the_reader():
    goal = parse("32 cm is how high the red bottle should be lifted, slowly")
    assert (goal.value, goal.traits, goal.manner.speed) == (32, ("red",), "slow")


@pytest.mark.parametrize(
    "text",
    [
        "32 cm is how high the heavy bottle should be lifted",
        "32 cm is how high the raised bottle should be lifted",
        "32 cm is how high the bottle should be lifted off the table",
        "85% open for the drawer, pull it with the left hand",
        "85% open for the drawer, pull it left",
        "85% open for the drawer, pull it red",
        "85% open for the closed drawer, pull it",
        "85% open for the drawer, pull it and push it",
        "85% open for the drawer, pull it shut",
        "lift the bottle 20 cm to where you be",
        "stow the plunger in the cupboard 50%",
        "half is how much to pour from the full cup",
        "half is how much water to pour into the sink",
    ],
)
def test_a_reader_that_accepts_anything_still_passes_over_no_word(text):
    def gullible(words, vocabularies):
        return next(iter(vocabularies)), 30.0, None

    with patch(READER, gullible), pytest.raises(InputError):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "tip the bottle to pi/2 radians from vertical",
        "for the photo, lift the bottle 3 x 10 cm",
        "lift the bottle at least 20 cm, I need to mop",
        "close the drawer to a quarter of the way, I keep bumping into it",
        "close the drawr to a quarter of the way",
        "open the drawer 20 cm so I can see my socks",
        "lift the bottle 3 metres so I can see the label",
        "open the nethermost drawer halfway",
        "open the drawers so I can see my socks",
        "don't lift the bottle 20 cm, I need it",
        "lift the gren bottle 20 cm",
        "I only need 20% of this water, dump the rest",
        "I just want a quarter of this water, the rest can go in the other cup",
        "I need 30% of it, get rid of the rest of the water",
    ],
)
def test_an_aside_or_a_slip_does_not_hide_a_fault(text):
    with pytest.raises(InputError):
        parse(text)


def test_marks_become_labels():
    text = "@ing shut the @( top left @) drawer from @start=100 open to @rest twenty five percent"
    example, _ = marked(text, "close_drawer")
    words = "shutting the top left drawer from open to percent"
    tags = [Tag.NONE] * 2 + [Tag.DESCRIBES] * 2 + [Tag.NONE] * 4 + [Tag.REST]
    answers = NAMES.index("close_drawer"), LANDMARKS.index(None), LANDMARKS.index(100)
    assert example == (words.split(), [1 << t for t in tags], tuple(1 << a for a in answers))
    example, _ = marked("@refuse @+ wash @- the drawer", "close_drawer")
    assert (example.tags, example.answers[0]) == ([1 << Tag.OFFENDS, ANY, ANY], 1 << REFUSE)


def test_a_muon_step_follows_the_gradient_with_even_singular_values():
    layer = torch.nn.Linear(6, 20, bias=False)
    torch.nn.init.zeros_(layer.weight)
    gradient = np.random.default_rng(0).normal(size=(20, 6)) * [1, 1, 2, 3, 5, 8]
    layer.weight.grad = torch.tensor(gradient).float()
    optimizer = Muon(layer)
    optimizer.param_groups[0]["lr"] = 1 / (0.2 * 20**0.5)
    optimizer.step()
    left, _, right = np.linalg.svd(gradient, full_matrices=False)
    assert left.T @ -layer.weight.detach().numpy() @ right.T == pytest.approx(np.eye(6), abs=0.35)


def test_training_writes_a_reader_that_has_learned(tmp_path):
    labelled = tmp_path / "labelled.txt"
    labelled.write_text("[pickup_object]\n20 | lift the bottle 20 cm\n")
    train_reader([labelled], tmp_path / "reader.safetensors", count=400, steps=80, members=1)
    reader = load_reader(tmp_path / "reader.safetensors")
    tags, tasks, *_ = reader.chances(["lift", "the", "bottle", "centimeters"])
    # So short a training leaves the tags of the other words to chance.
    assert tags[3, [Tag.STATE, Tag.TRAVEL]].sum() > 0.8
    assert tasks[NAMES.index("pickup_object")] > 0.8
