"""Shares the wanted pairs out among tasks and splits."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from dynscene_ext.core.errors import InputError
from dynscene_ext.rdmm.filling import Domains, Ledger, Pair, PairSampler, variables
from dynscene_ext.rdmm.forms import Template, Templates, checked_weight
from dynscene_ext.rdmm.ontology import Ontology
from dynscene_ext.rdmm.settings import COMPLEXITIES, CommandSettings

T = TypeVar("T")


@dataclass
class Dataset:
    train: list[Pair] = field(default_factory=list)
    test: list[Pair] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What ran out, and what was left out."""


def generate(settings: CommandSettings, templates: Templates, ontology: Ontology) -> Dataset:
    """Pairs with distinct instructions. There are fewer than asked only if every task runs out."""
    rng = Random(settings.seed)
    sampler = _Sampler(settings, templates, ontology, rng)
    test_count = round(settings.count * settings.test_share)
    if settings.hold_out:
        kept, held = dict(templates.by_task), dict(templates.by_task)
        homes = ontology, ontology
        if "template" in settings.hold_out:
            for task, group in templates.by_task.items():
                kept[task], held[task] = _divide(group, settings.test_share, rng)
        if "entity" in settings.hold_out:
            homes = _divide_entities(ontology, settings.test_share, rng)
        train = sampler.sample(settings.count - test_count, kept, homes[0], "Training split: ")
        test = sampler.sample(test_count, held, homes[1], "Test split: ")
    else:
        pairs = sampler.sample(settings.count, templates.by_task, ontology, "")
        cut = len(pairs) - round(len(pairs) * settings.test_share)
        train, test = pairs[:cut], pairs[cut:]
    if settings.curriculum:
        train.sort(key=lambda pair: COMPLEXITIES.index(pair.complexity))
    return Dataset(train, test, [*ontology.notes, *sampler.notes])


def apportion(count: int, weights: Mapping[str, float]) -> dict[str, int]:
    """Whole shares that add up to `count`, by the largest remainder."""
    total = sum(weights.values())
    exact = {name: count * weight / total for name, weight in weights.items()}
    shares = {name: int(share) for name, share in exact.items()}
    by_remainder = sorted(exact, key=lambda name: shares[name] - exact[name])
    for name in by_remainder[: count - sum(shares.values())]:
        shares[name] += 1
    return shares


def _divide[T](group: Sequence[T], share: float, rng: Random) -> tuple[list[T], list[T]]:
    """Those kept and those held out: at least one of each, and a lone one is kept."""
    shuffled = rng.sample(group, len(group))
    held = min(max(1, round(share * len(group))), len(group) - 1)
    return shuffled[held:], shuffled[:held]


def _divide_entities(ontology: Ontology, share: float, rng: Random) -> tuple[Ontology, Ontology]:
    """Each sort of entity is divided, so that both sides have something to pour, for example."""
    sorts = defaultdict(list)
    for name, kinds in ontology.kinds.items():
        sorts[tuple(kinds)].append(name)
    held = {name for names in sorts.values() for name in _divide(names, share, rng)[1]}
    return ontology.only(ontology.kinds.keys() - held), ontology.only(held)


class _Sampler:
    def __init__(
        self, settings: CommandSettings, templates: Templates, ontology: Ontology, rng: Random
    ) -> None:
        self._settings, self._lists, self._rng = settings, templates.lists, rng
        self._weights = _weights(settings, templates.weights)
        self._ledger = Ledger(ontology)
        self.notes: list[str] = []

    def sample(
        self, count: int, templates: Mapping[str, list[Template]], ontology: Ontology, label: str
    ) -> list[Pair]:
        """In random order. `label` goes before each note."""
        sources, notes = self._sources(templates, Domains(ontology, self._lists))
        weights = dict(self._weights)
        made: dict[str, list[Pair]] = {task: [] for task in weights}
        while weights and (missing := count - sum(map(len, made.values()))):
            for task, share in apportion(missing, weights).items():
                new = self._take(share, sources[task])
                made[task] += new
                if len(new) < share:
                    del weights[task]
        if spent := [f"{task} ({len(made[task]):,})" for task in made if task not in weights]:
            rest = "the other tasks make up the rest" if weights else "no task has more"
            notes.append(f"Out of distinct pairs: {', '.join(spent)}; {rest}.")
        faults = {s.origin: s.fault for group in sources.values() for s in group if s.fault}
        notes += [f"{origin} is left out where {fault}." for origin, fault in faults.items()]
        self.notes += [label + note for note in notes]
        pairs = [pair for group in made.values() for pair in group]
        self._rng.shuffle(pairs)
        return pairs

    def _sources(
        self, templates: Mapping[str, list[Template]], domains: Domains
    ) -> tuple[dict[str, list[PairSampler]], list[str]]:
        sources: dict[str, list[PairSampler]] = {task: [] for task in self._weights}
        unfilled = set()
        for task, group in sources.items():
            for origin, forms in templates[task]:
                for form in forms:
                    needs = variables(form)
                    entities = {v: domains.fitting(v.kind, f, origin) for v, f in needs.items()}
                    for variable in (v for v in needs if not entities[v]):
                        wordings = " and ".join(sorted(needs[variable] - {""}))
                        unfilled.add(variable.kind + (wordings and f" with {wordings}"))
                    if all(entities.values()):
                        group.append(
                            PairSampler(task, origin, form, entities, self._settings.variety)
                        )
            group[:] = [s for s in group if s.complexity in self._settings.complexity]
        lacking = "; no ".join(sorted(unfilled))
        note = f"The ontology has no {lacking}. Wordings that need one are left out."
        return sources, [note] if unfilled else []

    def _take(self, count: int, sources: list[PairSampler]) -> list[Pair]:
        pairs: list[Pair] = []
        while len(pairs) < count and (live := [s for s in sources if not s.is_spent]):
            drawn = self._rng.choices(live, [s.chance for s in live], k=count - len(pairs))
            for source, share in Counter(drawn).items():
                pairs += source.take(share, self._ledger, self._rng)
        return pairs


def _weights(settings: CommandSettings, defaults: Mapping[str, float]) -> dict[str, float]:
    by_lower_case = {task.lower(): task for task in defaults}

    def known(task: str) -> str:
        if task not in defaults and task.lower() not in by_lower_case:
            raise InputError(f"There is no task {task!r}; choose from {', '.join(defaults)}.")
        return task if task in defaults else by_lower_case[task.lower()]

    given = {known(task): checked_weight(w, task) for task, w in settings.weights.items()}
    chosen = set(map(known, settings.tasks)) or set(defaults)
    weights = {task: w for task, w in {**defaults, **given}.items() if w and task in chosen}
    if not weights:
        raise InputError("Every chosen task has the weight 0; raise one.")
    return weights
