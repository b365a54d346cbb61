"""Writes an instruction for a goal, from the task's template file."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import PLACES, Name, Request
from dynscene_ext.language.names import ordered, phrase
from dynscene_ext.language.numerals import as_fraction, in_digits, in_words
from dynscene_ext.language.table import lexicon
from dynscene_ext.language.task_files import load_task_file
from dynscene_ext.world.traits import LOOKS

TRAIT_COUNT_CHANCES = (0.3, 0.5, 0.2)
"""How often an instruction has no adjective, one and two."""
NOUN_TRAITS = ("mug",)
"""Traits that rename the object. Templates get each as a fact."""


def describe(goal: Request, rng: np.random.Generator, traits: Sequence[str] = ()) -> str:
    """A wording that is true of `goal`. `traits` are words that are true of its object.

    On a table, the names say all: each of their words is used, and `traits` is not.
    """
    if goal.names:
        return _describe_on_table(goal, rng)
    if goal.value is None:
        raise InputError(f"A {goal.task} goal needs an amount before it can be described.")
    slots = _number_slots("value", goal.value) | _number_slots("complement", 100 - goal.value)
    facts = [f"value={slots['value']}"]
    if goal.initial is not None:
        facts.append(f"initial={in_digits(goal.initial)}")
    if goal.part:
        slots["part"] = goal.part
    facts += [trait for trait in traits if trait in NOUN_TRAITS]
    if adjectives := _some_adjectives(traits, rng):
        slots["trait"] = " ".join(adjectives)
    return load_task_file(goal.task).grammar.sample("instruction", rng, slots, facts)


def _describe_on_table(goal: Request, rng: np.random.Generator) -> str:
    grammar = load_task_file(goal.task).grammar

    def own(name: Name) -> str:
        traits = ordered(name.traits)
        after = [trait for trait in traits if trait in PLACES][-1:] * (rng.random() < 0.4)
        suffix = [grammar.sample("place_after", rng, {}, [f"place={place}"]) for place in after]
        before = [trait for trait in traits if trait not in after]
        if before and lexicon().has(f"{before[-1]} {name.noun.split()[0]}", "compound"):
            before[-1] += "-colored"  # an orange juice carton may be white
        return " ".join([*before, name.noun, *suffix])

    wording = partial(phrase, own=own)
    target, *others = goal.names
    # Where a relation follows a name, "that is" keeps it from being read as the name's own.
    slots = {"target": wording(target, "that is"), "picked": wording(target)}
    if target.relation != "from":
        slots["subject"] = slots["target"]
    for name in others:
        article = "the other" if name == target else "the"
        slots["destination"] = wording(name, "that is").replace("the", article, 1)
        slots["placed"] = wording(name).replace("the", article, 1)
    if target.anchor:
        slots["bare"] = wording(Name(target.noun, target.traits))
        slots["origin"] = wording(target.anchor)
    facts = [f"relation={goal.relation}", f"start={target.relation}"]
    if goal.value is not None:
        slots |= _number_slots("value", goal.value)
        facts.append(f"value={slots['value']}")
    return grammar.sample("instruction", rng, slots, facts)


def _some_adjectives(traits: Sequence[str], rng: np.random.Generator) -> list[str]:
    """In English order: size, colour, material."""
    adjectives = [trait for trait in traits if trait not in NOUN_TRAITS]
    count = rng.choice(len(TRAIT_COUNT_CHANCES), p=TRAIT_COUNT_CHANCES)
    chosen = [adjectives[index] for index in rng.permutation(len(adjectives))[:count]]
    return sorted(chosen, key=lambda word: (word in LOOKS, word == "wooden"))


def _number_slots(name: str, number: float) -> dict[str, str]:
    """Each way to write the number exactly. Templates that need a missing one are not drawn."""
    digits = in_digits(number)
    slots = {name: digits}
    if digits.isdigit() and int(digits) < 1000:
        slots[f"{name}_words"] = in_words(int(digits))
        if fraction := as_fraction(int(digits)):
            slots[f"{name}_fraction"] = fraction
    return slots
