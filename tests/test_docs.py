"""Tests that the documentation's relative links and anchors resolve."""

import re

import pytest

from tests.support.games import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def read_without_code_blocks(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def iter_links(page):
    """Yield (path, anchor) for each relative link in `page`."""
    for target in re.findall(
        r"\]\(([^)]*)\)", re.sub(r"`[^`]*`", "", read_without_code_blocks(page))
    ):
        if "://" not in target:
            name, _separator, anchor = target.partition("#")
            yield (page.parent / name).resolve() if name else page, anchor


def get_anchors(page):
    """Return the anchors that GitHub generates from the headings of `page`."""
    headings = re.findall(r"^#+ (.*)", read_without_code_blocks(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    broken_links = [
        f"{file.name}#{anchor}"
        for file, anchor in iter_links(page)
        if not file.exists() or (anchor and anchor not in get_anchors(file))
    ]
    assert broken_links == []


def test_readme_links_every_page():
    linked_paths = {file for file, _anchor in iter_links(ROOT / "README.md")}
    assert {page for page in linked_paths if page.match("docs/*.md")} == set(ROOT.glob("docs/*.md"))
