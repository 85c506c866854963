"""Pages quote the sources as they are, and link to files that exist."""

import re

import pytest
from gpusteps_testing import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("[0-9][0-9]_*/README.md")])
LISTING = re.compile(r"<!-- listing: (\S+) -->\n```\w*\n(.*?)```", re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@each_page
def test_listings_match_their_files(page):
    text = page.read_text()
    listings = LISTING.findall(text)
    assert len(listings) == text.count("\n<!-- listing:")
    for name, listing in listings:
        remaining = (line.strip() for line in (page.parent / name).read_text().splitlines())
        for line in map(str.strip, listing.splitlines()):
            assert line in ("", "...") or line in remaining, f"{name} no longer has: {line}"


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for target in re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", prose):
        assert (page.parent / target).exists(), target
