"""Generated scenes are as their words say, judged here from the things' bounds alone."""

import numpy as np
import pytest

from dynscene_ext import api
from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.generation.options import SceneOptions
from dynscene_ext.generation.reading import request_of
from dynscene_ext.generation.scenes import Scenes
from dynscene_ext.generation.table.fitting import usual_rest
from dynscene_ext.generation.table.seating import seated
from dynscene_ext.language.parser import parse
from dynscene_ext.models.weights import ModelFolder
from dynscene_ext.tasks import TABLE_TASKS
from dynscene_ext.world import naming
from dynscene_ext.world.assets import OBJECT
from dynscene_ext.world.robots import panda
from tests.tables import asset


def drawn(text=None, task=None, count=6, **options):
    chosen = SceneOptions(instruction=text, **options)
    asked = request_of(chosen)
    scenes = Scenes(chosen, asked, ModelFolder())
    good = [one for one in scenes.stream(task or asked.task, range(count)) if not one.fault]
    assert len(good) >= count - 1
    return good


def called(world, noun):
    return {key: one for key, one in world.things.items() if noun in one.nouns}


def seen(world, thing):
    """Its place from the robot's base."""
    return poses.relative(world.scene.base, thing.bodies[0].pose)[:3]


def test_a_colour_brings_a_look_alike_and_clutter_is_counted():
    for world, _, _ in drawn("put the banana in the blue bowl", clutter=5):
        bowls = called(world, "bowl")
        assert [key for key in bowls if "blue" in bowls[key].traits] == [world.step.destination]
        assert len(bowls) > 1
        assert list(called(world, "banana")) == [world.step.target]
        assert sum(asset.kind == OBJECT for asset in world.assets) == 7


def test_no_clutter_leaves_only_what_the_words_need():
    for world, _, _ in drawn("put the red block to the left of the taller can", clutter=0):
        cans = called(world, "can")
        assert (len(cans), len(called(world, "block"))) == (2, 1)
        assert max(cans, key=lambda key: cans[key].size[2]) == world.step.destination


def test_the_left_bowl_is_the_leftmost():
    for world, _, _ in drawn("pick up the left bowl"):
        bowls = called(world, "bowl")
        assert len(bowls) == 2
        assert max(bowls, key=lambda key: seen(world, bowls[key])[1]) == world.step.target


def test_what_is_taken_out_starts_inside():
    for world, _, _ in drawn("take the apple out of the bowl"):
        (bowl,), (apple,) = (called(world, noun).values() for noun in ("bowl", "apple"))
        x, y, z = seen(world, apple) - seen(world, bowl)
        assert np.hypot(x, y) < bowl.size[0] / 2 and 0 < z < bowl.size[2]
        assert (world.step.relation, world.step.destination) == ("on", world.support)


def test_supports_and_mounts_vary_and_a_named_one_is_used():
    worlds = [one.world for one in drawn("pick up the lemon", count=24)]
    assert {world.things[world.support].nouns[0] for world in worlds} == {
        "table",
        "counter",
        "shelf",
    }
    assert {"pedestal" in world.things for world in worlds} == {True, False}
    assert np.ptp([world.scene.base[2] for world in worlds]) > 0.3
    for world, _, _ in drawn("put the lemon on the counter", count=3):
        assert "counter" in world.things[world.step.destination].nouns


@pytest.mark.parametrize("task", TABLE_TASKS)
def test_the_label_of_a_scene_without_an_instruction_picks_its_things(task):
    for world, text, _ in drawn(task=task, count=4, clutter=3):
        asked, things = parse(text, table=True), naming.placed_things(world)
        assert (asked.task, asked.relation) == (task, world.step.relation)
        for name, key in zip(
            asked.names, (world.step.target, world.step.destination), strict=False
        ):
            assert key in naming.referents(name, things)
            assert {*naming.referents(name, things)} <= {world.step.target, world.step.destination}


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("put the bananna in the bowl", {}, "nearest names are banana"),
        ("put the heavy mug on the plate", {}, 'no object called "heavy mug".*mug'),
        ("pick up the blue banana", {}, "no blue banana; it can be yellow"),
        ("put the apple in the book", {}, "the book is not open and hollow"),
        ("put the apple on the basket", {}, 'say "in"'),
        ("put the basket in the mug", {}, "does not rest in the mug"),
        ("stand the apple up", {}, "no right way up"),
        ("pour the mug into the plate", {}, "the plate is not a round vessel"),
        ("pick up the table", {}, "stays where it is|not a thing|cannot"),
        ("pick up the shelf", {"robot": "so101"}, "heavier than"),
        ("pick up the object", {"clutter": 2}, "would fit it too"),
        ("pick up the apple", {"clutter": 16}, "from 0 to 15"),
        ("pick up the apple", {"start": "generated"}, "starts at home"),
    ],
)
def test_what_cannot_be_made_is_refused_with_its_cause(tmp_path, text, options, cause):
    with pytest.raises(InputError, match=cause):
        api.generate(text, out=tmp_path / "run", **options)
    assert not (tmp_path / "run").exists()


def test_a_long_thing_is_dipped_into_a_vessel_that_it_does_not_lie_in():
    banana, bowl = asset("banana", 2), asset("bowl", 0)
    rest = tuple(usual_rest(banana).pose[3:])
    assert banana.size[0] > bowl.size[0]
    assert seated(panda(), bowl, "in", banana, rest, 0.01, False) is None
    assert seated(panda(), bowl, "in", banana, rest, 0.034, True) is not None


def test_clutter_is_refused_on_the_floor(tmp_path):
    with pytest.raises(InputError, match="on the floor"):
        api.generate(tasks="open_drawer", clutter=1, out=tmp_path / "run")


def test_an_attempt_depends_only_on_its_index(tmp_path):
    def digests(folder, *counts):
        for count in counts:
            api.generate(
                "put the lime on the plate", out=folder, count=count, attempts=count, clutter=2
            )
        return [episode.digest for episode in api.read(folder).episodes()]

    assert digests(tmp_path / "whole", 4) == digests(tmp_path / "resumed", 1, 4)


@pytest.mark.parametrize("robot", ["panda", "ur5", "so101"])
def test_each_arm_stacks_blocks(tmp_path, robot):
    text = "put the red block on the green block"
    summary = api.generate(text, out=tmp_path, count=8, attempts=8, robot=robot, clutter=2)
    assert summary.verified.total() >= 6
    run = api.read(tmp_path)
    for episode in (one for one in run.episodes() if one.verdict.verified):
        middles = [(0, 0, thing.size[2] / 2) for thing in episode.scene.things[:2]]
        red, green = poses.transform(run.recording(episode).poses[-1, :2], middles)
        assert "red" in episode.scene.things[0].asset and "green" in episode.scene.things[1].asset
        assert red[2] > green[2] + 0.015 and np.hypot(*(red - green)[:2]) < 0.03
