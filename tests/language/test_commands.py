import json
import re
from collections import Counter
from itertools import groupby
from pathlib import Path

import pytest
import yaml
from typer.testing import CliRunner

from dynscene_ext.cli.app import app
from dynscene_ext.core.errors import InputError
from dynscene_ext.experiments.command_model import spell, splits, unspell
from dynscene_ext.rdmm.checker import Checker
from dynscene_ext.rdmm.forms import load_templates
from dynscene_ext.rdmm.generator import generate
from dynscene_ext.rdmm.ontology import load_ontology
from dynscene_ext.rdmm.settings import CommandSettings

TEMPLATES, HOME = load_templates(), load_ontology()
PAPER = (48, 47, 134, 105, 64, 79, 62, 113, 111, 62, 106, 37, 79, 150, 110, 77, 18, 37, 139, 49)
PAPER += (179, 42, 12)


def make(templates=TEMPLATES, **settings):
    return generate(CommandSettings(**settings), templates, HOME)


def own(tmp_path, symbols, **sections):
    path = tmp_path / "mine.yaml"
    tasks = {name: 1 for name in symbols if not name.startswith("_")}
    path.write_text(yaml.safe_dump({"tasks": tasks, "symbols": symbols} | sections))
    return load_templates([path])


def arguments(pairs):
    return {action.partition("(")[2][:-1] for pair in pairs for action in pair.actions}


def run(*words):
    return CliRunner().invoke(app, ["commands", *map(str, words)], catch_exceptions=False)


@pytest.fixture(scope="module")
def large():
    return make(count=30_000)


def test_the_default_set_has_the_papers_amounts_and_primitives():
    pairs = make().train
    counts = Counter(pair.task for pair in pairs)
    assert tuple(counts[task] for task in TEMPLATES.weights) == PAPER
    assert len({action.partition("(")[0] for pair in pairs for action in pair.actions}) == 21
    least = {"location": 21, "room": 6, "class": 7, "item": 50, "name": 14}
    assert all(len(HOME.of_kind(kind)) >= size for kind, size in least.items())


def test_pairs_are_distinct_and_grammatical(large):
    assert len({pair.instruction for pair in large.train}) == 30_000
    slips = re.compile(
        r"\ba [aeiou]|\ban [^aeiou]|\b(\w+) \1\b|  | ,|^\W|\W$|[]<>{}[|]"
        r"|\ban? (milk|rice|chips|dice|bread|rubber gloves)\b|(milk|chips|rice|knife|dish)s\b"
        r"|the (chips|dice|crackers) is|(chips|dice|crackers) .*(put|give|place) it\b"
    )
    assert not [pair.instruction for pair in large.train if slips.search(pair.instruction)]


def test_a_plan_names_what_its_instruction_names(large):
    for pair in large.train[:5000]:
        if pair.task != "questions":  # these answer from the ontology
            named = arguments([pair]) & HOME.entities.keys()
            assert all(name in pair.instruction for name in named), pair


def test_only_the_smallest_task_runs_out_and_no_template_is_given_up(large):
    assert large.notes == ["Out of distinct pairs: time (151); the other tasks make up the rest."]


def test_a_seed_fixes_the_set():
    assert make(count=200, seed=3) == make(count=200, seed=3) != make(count=200, seed=4)


def test_weights_and_task_choice():
    pairs = make(count=400, tasks=("follow", "POUR", "guide"), weights={"follow": 141, "guide": 0})
    assert Counter(pair.task for pair in pairs.train) == {"follow": 300, "pour": 100}


def test_complexity_and_curriculum():
    low, high = (make(count=300, complexity=(level,)).train for level in ("low", "high"))
    assert max(len(pair.actions) for pair in low) <= 4
    assert min(len(pair.actions) for pair in high) >= 4
    ordered = make(count=300, curriculum=True).train
    assert [level for level, _ in groupby(p.complexity for p in ordered)] == [
        "low",
        "medium",
        "high",
    ]


def test_variety_limits_the_synonyms():
    def verbs(variety):
        pairs = make(count=500, tasks=("guide",), variety=variety).train
        return set(re.findall("guide|lead|escort|accompany", str([p.instruction for p in pairs])))

    assert verbs(0) == {"guide"}
    assert verbs(0.4) == {"guide", "lead"}
    assert len(verbs(1)) == 4


