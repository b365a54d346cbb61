import re

import pytest

from tests.manual import pages
from tests.manual.pages import DOCS, README, ROOT


@pytest.mark.parametrize("page", [README, *DOCS, *ROOT.glob("data/*/README.md")], ids=pages.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    def leads_somewhere(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in pages.anchors(target))

    assert [link for link in pages.links(page) if not leads_somewhere(link)] == []


def test_the_readme_lists_every_page():
    assert {pages.name(page) for page in DOCS} <= set(pages.links(README))


def test_the_pages_that_other_files_name_exist():
    patterns = (
        "dynscene_ext/**/*.py",
        "benchmarks/*.py",
        "benchmarks/*.md",
        "config/**/*.yaml",
        "*.toml",
    )
    named = [
        (pages.name(file), page)
        for pattern in patterns
        for file in ROOT.glob(pattern)
        for page in re.findall(r"docs/[\w/-]+\.\w+", file.read_text(encoding="utf-8"))
    ]
    assert named
    assert [(file, page) for file, page in named if not (ROOT / page).exists()] == []
