"""The class card and the hand-in of each format open in every later version.

`python -m tests.formats.test_pupil_files FOLDER` freezes a new format. A frozen folder never changes.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from dicebox.classroom import classes, roster, sessions
from dicebox.reports import plans
from dicebox.store.database import open_store
from dicebox.sync import class_cards, pupil_files
from dicebox.sync.pupils_box import PupilsBox
from tests.formats.freeze import rows_of
from tests.support import micropython
from tests.support.played_box import PlayedBox
from tests.support.pupils_computer import take_in

FROZEN = Path(__file__).with_name("pupil_files")
HAND_INS = sorted([*FROZEN.glob("*/hand-in.txt"), *FROZEN.glob("*/code.txt")])
each_format = pytest.mark.parametrize("frozen", sorted(FROZEN.glob("*")), ids=lambda path: path.name)


def test_the_current_format_is_frozen():
    frozen = {path.read_text().splitlines()[0] for path in FROZEN.glob("*/*.txt")}
    assert {f"{kind} {version}" for kind, version in pupil_files.FORMATS.items()} <= frozen


@each_format
@pytest.mark.parametrize("form", ["card.txt", "fragment.txt"])
def test_an_old_card_opens(frozen, form, box):
    assert PupilsBox(box.box.exchange).open_card("It", (frozen / form).read_bytes()).label == "Trees"
    if box.at == "pupil":  # the card names Practice
        box.press("2", "OK")
    else:
        box.start("practice", [2])
    while not box.events():
        box.group().step()
    start, question = (event.split() for event in box.events()[:2])
    assert {"class=7", "rounds=2", "sign=colon"} <= set(start) and question[3] == "5"


@pytest.mark.parametrize("frozen", HAND_INS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_an_old_hand_in_is_scored_and_dated_as_it_was(frozen, db, tmp_path):
    expected = json.loads(frozen.with_name("expected.json").read_bytes())
    assert _found(db, frozen.read_bytes(), tmp_path, expected) == expected


def _found(db, hand_in, scratch, like=None):
    """Later versions may add columns, so with `like` it has only those."""
    assert not take_in(db, hand_in).refused
    found = rows_of(db, scratch) | {"dates": [{"at": game.not_before} for game in sessions.select(db)]}
    return {
        name: [{key: row[key] for key in (like or found)[name][0]} for row in found[name]]
        for name in ("scores", "turns", "dates")
    }


def freeze(frozen):
    frozen.mkdir(parents=True)
    with TemporaryDirectory() as folder, PlayedBox(Path(folder, "box"), micropython.find()) as box:
        with open_store(Path(folder, "teacher"), lambda: 1_767_600_000) as db:
            trees = roster.make_class(db, "Trees", ["Alder", "Börk", "楓"], 7)
            plans.overrule(db, classes.pupils(db, trees)[1], 5, "swapped")
            settings = {"rounds": "2", "sign": "colon"}
            card = class_cards.make(db, trees, settings, "practice", "https://school.example/form")
        page = PupilsBox(box.box.exchange, now=lambda: card.made + 600)
        page.open_card("It", card.file())
        box.settings()
        box.press("BACK", "BACK")  # to the home screen, for a game of two
        for game in ("practice", "division"):
            box.start(game, [2, 3])
            box.group().play_to_the_end()
            box.press("BACK")
        hand_in = page.hand_in()
        with open_store(Path(folder, "stranger")) as db:
            expected = _found(db, hand_in.file, Path(folder))
    (frozen / "card.txt").write_bytes(card.file())
    (frozen / "fragment.txt").write_text(card.fragment())
    (frozen / "hand-in.txt").write_bytes(hand_in.file)
    (frozen / "code.txt").write_text(hand_in.code)
    (frozen / "expected.json").write_text(json.dumps(expected))


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
