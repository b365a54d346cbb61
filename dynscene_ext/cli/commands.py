"""Commands that make and test household instructions with their action plans."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from dynscene_ext.cli import options, output
from dynscene_ext.core.errors import InputError


def commands(
    out: Annotated[Path, Option("--out", metavar="FILE", help="The JSON Lines file to write.")],
    count: Annotated[int, Option("-n", "--count", help="Pairs, in all splits together.")] = 1860,
    seed: options.Seed = 0,
    task: Annotated[str, Option(help=options.TASK_HELP)] = "all",
    weight: Annotated[
        list[str] | None, Option(metavar="TASK=W", help="A task's weight. May be repeated.")
    ] = None,
    complexity: Annotated[str, Option(help="The levels to include.")] = "low,medium,high",
    curriculum: Annotated[bool, Option("--curriculum", help="Order from low to high.")] = False,
    variety: Annotated[float, Option(help="The share of synonyms in use, 0 to 1.")] = 1.0,
    test_out: Annotated[Path | None, Option(metavar="FILE", help="Write a test split.")] = None,
    test_share: Annotated[
        float | None, Option(help="The test split's share. [default: 0.2]")
    ] = None,
    hold_out: Annotated[
        str, Option(help="What else the splits do not share: template, entity or both.")
    ] = "",
    chat: Annotated[bool, Option("--chat", help="Write messages, for fine-tuning.")] = False,
    templates: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help='Your templates, or "builtin". May be repeated.'),
    ] = None,
    ontology: Annotated[Path | None, Option(metavar="FILE", help="Your home, in YAML.")] = None,
    arena: Annotated[Path | None, Option(metavar="DIR", help="A RoboCup@Home arena.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace existing files.")] = False,
    as_json: options.Json = False,
) -> None:
    """Write distinct household instructions, each with an action plan that can be run."""
    from dynscene_ext.rdmm.arena import load_arena
    from dynscene_ext.rdmm.forms import TEMPLATES, load_templates
    from dynscene_ext.rdmm.generator import generate
    from dynscene_ext.rdmm.ontology import ONTOLOGY, load_ontology
    from dynscene_ext.rdmm.settings import CommandSettings
    from dynscene_ext.rdmm.writing import write_pairs

    if arena and ontology:
        raise InputError("--arena and --ontology both describe the home; give one.")
    if (test_share and not test_out) or (test_out and test_out.resolve() == out.resolve()):
        raise InputError("A test split needs a file of its own; give one with --test-out.")
    settings = CommandSettings(
        count=count,
        seed=seed,
        tasks=() if task.lower() == "all" else _words(task),
        weights=dict(map(_weight, _words(",".join(weight or [])))),
        complexity=_words(complexity.lower()),
        curriculum=curriculum,
        variety=variety,
        test_share=(0.2 if test_out else 0.0) if test_share is None else test_share,
        hold_out=_words(hold_out.lower().replace("both", "template,entity")),
    )
    groups = [TEMPLATES if str(path) == "builtin" else (path,) for path in templates or []]
    library = load_templates([path for group in groups for path in group] or TEMPLATES)
    home = load_arena(arena) if arena else load_ontology(ontology or ONTOLOGY)
    dataset = generate(settings, library, home)
    files = {out: dataset.train} | ({test_out: dataset.test} if test_out else {})
    write_pairs(files, chat, overwrite)
    for note in dataset.notes:
        output.note(note)
    if as_json:
        tasks = Counter(pair.task for pairs in files.values() for pair in pairs)
        sizes = {"train": len(dataset.train), "test": len(dataset.test)}
        print(json.dumps(sizes | {"tasks": tasks, "notes": dataset.notes}))
    else:
        print("\n".join(f"{len(pairs):,} pairs in {path}" for path, pairs in files.items()))
    if len(dataset.train) + len(dataset.test) < count:
        raise typer.Exit(1)


def command_model(
    model: Annotated[
        str, Option(help="A sequence-to-sequence model on the Hugging Face hub, or a folder.")
    ] = "google/flan-t5-small",
    count: Annotated[int, Option("-n", "--count", min=1, help="Training pairs.")] = 1860,
    test_count: Annotated[int, Option(min=1, help="Pairs in each of the two tests.")] = 300,
    epochs: Annotated[int, Option(min=0, help="Passes over the training pairs.")] = 8,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Fine-tune a small language model on commands, and score its plans by exact match."""
    from dynscene_ext.experiments.command_model import check_model

    scores = check_model(model, count, test_count, epochs, seed, output.note)
    if as_json:
        print(json.dumps({name: score._asdict() for name, score in scores.items()}))
        return
    for name, (right, total) in scores.items():
        print(f"{name}: {right} of {total} plans exactly right ({right / total:.1%})")


def _words(listed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, listed.replace(";", ",").split(","))))


def _weight(text: str) -> tuple[str, float]:
    task, _, number = text.partition("=")
    try:
        return task.strip(), float(number)
    except ValueError:
        raise InputError(f"The weight {text!r} is not like follow=2.5.") from None
