"""A task with another object, unit or scale needs a template file and no code."""

import shutil
from copy import copy
from dataclasses import replace

import pytest

from dynscene_ext.core.errors import InputError
from dynscene_ext.language.floor import Parser
from dynscene_ext.language.task_files import INSTRUCTIONS
from dynscene_ext.tasks import get_task

HEAD = """include: [shared/common.yaml, shared/travel.yaml]
name: {0}
example: none
symbols: {{command: x, statement: x}}"""
FILES = {
    "tilt": """
words:
  object: [bottle]
  verb: [tilt, angle, turn]
  more: ["away from the [up|high] axis"]
  amount: {180: [upside down], 0: [upright]}
""",
    "swing": """
scale: {start: 100, end: 0, default: 0, degrees: 90}
words: {object: [cabinet], verb: [close], more: [open], less: [closed]}
""",
    "pour": """
scale: {start: 0, end: 100}
words:
  object: [water]
  stand_in: [cup, glass]
  verb: [pour, dump]
  more: [out, out of, from]
  less: [in]
""",
}


def build(folder, files):
    shutil.copytree(INSTRUCTIONS / "shared", folder / "shared")
    tasks = []
    for name, body in files.items():
        (folder / f"{name}.yaml").write_text(f"{HEAD.format(name)}\n{body}")
        skill = copy(get_task("open_drawer").skill)
        skill.unit = "degrees" if name == "tilt" else "percent"
        tasks.append(replace(get_task("open_drawer"), name=name, skill=skill, goal_range=(0, 180)))
    return Parser(tasks, folder)


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    return build(tmp_path_factory.mktemp("instructions"), FILES)


@pytest.mark.parametrize(
    ("text", "task", "value"),
    [
        ("angle the bottle 45 degrees away from the high axis", "tilt", 45),
        ("turn the bottle upside-down", "tilt", 180),
        ("adjust the cabinet seventy-five percent closed", "swing", 25),
        ("close the cabinet to 45°", "swing", 50),
        ("pour half of the water out of the tall cup", "pour", 50),
        ("dump fifty percent of the water from the glass", "pour", 50),
        ("pour out the water but leave a quarter in the cup", "pour", 75),
        ("leave a quarter in the cup", "pour", 75),
        ("pour the water", "pour", None),
    ],
)
def test_a_file_alone_teaches_a_task(parser, text, task, value):
    goal = parser.parse(text)
    assert (goal.task, goal.value) == (task, value)


def test_by_is_refused_where_the_start_varies(parser):
    with pytest.raises(InputError, match="needs a known start"):
        parser.parse("tilt the bottle by 45 degrees")


def test_words_that_two_tasks_claim_are_refused(tmp_path):
    twins = build(tmp_path, {"pour": FILES["pour"], "spill": FILES["pour"]})
    with pytest.raises(InputError, match="could mean pour or spill"):
        twins.parse("pour half the water")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("wrods: {}", "has the section 'wrods'"),
        ("words: {noun: [cup]}", "'noun' is not a role"),
        ("words: {part: [top]}", "'part' must be"),
        ("words: {amount: {all: [upright]}}", "give a number"),
        ("words: {verb: ['{value}']}", "cannot use the slot"),
        ("scale: {begin: 0}", "scale has 'begin'"),
    ],
)
def test_a_bad_task_file_is_named(tmp_path, body, cause):
    with pytest.raises(InputError, match=f"pour.yaml.*{cause}"):
        build(tmp_path, {"pour": body})
