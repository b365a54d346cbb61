import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Request
from dynscene_ext.language.describe import describe
from dynscene_ext.language.numerals import in_words
from dynscene_ext.language.parser import parse
from dynscene_ext.language.quantities import read_quantity, split_words
from dynscene_ext.tasks import TASKS
from dynscene_ext.world.procedural.pieces import COLORS

TRAITS = ["tall", "short", "wide", "narrow", "slim", "wooden", *COLORS]


@st.composite
def goals(draw, task):
    low, high = map(int, task.goal_range)
    value = draw(
        st.sampled_from([low, high, *task.train_goals])
        | st.integers(low, high)
        | st.integers(100 * low, 100 * high).map(lambda hundredths: hundredths / 100)
    )
    initial = draw(st.sampled_from(task.skill.initial_range(value)))
    return Request(task.name, value, initial, draw(st.sampled_from([None, *task.parts])))


@pytest.mark.parametrize("task", TASKS.values(), ids=list(TASKS))
@settings(derandomize=True, max_examples=30, deadline=None)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_every_description_parses_back(task, data, seed):
    goal, rng = data.draw(goals(task)), np.random.default_rng(seed)
    for _ in range(10):
        text = describe(goal, rng, TRAITS)
        read = parse(text)
        assert (read.task, read.value, read.part) == (goal.task, goal.value, goal.part), text
        assert read.initial in (None, goal.initial), text


@pytest.mark.parametrize("task", TASKS.values(), ids=list(TASKS))
def test_wording_is_seeded_varied_and_has_a_trait_most_of_the_time(task):
    goal = Request(task.name, task.train_goals[1])
    first, second = (
        [describe(goal, rng, ["purple"]) for _ in range(400)]
        for rng in (np.random.default_rng(1), np.random.default_rng(1))
    )
    assert first == second
    assert len(set(first)) > 200
    assert 250 < sum("purple" in text for text in first) < 310


@pytest.mark.parametrize("task", ["pour_water", "transfer_water"])
def test_mug_is_said_of_mugs_only_and_traits_read_back(task):
    rng = np.random.default_rng(0)
    cups, mugs = (
        [describe(Request(task, 40), rng, traits) for _ in range(100)]
        for traits in (["red", "tall"], ["red", "mug", "tall"])
    )
    assert not any("mug" in text for text in cups)
    assert sum("mug" in text for text in mugs) > 75
    for text in mugs:
        assert parse(text).traits == tuple(re.findall(r"\b(?:tall|red|mug)\b", text)), text


def test_closing_by_is_written_only_from_fully_open():
    rng = np.random.default_rng(0)

    def says_by(initial):
        goal = Request("close_drawer", 25, initial)
        return any(" by " in describe(goal, rng) for _ in range(200))

    assert says_by(100)
    assert not says_by(99)
    assert not says_by(None)


def test_a_goal_without_an_amount_is_refused():
    with pytest.raises(InputError, match="needs an amount"):
        describe(Request("open_drawer"), np.random.default_rng(0))


def test_every_number_in_words_reads_back():
    assert in_words(145) == "one hundred and forty-five"
    for number in range(1000):
        words = split_words(f"{in_words(number)} degrees")
        assert read_quantity(words, 0) == ((number, "degrees"), len(words))