@pytest.mark.parametrize("hold_out", [(), ("template",), ("entity",), ("template", "entity")])
def test_splits_share_no_instruction_and_no_held_out_entity(hold_out):
    dataset = make(count=3000, test_share=0.25, hold_out=hold_out)
    assert (len(dataset.train), len(dataset.test)) == (2250, 750)
    assert not {p.instruction for p in dataset.train} & {p.instruction for p in dataset.test}
    shared = arguments(dataset.train) & arguments(dataset.test) & HOME.entities.keys()
    assert bool(shared) == ("entity" not in hold_out)


def test_splits_share_no_held_out_template(tmp_path):
    texts = [f"{word} {{name}} {{room}}" for word in "abcd"]
    templates = own(tmp_path, {"go": [{"text": t, "actions": "Move_To({room})"} for t in texts]})
    dataset = make(templates, count=200, test_share=0.25, hold_out=("template",))
    train, test = ({p.instruction[0] for p in pairs} for pairs in (dataset.train, dataset.test))
    assert (len(train), len(test), len(train | test)) == (3, 1, 4)


@pytest.mark.parametrize("seed", range(3))
def test_a_task_runs_out_only_when_nothing_is_left(tmp_path, seed):
    symbols = {
        "trip": {
            "text": "<_go> {room}, {room2}",
            "actions": ["Move_To({room})", "Move_To({room2})"],
        },
        "_go": [{"text": "go", "weight": 1e6}, "run", "walk"],
    }
    dataset = make(own(tmp_path, symbols), count=1000, seed=seed)
    assert len(dataset.train) == 3 * 6 * 5
    assert dataset.notes == ["Out of distinct pairs: trip (90); no task has more."]


def test_a_template_that_cannot_be_run_is_reported(tmp_path):
    symbols = {
        "good": {"text": "{name}, {room}", "actions": "Move_To({room})"},
        "bad": {"text": "[a|b]" * 200 + "{surface}", "actions": "Place_On({surface})"},
    }
    dataset = make(own(tmp_path, symbols), count=20)
    assert Counter(pair.task for pair in dataset.train) == {"good": 20}
    assert re.search(r"mine.yaml: symbol <bad>.*Place_On.*before", dataset.notes[-1])


def test_list_values_stay_text(tmp_path):
    symbols = {"say": {"text": "say {word}", "actions": "Respond({word})"}}
    (pair,) = make(own(tmp_path, symbols, lists={"word": ['<say> {room} "(x)"']}), count=1).train
    assert pair[1:3] == ('say <say> {room} "(x)"', ('Respond(<say> {room} "(x)")',))


@pytest.mark.parametrize(
    ("symbols", "cause"),
    [
        ({"a": "<b>"}, "<a> uses <b>, which is not defined"),
        ({"a": "x <a>"}, "<a> is in a cycle"),
        ({"a": "{planet}"}, r"<a>, alternative 1 uses the slot \{planet\}"),
        ({"a": "{item_price}"}, r"<a>, alternative 1 uses \{item_price\}"),
        ({"a": "[{room}|{name}]" * 40}, "<a> takes the templates over"),
        ({"a": {"text": "x", "when": "y"}}, "<a> has a 'when'"),
    ],
)
def test_bad_templates_are_named(tmp_path, symbols, cause):
    with pytest.raises(InputError, match=f"mine.yaml: symbol {cause}"):
        make(own(tmp_path, symbols))


FETCH = "Search_Object(milk) Pickup(milk)"


