"""Every link, picture and source path in the Markdown files leads somewhere."""

import re

import pytest

from tests.support.project import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
SOURCE_FOLDERS = [ROOT / name for name in ("benchmarks", "docs", "firmware", "host", "shared_rules", "tests")]
MADE_BY_RUNNING = ("data/", "demo-output/", "dist/")

TARGET = re.compile(r'(?:\]\(|src=")(?!https?:)([^)"]+)')
# A folder, a module, or any file in a folder. A path with capitals is only a pattern, as in `games/NAME.py`.
SOURCE_PATH = re.compile(r"`([a-z_][a-z0-9_/-]*(?:/|\.py|\.sql|/[a-z0-9_-]+\.[a-z]+))`")


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, target):
    name, _, anchor = target.partition("#")
    path = page.parent / name if name else page
    return path.exists() and (not anchor or anchor in anchors(path))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_and_pictures_resolve(page):
    assert [target for target in TARGET.findall(prose(page)) if not resolves(page, target)] == []


def test_source_paths_exist():
    """A page may leave out the first folders of a path, as in `store/game_pupils.py`."""
    tree = [path.as_posix() for folder in SOURCE_FOLDERS for path in (folder, *folder.rglob("*"))]
    named = {name for page in PAGES for name in SOURCE_PATH.findall(prose(page))}
    sources = {name.rstrip("/") for name in named if not name.startswith(MADE_BY_RUNNING)}
    assert len(sources) > 50
    assert {name for name in sources if not any(path.endswith("/" + name) for path in tree)} == set()
