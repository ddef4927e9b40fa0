"""The report is the same in whichever order boxes are synced, and claims no change from an unknown order."""

import json
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebox import exports
from dicebox.classroom import roster
from dicebox.exports import gradebook, report_file
from dicebox.reports import progress
from dicebox.store import logs
from dicebox.store.database import open_store
from tests.support.first_tries import REMAINDERS, answers
from tests.support.pupils_computer import Computer, take_in
from tests.support.school import DAY, FIRST_DAY, Box

WRONG, RIGHT = "r" * 24, "+" * 24


def undated(answer):
    """Without the pupil's id, which is random, or the times of the syncs."""
    return answer._replace(pupil=None, when=None)


def report(home, weeks, orders, week_s=7 * DAY, sync_s=40, by_file=False):
    """A week is Bo's games: (box, marks), with True added if the box knew the time.

    The boxes are synced in the first order before any game, and in each of the others after a week.
    """
    boxes = [Box(f"a{number:011}") for number in range(len(orders[0]))]
    with open_store(home, lambda: FIRST_DAY + 100 * DAY) as db:
        db.execute("PRAGMA synchronous = OFF")
        made = roster.make_class(db, "4A", ["Bo"])
        for week, (games, order) in enumerate(zip([[], *weeks], orders, strict=True)):
            synced_at = FIRST_DAY + week * week_s
            for number, (box, marks, *has_clock) in enumerate(games):
                at = synced_at - week_s // 2 + number if any(has_clock) else None
                boxes[box].start("division", [1], at, target=9999)
                for answer in answers(REMAINDERS, marks):
                    move = f"{answer.dividend}/{answer.divisor}"
                    boxes[box].turn(
                        move.replace("/", ""), move, *[answer.answer] * (1 + bool(answer.mistake))
                    )
            for place, box in enumerate(boxes[number] for number in order):
                end, at = len(box.log), synced_at + place * sync_s
                visit = logs.Visit(box.id, at, 0, 0, end, end, 5, of_copy=by_file, by_file=by_file)
                logs.add(db, visit, 0, bytes(box.log))
        found = progress.of_class(db, made)
        (bo,) = json.loads(report_file.as_json(db))["classes"][0]["pupils"]
        return bo | {
            "answers": [undated(answer) for answer in found.pupils[0].figures.answers],
            "for_plans": [
                undated(answer) for answer in progress.latest_answers(db, made)[found.pupils[0].pupil]
            ],
            "mark": gradebook.marks(found, latest=10)[0].cell,
            "moves": found.pupils[0].choosing,
        }


@pytest.mark.parametrize("timing", [{}, {"by_file": True}, {"week_s": 20, "sync_s": 2}])
@pytest.mark.parametrize("earlier", [[], [(0, RIGHT * 2)], [(1, WRONG * 2)]])
def test_a_mistake_on_one_box_and_none_on_another_is_no_change(tmp_path, timing, earlier):
    first, second = (
        report(tmp_path / str(order), [earlier, [(0, WRONG), (1, RIGHT)]], [(0, 1), (0, 1), order], **timing)
        for order in permutations((0, 1))
    )
    assert first == second
    assert (first["trend"], first["mended_needs"]) == (None, [])
    if "by_file" not in timing:  # with no clock, hand-ins do not even say which week an answer is from
        assert [need["mistake"] for need in first["needs"]] == ["remainder-left-out"]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
@pytest.mark.parametrize(
    ("weeks", "trend"),
    [
        ([[(0, WRONG)], [(1, RIGHT)]], "improved"),
        ([[(1, RIGHT)], [(0, WRONG)]], "slipped"),
        ([[(0, WRONG), (1, WRONG)], [(0, RIGHT), (1, RIGHT)]], "improved"),
        ([[], [(1, WRONG), (1, RIGHT)]], "improved"),
        ([[], [(1, WRONG, True), (0, RIGHT, True)]], "improved"),
    ],
)
def test_a_change_in_a_known_order_is_reported(tmp_path, weeks, trend, order):
    found = report(tmp_path / "laptop", weeks, [order] * 3)
    assert (found["trend"], bool(found["mended"])) == (trend, trend == "improved")


@pytest.mark.parametrize("records_clocks", [True, False])
def test_hand_ins_that_overlap_give_one_report_in_any_order(tmp_path, records_clocks):
    computer, files = Computer(1), []
    computer.records_clocks = records_clocks
    computer.start("division", [1], FIRST_DAY, target=9999)
    for day, tries in ((0, ["27", "28"]), (10, ["28"]), (20, ["28"])):
        computer.carry_on(FIRST_DAY + day * DAY)
        computer.turn("256", "56/2", *tries)
        files.append(computer.hand_in())
    found = set()
    for number, order in enumerate(permutations(files)):
        with open_store(tmp_path / str(number), lambda: FIRST_DAY + 30 * DAY) as db:
            roster.make_class(db, "4A", ["Bo"])
            take_in(db, *order)
            found.add((report_file.as_json(db), exports.to_bytes(db, ".csv", turns=True)))
    assert len(found) == 1


GAME = st.tuples(st.integers(0, 2), st.sampled_from([WRONG[:12], RIGHT[:12], "+x+r++", "+"]), st.booleans())
ORDERS = st.lists(st.permutations(range(3)), min_size=4, max_size=4)


@settings(max_examples=settings().max_examples // 2)
@given(st.lists(st.lists(GAME, max_size=4), min_size=3, max_size=3), ORDERS, st.booleans())
def test_any_order_of_syncs_gives_the_same_report(tmp_path_factory, weeks, orders, by_file):
    folder = tmp_path_factory.mktemp("school")
    usual = report(folder / "usual", weeks, [range(3)] * 4, by_file=by_file)
    assert report(folder / "shuffled", weeks, orders, by_file=by_file) == usual
