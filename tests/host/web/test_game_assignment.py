"""Assigning games to pupils and correcting them, in a real browser."""

import io
import re

import pytest
from playwright.sync_api import expect

from dicebox.classroom import backup, classes, edits, erase, roster, selection, sessions
from dicebox.virtual import cable
from tests.support.laptop import Laptop, sync
from tests.support.wired_box import WiredBox

OLD, NEW = ["Ana Ash", "Ben Birch", "Cy Cedar"], ["Dee Dale", "Eli Elm", "Fay Fir"]


def one_turn(box, number):
    box.start("division", [number])
    box.roll(2, 5, 6)
    box.play("56/2", "28")
    box.press("OK", "OK", "BACK", "RIGHT", "OK")


def players(db):
    return [game.players[0].name for game in sessions.select(db)]


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def test_a_new_year(page, db, box):
    roster.make_class(db, "4A", OLD)
    sync(db, box.box.plug())
    one_turn(box, 1)
    page.goto("/classes/1")
    click(page, "Update the list", "link")
    page.get_by_label("Paste the names").fill("\n".join(NEW))
    click(page, "Next")
    click(page, "Yes, it is a new year")
    expect(page.locator(".names li").first).to_have_text("1 Dee Dale")
    click(page, "Yes, save the class")
    click(page, "Boxes", "link")
    box.box.plug(listed=True)
    click(page, "Whose games are these?", "link")
    page.get_by_role("button", name=re.compile("Give them to 4A .until")).click()
    expect(page.get_by_text("No game is waiting")).to_be_visible()
    one_turn(box, 1)
    click(page, "Boxes", "link")
    click(page, "Sync now")
    expect(page.locator("#boxes")).to_contain_text("Dee Dale")
    assert sorted(players(db)) == ["Ana Ash", "Dee Dale"]


def test_a_colleagues_box(page, db, box, tmp_path):
    roster.make_class(db, "4B", NEW)
    with Laptop(tmp_path / "colleague").store() as theirs:
        roster.make_class(theirs, "4A", OLD)
        sync(theirs, box.box.plug())
        backup.write(theirs, tmp_path / "theirs.sqlite")
    one_turn(box, 2)
    box.box.plug(listed=True)
    page.goto("/boxes")
    click(page, "Drop 4A")
    expect(page.get_by_text("no longer offers that class")).to_be_visible()
    for address in ("/", "/report"):
        page.goto(address)
        expect(page.get_by_role("link", name="Whose games are these?")).to_be_visible()
    page.goto("/files")
    page.get_by_label("Backup file").set_input_files(tmp_path / "theirs.sqlite")
    click(page, "Look at this backup")
    expect(page.get_by_text("4A is now class 2")).to_be_visible()
    assert players(db) == ["Pupil 2"]
    page.get_by_label("4A", exact=True).select_option(label="The same class as 4B")
    expect(page.get_by_text("4B gains 3 pupils")).to_be_visible()
    page.get_by_label("4A", exact=True).select_option(label="As first worked out")
    expect(page.get_by_text("4A is now class 2")).to_be_visible()
    click(page, "Yes, restore it")
    expect(page.get_by_text("Added 1 class, 3 pupils.")).to_be_visible()
    assert players(db) == ["Ben Birch"]


def test_two_boxes_swapped_on_one_port(page, new_box, ports):
    first, second = new_box(), new_box()
    on_cable = [first]
    with cable.plugged(lambda *sent: on_cable[0].box.exchange(*sent), cable.DEFAULT_KIND) as port:
        ports.plugged_in.append(port)
        page.goto("/boxes")
        expect(page.get_by_text("✓ Synced")).to_be_visible()
        click(page, "Settings", "link")
        page.get_by_label("Who divides").select_option("strict")
        on_cable[0] = second
        click(page, "Save my rules")
        expect(page.get_by_text("Another box has been plugged in")).to_be_visible()
        expect(page.get_by_label("Who divides")).to_have_value("strict")
        assert second.ask("settings")["divides"] == "coached"
        second.settings(sound="on")  # after the page has shown it off
        click(page, "Save my rules")
        expect(page.get_by_text("Your rules are saved")).to_be_visible()
        ports.plugged_in.clear()
    assert [second.ask("settings")[name] for name in ("divides", "sound")] == ["strict", "off"]
    assert first.ask("settings")["divides"] == "coached"


