"""`dicebox settings`: showing and changing the settings of the boxes that are plugged in."""

import pytest

from dicebox.classroom import roster
from dicebox.classroom.house_settings import house_settings
from dicebox.sync.link import connect
from dicebox.virtual.box import VirtualBox


def setting(ports, port, name):
    with connect(ports, port) as box:
        return box.ask("settings")[name]


def test_settings_are_shown_with_what_they_may_be(home, attempt):
    with VirtualBox(home) as box:
        worked, said = attempt("settings", "--port", box.plug())
    assert worked and "dice=3d6" in said and "one of 3d6, 4d6" in said


def test_a_class_set_is_prepared_in_one_go_despite_a_bad_port(home, ports, attempt, tmp_path):
    ports.plugged_in.append(str(tmp_path / "gone"))
    with VirtualBox(home) as first, VirtualBox(home) as second:
        boxes = [first.plug(listed=True), second.plug(listed=True)]
        worked, said = attempt("settings", "class=3", "dice=4d6")
        second.reboot()
        assert [(setting(ports, port, "class"), setting(ports, port, "dice")) for port in boxes] == [
            ("3", "4d6")
        ] * 2
    assert not worked and said.count("now has class=3 dice=4d6") == 2 and "gone" in said


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("colour=red", "no setting 'colour'"),
        ("class=100", "from 1 to 99"),
        ("sound", "NAME=VALUE"),
        ("language=xx", "one of en, es"),
    ],
)
def test_one_bad_setting_changes_nothing(home, ports, attempt, change, complaint):
    with VirtualBox(home) as box:
        port = box.plug(listed=True)
        worked, said = attempt("settings", "dice=4d6", change)
        assert not worked and complaint in said
        assert setting(ports, port, "dice") == "3d6"


def test_a_box_from_before_a_language_was_added_says_so(home, ports, attempt, request):
    with VirtualBox(home) as box:
        port = box.plug(listed=True)
        assert attempt("settings", "language=es")[0]
        worked, said = attempt("settings", "language=" + request.getfixturevalue("made_up"))
        assert not worked and "does not have that language" in said and "dicebox install" in said
        assert setting(ports, port, "language") == "es"


def test_a_port_changes_one_box_alone_until_it_is_told_to_follow(home, db, ports, dicebox):
    roster.make_class(db, "4A", ["Ann"])
    with VirtualBox(home) as first, VirtualBox(home) as second:
        table, other = first.plug(listed=True), second.plug(listed=True)
        assert "no longer follows" in dicebox("settings", "ones=yes", "--port", table)
        assert "no longer follows" not in dicebox("settings", "sound=on", "--port", other)
        assert (
            dicebox("sync").count("rules were changed to yours (Dividing by 1: not allowed; Rounds: 12)") == 1
        )
        assert [setting(ports, port, "ones") for port in (table, other)] == ["yes", "no"]
        assert "ones=no" in dicebox("settings", "--mine")
        dicebox("settings", "--follow", "--port", table)
        dicebox("settings", "--mine", "rounds=8")
        assert dicebox("sync").count("(Rounds: 8)") == 2


def test_a_change_to_every_box_is_hers_and_a_box_that_then_has_her_rules_follows(home, db, ports, dicebox):
    roster.make_class(db, "4A", ["Ann"])
    with VirtualBox(home) as first, VirtualBox(home) as second:
        both = [first.plug(listed=True), second.plug(listed=True)]
        dicebox("sync")
        dicebox("settings", "dice=4d6", "--port", both[0])
        dicebox("settings", "timer=30", "--port", both[1])
        dicebox("settings", "dice=3d10")
        assert [setting(ports, port, "dice") for port in both] == ["3d10", "3d10"]
        assert "dice=3d10" in dicebox("settings", "--mine", "rounds=8")
        dicebox("sync")
        assert [setting(ports, port, "rounds") for port in both] == ["8", "12"]


@pytest.mark.parametrize(
    "arguments",
    [
        ("--mine", "dice=4d6", "sound=on"),
        ("--mine", "dice=4d6", "--port", "x"),
        ("--follow", "dice=4d6"),
        ("dice=4d6",),
    ],
)
def test_a_command_that_is_refused_or_finds_no_box_leaves_her_rules(db, dicebox, arguments):
    dicebox("settings", *arguments, fails=True)
    assert house_settings(db)["dice"] == "3d6"
