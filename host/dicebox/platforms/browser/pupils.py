"""The entry point of dicebox-pupils.html: a virtual box, its class cards and its hand-ins.

js/pupils.js calls this module's public functions by name, one at a time.
"""

import time
from functools import partial
from typing import Any

from pyodide.ffi import JsException

from dicebox.common.errors import Problem
from dicebox.platforms.browser import shell
from dicebox.platforms.browser.box_task import BoxTask
from dicebox.platforms.browser.stored_flash import STATE, Files, StoredFlash
from dicebox.sync.pupil_files import MAX_BYTES, TooNew, WrongKind, read_card
from dicebox.sync.pupils_box import Opened, PupilsBox
from dicebox.virtual.box import VirtualBox
from dicebox.virtual.live import LiveBox

_TELL_TIME_S = 60


class _Page:
    def __init__(self, files: Files, cards: str, is_reload: bool) -> None:
        self.flash = StoredFlash(files, self.store)
        self._virtual = VirtualBox(STATE, STATE, launch=BoxTask, parts={"sensor": "none"})
        self.live = LiveBox(self._virtual, gettext=partial(shell.call, "translate"))
        self.box = PupilsBox(self.live.exchange, cards)
        self._told_time_s, self._mark, self._language = 0.0, "", ""
        self.tell_time()
        if not (is_reload and self._virtual.where.id == "carry-on"):
            self.box.ask_number()  # another child may have opened the page
        # This finds out a browser that keeps nothing, before the first game.
        self.flash.save(always=True)

    def answer(self, request: str, fields: dict[str, str]) -> dict[str, Any]:
        answer = self.live.answer(request, fields)
        self.tell_time()
        if answer.get("mark") != self._mark:  # after any input, and before a new screen is shown
            self._mark = answer.get("mark", "")
            self.flash.save(always=self._language != self._virtual.reply["language"])
        return {**answer, "is_joining": bool(self.box.game) and self._virtual.where.id == "pupil"}

    def tell_time(self) -> None:
        """A box that restarts after the computer has slept is told too, as that is over a minute."""
        if abs(time.time() - self._told_time_s) > _TELL_TIME_S:
            self._told_time_s = time.time()
            self.box.tell_time()

    def open_card(self, data: bytes) -> Opened:
        language = self._virtual.reply["language"]
        opened = self.box.open_card("The card", data)
        if self._virtual.reply["language"] != language and not self.box.game:
            self.live.reboot()  # or the screen would keep the old language. Any game can be carried on
            self.box.tell_time()
        self.flash.save(always=True)  # a newer card may differ only in its serial number
        return opened

    def store(self, files: Files) -> None:
        self._language = self._virtual.reply["language"]
        shell.call("keep", files, self.box.cards, self._language)
        cards = self.box.cards.split()
        label = read_card("The card", cards[0].encode()).listed.label if cards else ""
        shell.call("showState", label, self.box.has_new_games())


_page: _Page


def start(files: Files, cards: str, is_reload: bool) -> None:
    global _page
    _page = _Page(files, cards, is_reload)


def answer(request: str, fields: dict[str, str]) -> dict[str, Any]:
    return _page.answer(request, fields)


def open_card(file: shell.Blob) -> dict[str, Any]:
    try:
        with shell.open_blob(file) as stream:
            opened = _page.open_card(stream.read(MAX_BYTES + 1))
    except (WrongKind, JsException):  # a folder cannot be read
        return {"problem": "wrongKind"}
    except TooNew:
        return {"problem": "tooNew"}
    except Problem:
        return {"problem": "damaged"}
    return vars(opened) | {"has_game": bool(_page.box.game)}


def hand_in() -> dict[str, str]:
    """Starts the file's download. Returns nothing if nothing has been played."""
    if not _page.box.has_games():
        return {}
    handed_in = _page.box.hand_in()
    shell.download(handed_in.file_name, [handed_in.file])
    _page.flash.save()
    return {"name": handed_in.file_name, "code": handed_in.code, "form": handed_in.form_address}