def test_the_preview_takes_corrections(page, db):
    old = classes.pupils(db, roster.make_class(db, "4A", OLD))
    page.goto("/classes/list?name=4A")
    page.get_by_label("Paste the names").fill("Ana Ash\nBen Birch\nCyrus Yew\nOwls\nMr Tickle")
    click(page, "Next")
    for name, choice, shown in (
        ("Cyrus Yew", "The same child as 3. Cy Cedar", "3 Cyrus Yew"),
        ("Ben Birch", "A different child, with no games", "4 Ben Birch new"),
        ("Owls", "Take this row out", "4A: 3 pupils"),
        ("Mr Tickle", "Put this row back", "5 Mr Tickle new"),
    ):
        page.get_by_label(name).select_option(label=choice)
        expect(page.locator("main")).to_contain_text(shown)
    click(page, "Yes, save the class")
    expect(page.get_by_text("4A is saved")).to_be_visible()
    now = classes.pupils(db, classes.find(db, "4A"))
    assert ([each.name for each in now], now[1].id) == (
        ["Ana Ash", "Cyrus Yew", "Ben Birch", "Mr Tickle"],
        old[2].id,
    )


def test_many_games_are_mended_in_one_save_and_one_undo(page, db, played):
    roster.make_class(db, "4B", [f"Other {number}" for number in range(8)])
    before, total = players(db), selection.count(db)
    page.goto("/sessions?class=1")
    page.get_by_label("Move the ticked games to").select_option(label="4B")
    page.get_by_label("Played on").fill("2999-01-01")
    page.get_by_label(f"All {total}, on every page").check()
    click(page, "Save")
    expect(page.get_by_text("cannot have been played")).to_be_visible()
    page.get_by_label("Played on").fill("2025-09-03")
    page.get_by_role("button", name="Save").dblclick()
    expect(page.get_by_text(f"{total} games are changed.")).to_be_visible()
    assert (len(edits.history(db)), {name[:5] for name in players(db)}) == (1, {"Other"})
    click(page, "Undo")
    expect(page.get_by_text("Undone.")).to_be_visible()
    assert players(db) == before


def test_dates_that_are_typed_are_used_without_pressing_show(page, played, tmp_path):
    (tmp_path / "marks.csv").write_text("Name\nChild 05\n")
    page.goto("/files/gradebook")
    page.get_by_label("From").fill("2026-01-01")
    page.get_by_label("Your gradebook’s export").set_input_files(tmp_path / "marks.csv")
    page.get_by_label("Title of the column").fill("Final Score")
    click(page, "Fill it in")
    expect(page.get_by_label("Title of the column")).to_have_value("Final Score")
    page.get_by_label("Title of the column").fill("Spring")
    click(page, "Fill it in")
    expect(page.get_by_text("on these days they have no marked divisions: Child 05")).to_be_visible()


def test_an_old_tab_cannot_erase_the_class_that_now_has_its_number(teacher, db):
    old = roster.make_class(db, "4A", OLD)
    erase.erase_class(db, old)
    roster.make_class(db, "5B", NEW)
    assert "nothing was changed" in teacher.send("/classes/1/erase", id=old.id, confirmed="yes").words
    assert "5B, with 3 names" in teacher.send("/classes/1/erase", confirmed="yes").words
    assert classes.named(db, "5B")


@pytest.mark.parametrize("what", ["newcomer", "list", "restore"])
def test_a_form_that_is_sent_twice_acts_once_and_shows_no_error(teacher, db, what):
    roster.make_class(db, "4A", OLD)
    address, fields = "/classes/1/add-pupil", {"name": "Dee Dale"}
    if what == "list":
        teacher.send("/classes/list", name="4A", names="\n".join([*OLD, "Dee Dale"]))
    elif what == "restore":
        teacher.send("/files/restore", file=(io.BytesIO(teacher.get("/files/backup").data), "backup"))
    if what != "newcomer":
        address, fields = teacher.at, {}
    assert teacher.send(address, **fields).words == teacher.send(address, **fields).words
    assert len(classes.pupils(db, classes.find(db, 1))) == 3 + (what != "restore")


def test_a_refused_form_keeps_what_was_typed(teacher, db):
    for name in ("4A", "4B"):
        roster.make_class(db, name, OLD)
    teacher.visit("/classes/1")
    assert 'value="4b"' in teacher.send("/classes/1/rename", name="4b").text
    assert 'value="4b"' not in teacher.visit("/classes/1").text


