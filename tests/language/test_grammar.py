from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from dynscene_ext.core.errors import InputError
from dynscene_ext.language.grammar import Grammar
from dynscene_ext.runtime.documents import MAX_BYTES, read_document


def grammar(**symbols):
    return Grammar({Path("mine.yaml"): {"symbols": symbols}})


def draws(source, slots=None, facts=(), count=300):
    rng = np.random.default_rng(0)
    return Counter(source.sample("s", rng, slots or {}, facts) for _ in range(count))


def test_sampling_reaches_exactly_the_listed_wordings():
    source = grammar(s=["<verb> [the] cup [now|later] , ok", r"\[x\] \{y\}"], verb=["get", "take"])
    expected = {
        f"{verb} {article}cup {time}, ok"
        for verb in ("get", "take")
        for article in ("the ", "")
        for time in ("now", "later")
    }
    assert set(draws(source)) == set(source.phrases("<s>", "test")) == expected | {"[x] {y}"}


def test_weights_set_the_proportions():
    assert 850 < draws(grammar(s=[{"text": "a", "weight": 9}, "b"]), count=1000)["a"] < 950


def test_facts_and_bound_slots_select_alternatives():
    source = grammar(
        s=["<named>", {"text": "on", "when": "lit"}, {"text": "off", "when": "not lit"}],
        named="hello {name}",
    )
    assert set(draws(source)) == {"off"}
    assert set(draws(source, {"name": "x"}, ["lit"])) == {"hello x", "on"}
    with pytest.raises(InputError, match=r"mine.yaml: symbol <named> has no alternative"):
        source.sample("named", np.random.default_rng(0), {})


@pytest.mark.parametrize("value", ["<s>", "{item}", "{item.__class__}", "[a|b]"])
def test_slot_values_stay_text(value):
    assert set(draws(grammar(s="take {item}"), {"item": value}, count=1)) == {f"take {value}"}


def test_listed_wordings_carry_their_chances():
    source = grammar(s=[{"text": "a[b]", "weight": 3}, "a"])
    assert source.wordings(source.symbol("s")) == {"ab": 0.375, "a": 0.625}


def chain(template, length):
    links = {f"n{i}": template.replace("next", f"n{i + 1}") for i in range(length)}
    return links | {f"n{length}": ""}


@pytest.mark.parametrize(
    ("symbols", "cause"),
    [
        ({"s": "[<t>]"}, "<s> uses <t>, which is not defined"),
        ({"s": ["x", "<t>"], "t": "<s>"}, "<s> is in a cycle"),
        (chain("<next>", 2000), "<n0> nests over 32"),
        (dict(reversed(chain("<next>", 2000).items())), r"<n\d+> nests over 32"),
        ({"s": "[" * 5000 + "]" * 5000}, "<s> nests over 32"),
        (chain("<next><next>", 30), r"<n\d+> can expand to over"),
        ({"s": "a [b"}, "<s> has a .* never closed"),
        ({"s": "a | b"}, "<s> has a stray"),
        ({"s": "{a.b}"}, "<s> has a stray"),
        ({"s": [False]}, "<s> has False where text belongs"),
        ({"s": []}, "<s> has no alternatives"),
        ({"s": {"slot": None}}, "<s> has an alternative with the keys"),
        ({"s": {"text": "a", "weight": float("nan")}}, "<s> has the weight"),
        ({"s": {"text": "a", "actions": "<s>"}}, "<s> has a symbol or bracket in an action"),
    ],
)
def test_bad_symbols_are_named_with_their_file(symbols, cause):
    with pytest.raises(InputError, match=f"mine.yaml: symbol {cause}"):
        grammar(**symbols)


def test_two_files_may_not_define_one_symbol():
    with pytest.raises(InputError, match=r"b.yaml: symbol <s> repeats a.yaml"):
        Grammar({Path(name): {"symbols": {"s": "x"}} for name in ("a.yaml", "b.yaml")})


def test_listing_wordings_has_a_limit():
    with pytest.raises(InputError, match="over 10,000 wordings"):
        grammar().phrases("[a|b]" * 60, "test")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"#" * (MAX_BYTES + 1), "over the limit", id="large"),
        pytest.param(b"a: " + b"[" * 500 + b"]" * 500, "levels deep", id="deep"),
        (b"a: &x [1]\nb: *x", "alias"),
        (b"symbols:\n  s: [a, {text: s}]\n  s: b", "defines 's' twice"),
        (b"a: !!python/name:os.getcwd", "cannot be read"),
        (b"a: [", "cannot be read"),
        (b"a: \xff", "cannot be read"),
        (b"", "must hold a mapping"),
    ],
)
def test_bad_files_are_named(tmp_path, content, cause):
    (tmp_path / "mine.yaml").write_bytes(content)
    with pytest.raises(InputError, match=f"mine.yaml .*{cause}"):
        read_document(tmp_path / "mine.yaml", ["symbols"])


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "mine.yaml").write_bytes(b"\xef\xbb\xbfsymbols:\r\n  s: s\r\n")
    assert read_document(tmp_path / "mine.yaml", ["symbols"]) == {"symbols": {"s": "s"}}
