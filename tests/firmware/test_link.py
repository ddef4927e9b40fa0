"""The box's side of the serial link: noise, bad requests and Ctrl-C."""

from random import Random

from shared_rules import lines, wire


def request(verb, *words):
    return wire.encode(wire.REQUEST, wire.Message("t", verb, list(words)))


def test_a_whole_game_writes_nothing_unasked(box):
    box.start("division", [1, 2])
    box.group().play_to_the_end()
    assert box.box.exchange() == b""


def test_it_answers_in_the_middle_of_an_answer_and_changes_nothing(box):
    box.start("division", [1])
    box.roll(2, 5, 6)
    box.press("OK", "RIGHT")
    before = box.screen
    assert box.events()[-1] == "r 0 256"
    assert box.screen == before


def test_noise_gets_no_reply_and_does_not_spoil_the_next_request(box):
    noise = Random(1).randbytes(20_000).replace(b"\x03", b"")
    for junk in (
        b"AT+GMI\r\n",
        noise,
        b"#dice " * 3000,
        request("hello")[:-3] + b"\n",
        request("hello")[:12],
    ):
        assert box.box.exchange(junk) == b""
        assert box.ask("hello")["log"] == "1"


def test_a_request_may_end_in_crlf(box):
    assert b" ok " in box.box.exchange(request("hello").replace(b"\n", b"\r\n"))


def test_bad_requests_get_a_reason_and_change_nothing(box):
    box_id = box.ask("hello")["id"]
    for words, reason in (
        (["dance"], "unknown-command"),
        (["read"], "bad-arguments"),
        (["read", "-1", "5"], "bad-arguments"),
        (["read", "1", "5"], "bad-position"),
        (["stored", box_id, "1"], "bad-position"),
        (["stored", "another", "0"], "other-box"),
        (["settings", "dice=4d6", "target=5"], "bad-setting"),
        (["time", "soon"], "bad-arguments"),
    ):
        assert box.reply_to(*words).words == [f"reason={reason}"]
    assert b"other-version" in box.box.exchange(lines.seal(["#dice", 2, "t", "hello"]))
    assert (box.ask("settings")["dice"], box.crash()) == ("3d6", "")


def test_a_laptop_that_stops_reading_stalls_the_box_once_at_most(box):
    box.press(*["ROLL"] * 30)
    began_us = box.box.reply["now_us"]
    box.box.exchange(request("read", "0", "4096") * 20, laptop_reads=False)
    assert box.box.reply["now_us"] - began_us < 600_000
    box.roll(2, 5, 6)
    assert box.dice() == (2, 5, 6)
    box.box.exchange()
    assert box.events()[-1] == "q 0 256 38"


def test_ctrl_c_stops_the_program_and_the_buzzer_and_loses_nothing(box):
    box.settings(sound="on")
    with box.glimpse("ROLL", 50):
        assert box.measure()["sounding"]
        box.box.exchange(b"\x03")
        assert box.box.reply["state"] == "stopped"
        assert not box.measure()["sounding"]
    box.box.reboot()
    assert len(box.events()) == 2


def test_a_saved_crash_can_be_cleared(box):
    box.box.do("fault", "random", "")
    box.press("ROLL")
    assert box.ask("status")["crash"] == "1"
    box.ask("crash", "clear")
    assert box.ask("status")["crash"] == "0"
