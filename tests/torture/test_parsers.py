"""Whatever they are given, our parsers give a result or a clear error."""

from itertools import groupby, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebox.cli import equations
from dicebox.common.errors import Problem
from dicebox.store import logs
from dicebox.store.database import open_store
from dicebox.store.log_lines import split
from shared_rules import lines, records, settings, wire
from shared_rules.games import referee
from tests.formats.freeze import frozen_records
from tests.support.command import stored_log
from tests.support.logs import division_log, replayed

ODD = st.text(max_size=6) | st.integers(-1, 10**20).map(str)
# Every kind of event that a real box wrote, in order, and every word in them.
REAL = [
    [records.decode(line)[1] for _, line in session]
    for _, session in groupby(frozen_records(), key=lambda row: row[0])
]
WORD_OF_A_GAME = st.sampled_from(sorted({word for events in REAL for event in events for word in event}))
EDGES = ["", "-", "9", "999999999999", "00/0", "5/0", "1/0", "7,7", "deck=0", "dice=4d10", "E"]


@st.composite
def garbled_game(draw):
    events = [list(event) for event in draw(st.sampled_from(REAL))][:60]
    for _ in range(draw(st.integers(1, 12))):
        at = draw(st.integers(0, len(events) - 1))
        word = draw(st.integers(0, len(events[at])))
        events[at][word : word + 1] = [draw(st.sampled_from(EDGES) | WORD_OF_A_GAME | ODD)]
        events.insert(
            draw(st.integers(1, len(events))), events.pop(-1) if draw(st.booleans()) else list(events[at])
        )
    return events


def assert_stored_whole(tmp_path, data):
    with open_store(tmp_path) as db:
        db.execute("BEGIN")
        logs.add(db, logs.Visit("b", 1_800_000_000, 0, 0, len(data), 0, 9), 0, data)
        assert stored_log(db, "b") == data
        (wrong_totals,) = db.execute(
            "SELECT count(*) FROM players WHERE total != (SELECT total(points) FROM turns"
            " WHERE turns.session = players.session AND turns.seat = players.seat)"
        ).fetchone()
        assert wrong_totals == 0
        db.rollback()


@given(garbled_game())
def test_records_with_good_checksums_and_any_sense(tmp_path, events):
    try:
        assert_stored_whole(tmp_path, b"".join(records.encode(0, event) for event in events))
    except Problem as problem:
        assert "newer dice box" in str(problem)


@given(st.lists(st.tuples(st.integers(0, 900), st.integers(0, 40), st.binary(max_size=40)), max_size=6))
def test_a_log_with_any_damage(tmp_path, splices):
    data = division_log(20)
    for at, length, new in splices:
        data = data[:at] + new + data[at + length :]
    assert_stored_whole(tmp_path, data)


def test_every_edge_value_in_every_place_of_every_kind_of_event():
    for events in REAL:
        log = [records.encode(0, event) for event in events[:40]]
        for at in {event[0]: at for at, event in reversed(list(enumerate(events[:40])))}.values():
            for word, edge in product(range(2 if not at else 0, len(events[at])), EDGES):
                garbled = records.encode(0, [*events[at][:word], edge, *events[at][word + 1 :]])
                if played := replayed([*log[:at], garbled, *log[at + 1 :]]):
                    assert sum(played.game.totals) == sum(turn.points for turn in played.turns)


def test_a_log_that_is_one_endless_line_is_one_damaged_record():
    assert [session for _, session, _ in split(0, b"7" * 1_000_000)] == [None]


WORD = ODD | st.sampled_from(["0", "4096", "clear", "target=50", "deck=", "=", *settings.DEFAULTS])
VERB = (
    st.sampled_from(
        [
            "hello",
            "status",
            "read",
            "stored",
            "time",
            "settings",
            "crash",
            "screen",
            "classes",
            "classes-piece",
            "classes-save",
        ]
    )
    | ODD
)


@given(st.binary(max_size=600), st.lists(st.one_of(VERB, WORD), max_size=3), VERB)
def test_the_box_answers_or_ignores_any_line(box, noise, words, verb):
    data = noise + lines.seal([wire.REQUEST, 1, "t", verb, *words])
    for reply in box.box.exchange(data.replace(b"\x03", b"")).splitlines(keepends=True):
        assert wire.decode(wire.REPLY, reply).verb in ("ok", "error")
    assert (box.crash(), "Press ROLL" in box.screen) == ("", True)


@given(st.binary(max_size=100), st.lists(st.text("abc=/+0", min_size=1), max_size=4))
def test_the_laptop_finds_a_reply_after_any_noise(noise, words):
    assert wire.decode(wire.REPLY, noise) is None
    assert (
        wire.decode(wire.REPLY, noise + wire.encode(wire.REPLY, wire.Message("t", "ok", words))).words
        == words
    )


PIECE = st.sampled_from([*"0256 /÷:=.,½…rR+-²٣", "rest", "9" * 25, "pass"])


@given(
    st.text()
    | st.lists(PIECE, max_size=8).map("".join).flatmap(lambda end: st.sampled_from([end, "25/6=" + end]))
)
def test_any_text_is_marked_or_refused(text):
    try:
        (mark,) = equations.mark(referee("division"), (2, 5, 6), [text])
    except Problem as problem:
        assert "like" in str(problem)
    else:
        assert mark.right == (mark.mistake is None) == (mark.points > 0)


def test_a_very_long_equation_is_refused_unread():
    with pytest.raises(Problem):
        equations.read("25/6=4" + " " * equations.LONGEST)
