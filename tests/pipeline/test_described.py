"""Scenes are as their labels say, and runs that ask for different things share none."""

from dataclasses import replace

import numpy as np
import pytest

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Manner, Reason
from dynscene_ext.core.run import Run
from dynscene_ext.core.seeds import attempt_rng
from dynscene_ext.generation.scenes import Scenes
from dynscene_ext.importers.keeping import keep
from dynscene_ext.language.parser import parse
from dynscene_ext.models.weights import ModelFolder
from dynscene_ext.pipeline.augment import augment
from dynscene_ext.pipeline.generate import generate
from dynscene_ext.pipeline.regenerate import regenerate
from dynscene_ext.pipeline.settings import GenerateSettings
from dynscene_ext.world.library import LIBRARY


def scenes(text=None, **options):
    settings = GenerateSettings(instruction=text, **options)
    return Scenes(settings, text and parse(text), ModelFolder())


def drawn(text, **options):
    source = scenes(text, **options)
    source.load(source.asked.task)
    return list(source.draw(source.asked.task, range(32)).values())


def test_only_the_receiving_cup_has_its_colour():
    for world, _, fault in drawn("pour half of the water into the red cup"):
        assert ["red" in asset.traits for asset in world.assets] == [False, True]
        assert fault is not Reason.NOT_AS_DESCRIBED


def test_only_the_handled_cup_has_its_colour():
    for world, _, _ in drawn("pour half of the blue mug into the other cup"):
        assert world.handled.traits == ("blue", "mug")
        assert "blue" not in world.assets[1].traits


def test_the_tall_cup_is_the_taller_of_two():
    kept = [d.world for d in drawn("pour half of the water into the tall cup") if not d.fault]
    assert len(kept) > 24
    assert all(world.assets[1].size[2] > 1.1 * world.handled.size[2] for world in kept)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("pour half of the water into the mug", "a mug receiving cup"),
        ("pour half of the water into the narrow cup", "a narrow receiving cup"),
        ("pour half of the wide cup into the other cup", "a wide cup"),
        ("pour half from the red cup into the other red cup", "a red cup and a red receiving"),
        ("lift the wooden bottle", "a wooden bottle"),
    ],
)
def test_what_no_scene_can_have_is_refused(text, named):
    with pytest.raises(InputError, match=named):
        drawn(text)


def test_own_receiving_cups_are_chosen_and_checked(tmp_path):
    for name in ("beaker_00", "beaker_07"):  # yellow and red
        keep(LIBRARY.asset(name), tmp_path)
    worlds = [d.world for d in drawn("pour half into the red cup", assets=tmp_path)]
    assert {world.assets[1].name[:10] for world in worlds} == {"beaker_07_"}
    with pytest.raises(InputError, match=r"blue receiving cup.*red.*yellow"):
        drawn("pour half into the blue cup", assets=tmp_path)


def test_a_written_label_picks_out_one_of_two_cups():
    for world, text, _ in (
        scenes(tasks=("transfer_water",)).draw("transfer_water", range(96)).values()
    ):
        words, (cup, receiver) = set(parse(text).traits), world.assets
        assert not words & {*receiver.traits, "wide"}, text
        assert "tall" not in words or cup.size[2] > receiver.size[2], text


def test_the_manner_reaches_the_scene_and_outlives_an_edit(tmp_path):
    text = "slowly lift the red bottle 20 cm and hold it for 3 seconds"
    generate(GenerateSettings(instruction=text, count=1, workers=1), tmp_path / "run")
    run = Run(tmp_path / "run")
    scene, step = next((e.scene, e.step) for e in run.episodes() if e.verdict.verified)
    assert step.manner == Manner("slow", 3)
    regenerate(run, scene, replace(step, manner=Manner()), text, 1, 0, tmp_path / "again")
    assert {e.step.manner for e in Run(tmp_path / "again").episodes()} == {step.manner}
    for edited, label in [(replace(step, goal=30), text), (step, text.replace("red", "blue"))]:
        with pytest.raises(InputError, match="not true of this scene"):
            regenerate(run, scene, edited, label, 1, 0, tmp_path / "false")


def test_a_crossed_pair_of_cups_keeps_its_typed_label_only_if_it_is_true(tmp_path):
    text = "slowly pour half of the water into the tall cup"
    generate(GenerateSettings(instruction=text, count=6, workers=1), tmp_path / "run")
    augment(tmp_path / "run", tmp_path / "more", 6, workers=1)
    crossed = list(Run(tmp_path / "more").episodes())
    assert Reason.NOT_AS_DESCRIBED in {e.verdict.reason for e in crossed}
    for episode in (e for e in crossed if e.verdict.verified):
        cup, receiver = episode.scene.things
        assert receiver.size[2] > 1.1 * cup.size[2]


@pytest.mark.parametrize(
    "other",
    [
        {"text": "raise the bottle 20 cm"},
        {"split": "novel"},
        {"goals": "any"},
        {"start": "generated"},
    ],
)
def test_one_seed_gives_other_scenes_for_another_request(other):
    def headings(text="lift the bottle 20 cm", **options):
        bases = np.array([d.world.scene.base for d in drawn(text, **options)])
        return 2 * np.arctan2(bases[:, 6], bases[:, 3])

    assert np.mean(np.cos(headings() - headings(**other)) > np.cos(0.1)) < 0.25


def test_a_plain_task_run_draws_from_the_seed_and_the_task_alone():
    rng = scenes(tasks=("open_drawer",), seed=5).rng("open_drawer", 7)
    assert rng.random() == attempt_rng(5, "open_drawer", 7).random()
