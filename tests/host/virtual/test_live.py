"""A live box keeps the page's time, whenever the page's requests arrive."""

import time

import pytest

from dicebox.virtual.box import VirtualBox
from dicebox.virtual.live import BadRequest, LiveBox


@pytest.fixture
def live(tmp_path):
    with VirtualBox(tmp_path) as box:
        yield LiveBox(box), box, int(time.time() * 1000)


def click(live, name, at):
    for down, after in (("true", 0), ("false", 60)):
        live.answer("switch", {"name": name, "down": down, "at": str(at + after)})


@pytest.mark.parametrize(("gap_ms", "screen"), [(150, "games"), (400, "how-many")])
def test_two_presses_are_as_far_apart_as_they_really_were(live, gap_ms, screen):
    live, box, now = live
    for at in range(now, now + 20):  # keys so quick that the box's clock gets ahead
        live.answer("type", {"sign": "5", "at": str(at)})
    click(live, "OK", now + 100)
    live.advance_clock()  # which leaves the clock to the page
    click(live, "OK", now + 100 + gap_ms)
    assert box.where.id == screen


def test_a_long_pause_is_made_up_in_full(live):
    live, box, now = live
    live.answer("view", {"at": str(now)})
    before_us = box.reply["now_us"]
    for seconds in (100, 310, 311):
        view = live.answer("view", {"at": str(now + seconds * 1000)})
    assert (box.reply["now_us"] - before_us) / 1e6 == pytest.approx(311, abs=0.05)
    assert view["text"] == ""  # it has gone to sleep


def test_what_no_page_sends_is_refused(live):
    for request, fields in (("switch", {"name": "A"}), ("type", {"sign": "12"}), ("type", {})):
        with pytest.raises(BadRequest):
            live[0].answer(request, fields)
