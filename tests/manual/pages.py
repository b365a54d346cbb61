"""The manual's pages, as a Markdown reader sees them."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
DOCS = sorted(ROOT.glob("docs/*.md"))


def name(page):
    return page.relative_to(ROOT).as_posix()


def _blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def _spans(page):
    return [span for block in _blocks(page) for span in block.children or ()]


def listings(page):
    """The words after each block's fence, and its text."""
    blocks = (block for block in _blocks(page) if block.type in ("fence", "code_block"))
    return [(block.info.split(), block.content) for block in blocks]


def inline_code(page):
    return [span.content for span in _spans(page) if span.type == "code_inline"]


def links(page):
    targets = [span.attrs.get("href") or span.attrs.get("src") for span in _spans(page)]
    targets += re.findall(r'<img src="(.*?)"', page.read_text(encoding="utf-8"))
    return [target for target in targets if target and "://" not in target]


def anchors(page):
    """As GitHub names them."""
    blocks = _blocks(page)
    titles = (blocks[n + 1].content for n, one in enumerate(blocks) if one.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}