def test_only_the_games_that_were_shown_and_ticked_are_given(teacher, db):
    made, box = roster.make_class(db, "4A", OLD), WiredBox()
    games = [box.one_turn([number], 9) for number in (1, 2, 7)]
    box.plug_into(db)
    assert "3 games played as class 9" in teacher.visit("/sessions/waiting").words
    seen = teacher.send("/sessions/waiting", session=games[1:], class_=made.id).words
    assert "2 games went to 4A" in seen and "1 game played as pupil 7 of 4A" in seen
    teacher.send("/sessions/waiting", session=games[2], number=7, pupil=classes.pupils(db, made)[0].id)
    assert players(db) == ["Pupil 1", "Ben Birch", "Ana Ash"]


def test_a_namesake_a_leaver_and_a_finish_can_each_be_put_right(page, db):
    made = roster.make_class(db, "4A", OLD)
    page.goto("/classes/1")
    page.get_by_text("A pupil has left").click()
    page.get_by_label("Leaver").select_option(label="2. Ben Birch")
    click(page, "Take off the list")
    for name, answer, told in (
        ("ben birch", "Yes, put them back", "Ben Birch is number 2"),
        ("Ana Ash", "No, add a new child", "Ana Ash is number 4"),
    ):
        page.get_by_label("A newcomer’s name").fill(name)
        click(page, "Add the newcomer")
        click(page, answer)
        expect(page.get_by_text(told)).to_be_visible()
    page.get_by_text("A new school year").click()
    click(page, "Finish the class")
    click(page, "Reopen the class")
    expect(page.get_by_text("4A is no longer finished")).to_be_visible()
    assert [each.name for each in classes.pupils(db, made)] == [*OLD, "Ana Ash"]


def test_a_label_is_edited_and_printed_on_the_wall_sheet(teacher, db):
    roster.make_class(db, "4A", OLD)
    teacher.visit("/classes/1")
    assert 'value="Совы"' in teacher.send("/classes/1/label", label="Совы").text
    teacher.send("/classes/1/label", label="Owls")
    assert "we are “Owls”" in teacher.visit("/print/wall/1").words


def test_one_childs_ticked_games_go_to_another_in_one_save(teacher, db):
    ana, ben, cy = classes.pupils(db, roster.make_class(db, "4A", OLD))
    box = WiredBox()
    games = [box.one_turn(numbers) for numbers in ([1], [1, 2], [2], [1])]
    box.plug_into(db)
    teacher.visit("/sessions")
    assert "two seats" in teacher.send("/sessions", session=games, from_pupil=ana.id, to_pupil=ben.id).words
    assert "choose both" in teacher.send("/sessions", session=games, from_pupil=ana.id).words
    assert (
        "2 games are" in teacher.send("/sessions", session=games[:3], from_pupil=ana.id, to_pupil=cy.id).words
    )
    assert (players(db), len(edits.history(db))) == (["Cy Cedar", "Cy Cedar", "Ben Birch", "Ana Ash"], 1)


def test_a_player_who_is_left_at_no_change_stays_who_she_is(teacher, db):
    box, _, other_class = WiredBox(), roster.make_class(db, "4A", OLD), roster.make_class(db, "4B", NEW)
    box.plug_into(db)
    game = box.one_turn([1, 2], label="4A")
    box.plug_into(db)
    teacher.visit(f"/sessions/{game}")
    said = teacher.send(f"/sessions/{game}", class_=other_class.id, seat_1="by-number").words
    assert "from Ben Birch to Eli Elm" in said and "still counts for Ana Ash" in said
    assert [player.name for player in sessions.get(db, game).players] == ["Ana Ash", "Eli Elm"]


def test_starting_afresh_under_another_name_finishes_the_class_that_the_page_names(page, db):
    roster.make_class(db, "4A", OLD)
    page.goto("/classes/1")
    page.get_by_text("A new school year").click()
    click(page, "Start afresh", "link")
    page.get_by_label("Class name").fill("Owls")
    page.get_by_label("Paste the names").fill("\n".join(NEW))
    click(page, "Next")
    click(page, "No, go back", "link")
    expect(page.get_by_text("The old 4A will be finished")).to_be_visible()
    click(page, "Next")
    click(page, "Yes, save the class")
    expect(page.get_by_text("Owls is saved")).to_be_visible()
    assert [(each.name, each.number) for each in classes.current(db)] == [("Owls", 1)]