@pytest.mark.parametrize(
    ("plan", "fault"),
    [
        (f"{FETCH} Search_Object(cup) Pour_In(cup)", None),
        (f"Move_To(fridge) Open(fridge) {FETCH} Close(fridge) Move_To(user) Give_To(user)", None),
        ("Search_Person(Kai) Follow(office) Ask_Name() Answer()", None),
        ("Move_To(desk) Place_On(desk)", "before anything is picked up"),
        ("Search_Object(sandwich) Pickup(sandwich) Search_Object(cup) Pour_In(cup)", "that pours"),
        (f"{FETCH} Search_Object(plate) Pour_In(plate)", "no container"),
        ("Answer()", "before any question"),
        ("Vision_Ask(pose)", "without an Answer"),
        ("Vision_Ask(pose) Count_Person(waving) Answer()", "before the last result"),
        ("Move_To(desk) Vision_Ask(pose) Answer()", "needs a person"),
        ("Move_To(desk) Move_To(desk)", "already is"),
        ("Move_To(desk) Move_To(office)", "already is"),
        ("Move_To(user)", "already is"),
        ("Move_To(milk)", "no room or location"),
        ("Search_Object(milk) Move_To(desk) Pickup(milk)", "before that object is found"),
        (f"{FETCH} Search_Object(cup) Pickup(cup)", "empty hand"),
        (f"{FETCH} Place_On(desk)", "before the robot is there"),
        (f"{FETCH} Move_To(mirror) Place_On(mirror)", "can be put on"),
        (f"{FETCH} Move_To(fridge) Place_On(fridge)", "door is shut"),
        (f"{FETCH} Search_Person(Kai) Give_To(Noah)", "before that person"),
        (f"{FETCH} Place_Next(cup)", "before that object is found"),
        ("Move_To(desk) Open(desk)", "nothing with a door"),
        ("Move_To(fridge) Open(fridge) Open(fridge)", "as it is"),
        ("Count_Object(milk) Answer()", "can be counted"),
        ("Move_To(office) Follow()", "needs a person"),
        ("New_Request()", "second person"),
        ("Fly(office)", "not one of the action primitives"),
        ("", "empty"),
    ],
)
def test_checker(plan, fault):
    found = Checker(HOME).fault(plan.split())
    assert found is None if fault is None else fault in found


def test_command_writes_json_lines_and_chat(tmp_path):
    plain, chat, test = (tmp_path / name for name in ("plain.jsonl", "chat.jsonl", "test.jsonl"))
    run("-n", 50, "--out", plain)
    summary = json.loads(
        run("-n", 50, "--out", chat, "--chat", "--test-out", test, "--json").stdout
    )
    assert (summary["train"], summary["test"]) == (40, 10)
    records = [json.loads(line) for line in plain.read_text().splitlines()]
    assert records == [
        {"task": p.task, "instruction": p.instruction, "actions": list(p.actions)}
        for p in make(count=50).train
    ]
    _, user, assistant = json.loads(chat.read_text().splitlines()[0])["messages"]
    assert user == {"role": "user", "content": records[0]["instruction"]}
    assert assistant["content"].splitlines() == records[0]["actions"]


def test_command_keeps_other_files_and_reports_falling_short(tmp_path):
    mine, fresh = tmp_path / "mine.jsonl", tmp_path / "fresh.jsonl"
    mine.write_text("notes")
    with pytest.raises(InputError, match="holds other data"):
        run("-n", 5, "--out", fresh, "--test-out", mine)
    assert (mine.read_text(), list(tmp_path.iterdir())) == ("notes", [mine])
    assert run("-n", 5, "--out", mine, "--overwrite").exit_code == 0
    assert run("-n", 5, "--out", mine).exit_code == 0
    assert run("-n", 999, "--task", "time", "--out", fresh).exit_code == 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-n 0", "count"),
        ("--task dance", "no task 'dance'"),
        ("--weight follow", "not like"),
        ("--weight follow=nan", "weight"),
        ("--complexity hard", "not one of"),
        ("--hold-out entity", "needs a test split"),
        ("--test-share 0.5", "file of its own"),
    ],
)
def test_bad_flags(tmp_path, flags, cause):
    with pytest.raises(InputError, match=cause):
        run("--out", tmp_path / "pairs.jsonl", *flags.split())


def test_the_manuals_examples_work(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "command-generation.md").read_text("utf-8")
    templates, home, out = (tmp_path / name for name in ("t.yaml", "o.yaml", "out.jsonl"))
    for path, text in zip(
        (templates, home), re.findall("(?s)```yaml(.*?)```", manual), strict=True
    ):
        path.write_text(text)
    assert run("-n", 8, "--out", out, "--templates", templates, "--ontology", home).exit_code == 0
    assert "some kombucha" in out.read_text()
    both = ("--templates", "builtin", "--templates", templates)
    assert len(json.loads(run("--out", out, "--overwrite", "--json", *both).stdout)["tasks"]) == 24


def test_the_model_check_tests_on_unseen_instructions_in_a_lossless_spelling():
    train, tests = splits(1860, 300, 0)
    pairs = [*train, *tests["unseen instructions"], *tests["unseen templates"]]
    assert len({pair.instruction for pair in pairs}) == 2460
    assert all(unspell(spell(pair.actions)) == pair.actions for pair in pairs)
