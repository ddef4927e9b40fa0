"""Choosing the class and the players on a box that has been sent its class lists."""

import pytest

from dicebox.classroom import classes as school_classes
from dicebox.classroom import roster, years
from dicebox.store import boxes
from shared_rules import class_lists
from tests.support.laptop import Laptop, notes, sync
from tests.support.played_box import on_flash

OWLS, FOXES = ("aaaaaa000001", "1", "Owls", [1, 2, 12]), ("bbbbbb000001", "2", "Foxes", [2, 3, 12])


def start_record(box):
    return [event for event in box.events() if event.startswith("S")][-1].split()


def seat(box, *presses):
    box.press("OK", "OK", "OK", *presses)
    return box.box.where.picked


def test_with_one_class_nothing_is_asked_and_a_seat_starts_blank(box):
    box.hold(OWLS)
    assert seat(box, "OK", "OK", "ROLL") == "?"
    assert "Owls\nPlayer 1" in box.screen
    offered = [box.press("RIGHT") or box.box.where.picked for _ in range(5)]
    assert offered == ["1", "2", "12", "g", "1"]
    box.press("OK", "LEFT", "OK", "ROLL")
    assert (start_record(box)[3], start_record(box)[-1]) == ("1,g", "list=" + OWLS[0])


@pytest.mark.parametrize("held", [[], [OWLS]])
def test_typing_a_number_that_is_taken_says_so_and_picks_nobody(box, held):
    box.hold(*held)
    seat(box, "1", "2", "OK", "1", "2")
    assert "12 is taken" in box.screen
    box.press("OK")
    assert "Player 2" in box.screen
    box.press("2")
    assert "Pupil 2" in box.screen


def test_a_number_on_no_list_cannot_be_typed(box):
    box.hold(OWLS)
    seat(box, "3")
    assert "no pupil 3" in box.screen
    box.press("OK")
    assert box.box.where.picked == "?"


def test_with_two_it_asks_and_offers_the_last_first(box):
    box.hold(OWLS, FOXES)
    box.start("division", [3], token=FOXES[0])
    box.press("ROLL", "BACK", "RIGHT", "OK")
    assert start_record(box)[-2:] == ["class=2", "list=" + FOXES[0]]
    box.box.reboot()
    box.press("OK", "OK")
    assert "Which class?\n[Foxes]\nOwls\nAnother class" in box.screen
    box.press("OK")
    assert "Same players as last time?\n3" in box.screen
    box.press("RIGHT", "OK", "ROLL")
    assert start_record(box)[3] == "3"


def test_the_last_players_are_not_offered_to_another_class_or_once_one_has_left(box):
    box.hold(OWLS, FOXES)
    box.start("division", [2, 12])
    box.box.reboot()
    box.press("OK", "OK", "RIGHT", "OK")
    assert box.at == "how-many"
    box.box.reboot()
    box.hold((*OWLS[:3], [1, 2]))
    box.press("OK", "OK")
    assert box.at == "how-many"


def test_a_box_with_one_list_plays_under_it_whatever_its_class_setting(box):
    box.hold(OWLS)
    box.settings(**{"class": 5})
    box.start("division", [12])
    box.press("ROLL")
    assert start_record(box)[-1] == "list=" + OWLS[0]


def test_a_game_of_a_class_that_has_left_the_box_is_not_offered(box):
    box.hold(OWLS)
    box.start("division", [2])
    box.press("ROLL")
    box.hold(FOXES)
    box.box.reboot()
    assert (box.at, box.events()[-1]) == ("home", "E")


def test_a_game_is_still_offered_by_a_box_whose_classes_were_not_stored(new_box):
    """As on the teacher's virtual box, whose labels stay out of the browser's storage."""
    box = new_box(interpreter=None)
    box.hold(OWLS)
    box.start("division", [2])
    box.press("ROLL")
    (box.box.state / "flash/data/classes").unlink()
    box.box.reboot()
    assert box.at == "carry-on"


def test_carrying_on_shows_the_class_and_takes_only_ok(box):
    box.hold(OWLS)
    box.start("division", [1])
    box.press("ROLL")
    box.box.reboot()
    box.press("ROLL", "LEFT")
    box.box.shake()
    assert "Carry on?\nOwls\nPupil 1" in box.screen


@pytest.mark.parametrize("held", [[], [OWLS, FOXES]])
def test_playing_again_takes_todays_settings(box, held):
    box.hold(*held)
    box.settings(target=50)
    box.start("division", [2], "hard")
    box.group().play_to_the_end()
    box.settings(target=60)
    box.press("OK", "ROLL")
    assert {"2,box", "level=hard", "target=60"} <= set(start_record(box))
    box.group().play_to_the_end()
    box.hold(FOXES)  # number 2 is now another child
    box.press("OK")
    assert box.at == "how-many"


def test_pieces_take_effect_whole_or_not_at_all(box):
    box.hold(OWLS)
    before = box.ask("classes")
    box.ask("classes-piece", 0, "YWJj")
    assert box.reply_to("classes-piece", 9, "YWJj").words == ["reason=bad-position"]
    assert box.reply_to("classes-save", 1).words == ["reason=incomplete"]
    assert box.ask("classes") == before


