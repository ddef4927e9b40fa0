"""Encoding and decoding log records, serial messages and settings."""

from shared_rules import games, lines, records, settings, wire
from tests.shared_rules.table import refuses


def test_a_record_is_exactly_these_bytes():
    line = records.encode(120, ["a", "0", "56/2", "28", "38"])
    assert line == b"120 a 0 56/2 28 38 0bd0b5\n"
    assert records.decode(line) == (120, ["a", "0", "56/2", "28", "38"])


def test_any_flipped_bit_or_lost_end_is_noticed():
    line = records.encode(120, ["a", "0", "56/2", "28", "38"])
    for at in range(len(line)):
        assert records.decode(line[:at]) is None
        for bit in range(8):
            assert records.decode(line[:at] + bytes([line[at] ^ 1 << bit]) + line[at + 1 :]) is None


def test_a_start_record_lists_only_unusual_settings_of_play():
    start = records.Start(
        "division", ["7", "g", "box"], {"target": "150", "sound": "on", "level": "hard"}, 12, None
    )
    assert " ".join(start.event()) == "S 2 division 7,g,box 12 - level=hard target=150"
    read = records.read_start(start.event())
    assert (read.players, read.options["target"], read.options["dice"]) == (["7", "g", "box"], "150", "3d6")


def test_a_bad_start_record_is_refused():
    for text in (
        "S 3 division g 0 -",
        "S 1 division x 0 -",
        "S 1 division g 0 - dice=9d9",
        "S 1",
        "r 1 a g 0 -",
    ):
        assert refuses(records.read_start, text.split()), text
    for name in ("chess", "", "__init__", "../x", "division.x"):
        assert refuses(games.rules_of, name), name


def test_a_request_is_found_after_noise():
    line = wire.encode(wire.REQUEST, wire.Message("ab", "read", ["0", "10"]))
    assert line == b"#dice 1 ab read 0 10 62a819\n"
    assert wire.decode(wire.REQUEST, b"AT\xff #dice 1 " + line).words == ["0", "10"]
    assert wire.decode(wire.REPLY, line) is None


def test_data_travels_as_printable_text():
    line = b"".join(wire.encode_data("ab", bytes(range(256))))
    assert all(32 <= byte < 127 for byte in line[:-1])
    assert lines.from_pairs(wire.decode(wire.REPLY, line).words)["data"].startswith("AAECAwQF")


def test_settings_are_checked():
    assert all(settings.is_valid(name, value) for name, value in settings.DEFAULTS.items())
    for name, good, bad in (("target", "50", "49"), ("target", "9999", "10000"), ("class", "99", "01")):
        assert (settings.is_valid(name, good), settings.is_valid(name, bad)) == (True, False)
    assert not settings.is_valid("deck", "4442000000000")
    assert not settings.is_valid("colour", "1")
