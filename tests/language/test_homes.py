"""Users' ontologies, and arena folders as teams keep them."""

import re

import pytest

from dynscene_ext.core.errors import InputError
from dynscene_ext.rdmm import lexicon
from dynscene_ext.rdmm.arena import load_arena
from dynscene_ext.rdmm.forms import load_templates
from dynscene_ext.rdmm.generator import generate
from dynscene_ext.rdmm.ontology import load_ontology
from dynscene_ext.rdmm.settings import CommandSettings

ARENA = {
    "maps/room_names.md": "## Rooms\n| Name |\n| --- |\n| den |\n| dining_room |\n",
    "maps/location_names.md": """![map](map.png)

## Locations
| Number | Name | Object category
| --- | --- | --- |
| 1 | larder (p) | fruits, drinks |
| 2 | low table (p) cleaning supplies |
| 3 | - |
| 4 | hat rack |
| 5 | cabinet (p) | puzzles |
| 6 | back door |

(p) means that things can be placed there
""",
    "names/names.md": "| Names |\n|---|\n| Chloé |\n| Jean Luc |\n| Chloé |\n",
    "objects/objects.md": """# Class drinks (drink)

| Objectname | Image |
:---:|:---:
| iced_tea (heavy) | ![](drinks/iced_tea.jpg) |
| zorp | ![](drinks/zorp.jpg) |

# Class fruits (fruit)

| Objectname | Image |
:---:|:---:
| apricot (tiny) | ![](fruits/apricot.jpg) |

# Class cleaning_supplies

| Objectname | Image |
:---:|:---:
| tongs | ![](tongs.jpg) |
| wet wipes |

# Class
""",
}


def arena(folder, change=str):
    for name, text in ARENA.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(change(text).encode())
    return load_arena(folder)


def names(ontology, kind, form=""):
    return [entity.get(form) for entity in ontology.of_kind(kind)]


def test_a_messy_arena_is_read_and_nothing_is_dropped_silently(tmp_path):
    home = arena(tmp_path)
    assert names(home, "room") == ["den", "dining room"]
    assert names(home, "name") == ["Chloé", "Jean Luc"]
    assert names(home, "location") == ["larder", "low table", "hat rack", "cabinet", "back door"]
    assert names(home, "surface") == ["larder", "low table"]
    assert names(home, "storage", "on") == ["in the cabinet"]
    assert names(home, "class", "home") == ["larder", "larder", "low table"]
    articles = ["some iced tea", "the zorp", "an apricot", "a pair of tongs", "some wet wipes"]
    assert names(home, "item", "a") == articles
    assert len(home.notes) == 3
    assert all(word in " ".join(home.notes) for word in ("zorp", "puzzles", "Chloé"))


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  \n\n"),
        lambda text: "# Our arena\n\nUpdated on day two.\n\n" + text,
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace("é", "e\u0301"),
        lambda text: text.replace(", ", "; "),
        lambda text: text + "| | |\n<!-- | old entry | -->",
        lambda text: re.sub(r"(?m)^[-|: ]+\n", "", text),
        lambda text: re.sub(r"(?m)^\| ", "", text) if "Number" in text else text,
        lambda text: re.sub(r"(?m)^\| (\w+ ?\w+) \|$", r"- **\1**", text),
        str.upper,
        str.lower,
    ],
)
def test_other_ways_to_save_or_type_it_read_the_same(tmp_path, change):
    clean, changed = arena(tmp_path / "clean"), arena(tmp_path / "changed", change)
    assert (changed.entities, changed.kinds) == (clean.entities, clean.kinds)


def test_commands_keep_to_the_arena(tmp_path):
    home = arena(tmp_path)
    dataset = generate(CommandSettings(4000), load_templates(), home)
    assert len(dataset.train) == 4000
    assert "pour (0)" in dataset.notes[-1]
    trips = {a[8:-1] for pair in dataset.train for a in pair.actions if a.startswith("Move_To")}
    assert trips == {"user", *names(home, "room"), *names(home, "location")}
    slip = re.compile(r"\ba (apricot|iced|zorp|tongs|wet)|zorps|heavy\)")
    assert not [pair for pair in dataset.train if slip.search(pair.instruction)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "0 files named names.md"),
        (b"# Names\n", "names.md lists nothing"),
        (b"| Chlo\xe9 |", "names.md cannot be read as UTF-8"),
        pytest.param(b"| x |\n" * 50_000, "names.md is over the limit", id="large"),
    ],
)
def test_a_bad_arena_file_is_named(tmp_path, content, cause):
    arena(tmp_path)
    path = tmp_path / "names" / "names.md"
    path.unlink() if content is None else path.write_bytes(content)
    with pytest.raises(InputError, match=cause):
        load_arena(tmp_path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("room: [den]", "has the section 'room'"),
        ("names: [No]", "has False where a name belongs"),
        ("locations: {desk: {room: den}}", "names the room 'den'"),
        ("locations: {desk: {is: flat}}", "has the property 'flat'"),
        ("classes: {toys: {items: [{kite: pourable}]}}", "'kite' needs one of"),
    ],
)
def test_a_bad_ontology_is_named(tmp_path, text, cause):
    (tmp_path / "home.yaml").write_text(text)
    with pytest.raises(InputError, match=f"home.yaml.*{cause}"):
        load_ontology(tmp_path / "home.yaml")


@pytest.mark.parametrize(
    ("name", "one", "several"),
    [
        ("box of tea", "a box of tea", "boxes of tea"),
        ("cherry", "a cherry", "cherries"),
        ("éclair tray", "an éclair tray", "éclair trays"),
        ("utility knife", "a utility knife", "utility knives"),
        ("hour glass", "an hour glass", "hour glasses"),
    ],
)
def test_articles_and_plurals(name, one, several):
    assert (lexicon.with_article(name), lexicon.plural(name)) == (one, several)