def flip(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def second_line(data):
    """Where the second class's line begins. The checksum's line comes before both."""
    return data.rindex(b"\n", 0, -1) + 1


# What happens to the file of Owls and Foxes, and the menu afterwards. Owls played last.
DAMAGE = {
    "checksum": (lambda data: flip(data, 3), "[Owls]\nFoxes\nAnother class"),
    "first line": (lambda data: flip(data, second_line(data) - 12), "[Another class]\nFoxes"),
    "last line": (lambda data: flip(data, second_line(data) + 3), "[Owls]\nAnother class"),
    "line end that joins them": (lambda data: flip(data, second_line(data) - 1), "[Another class]"),
    "last line end": (lambda data: flip(data, len(data) - 1), "[Owls]\nAnother class"),
    "cut inside a line": (lambda data: data[:-9], "[Owls]\nAnother class"),
    "cut between the lines": (lambda data: data[: second_line(data)], "[Owls]\nAnother class"),
    "cut to nothing": (lambda data: b"", "[Another class]"),
}


def damage_classes(box, change):
    box.plant({"data/classes": change(on_flash(box.box.state, box.micropython)["data/classes"])})


@pytest.mark.parametrize(("change", "menu"), DAMAGE.values(), ids=DAMAGE)
def test_a_box_that_has_lost_a_class_asks_until_it_is_given_a_whole_file(box, change, menu):
    box.hold(OWLS, FOXES)
    box.start("division", [1])
    damage_classes(box, change)
    box.press("OK", "OK")
    assert f"Which class?\n{menu}\n[<>]" in box.screen
    box.press("BACK", "BACK")
    box.hold(FOXES)
    box.press("OK", "OK")
    assert box.at == "how-many"


def test_a_box_whose_only_class_is_damaged_asks_and_does_not_go_by_its_number(box):
    box.plant({"data/classes": flip(class_lists.ClassList(*OWLS[:3], bytes(OWLS[3])).line(), 20)})
    box.press("OK", "OK")
    assert "Which class?\n[Another class]\n[<>]" in box.screen
    box.press("OK", "OK")
    assert (box.at, box.box.where.picked) == ("pupil", "?")


@pytest.mark.parametrize("change", [change for change, _ in DAMAGE.values()], ids=DAMAGE)
def test_games_of_a_lost_class_wait_and_a_sync_repairs_the_file(box, db, change):
    for name in ("Foxes", "Owls"):
        roster.make_class(db, name, ["Ana", "Ben"])
    sync(db, box.box.plug())
    whole = box.ask("classes")
    damage_classes(box, change)
    box.start("division", [1], token=class_lists.UNLISTED)
    box.roll(2, 5, 6)
    box.play("56/2", "28")
    sync(db, box.box.plug())
    assert list(db.tuples("SELECT class FROM owners")) == [(None,)]
    assert (box.ask("classes"), box.ask("hello")["damaged"]) == (whole, "0")


def test_a_colleagues_class_that_is_cut_off_at_a_line_end_is_put_back(box, db, tmp_path):
    with Laptop(tmp_path / "colleague").store() as theirs:
        roster.make_class(theirs, "Owls", ["Vex"])
        sync(theirs, box.box.plug())
    roster.make_class(db, "Foxes", ["Ana"])
    sync(db, box.box.plug())
    whole = box.ask("classes")
    damage_classes(box, lambda data: data[: second_line(data)])
    sync(db, box.box.plug())
    assert box.ask("classes") == whole


def labels(db):
    return [held.label for held in boxes.known(db)[0].classes]


def test_a_sync_keeps_a_colleagues_classes_drops_finished_ones_and_sends_no_name(box, db, tmp_path):
    port = box.box.plug()
    made = [roster.make_class(db, name, ["Quillon"]) for name in ("4A", "Les Élèves & Co", "四年级")]
    with Laptop(tmp_path / "colleague").store() as theirs:
        roster.make_class(theirs, "4A", ["Vex"])
        sync(theirs, port)
    sync(db, port)
    assert labels(db) == ["4A", school_classes.find(db, "4A").label, "Les Élèves Co", "SiNianJi"]
    years.finish(db, made[0])
    sync(db, port)
    assert labels(db) == ["4A", "Les Élèves Co", "SiNianJi"]
    assert b"Quillon" not in (box.box.state / "flash.img").read_bytes()


def test_a_label_is_shown_with_its_accents(box, db):
    for name in ("3º Añil", "Émile"):
        roster.make_class(db, name, ["Ana"])
    sync(db, box.box.plug())
    box.press("OK", "OK")
    assert "3º Añil" in box.screen and "Émile" in box.screen


def test_classes_that_do_not_fit_are_named(box, db):
    for number in range(20):
        roster.make_class(db, f"Set {number}", [f"Child {index}" for index in range(99)])
    assert "no room for Set 17, Set 18, Set 19" in notes(sync(db, box.box.plug()))
    assert len(class_lists.encode(boxes.known(db)[0].classes)) <= class_lists.MAX_BYTES
    box.start("division", [99])
    assert box.at == "turn"
