"""Carries out the commands that the laptop sends over serial. docs/developers/formats.md lists them."""

from binascii import a2b_base64, crc32

import shared_rules
from box import class_files, flash
from shared_rules import class_lists, games, lines, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from box.board import Board
    from box.clock import Clock
    from box.journal import Journal
    from box.settings import Settings
    from box.ui.ui import View

    Result = dict[str, object] | bytes  # sent as name=value pairs, or as base64 data


class GoHome(Exception):
    """Raised through whatever flow is waiting, to end the game and return to the home screen.

    Its argument is "", or the name of a game to open in place of that screen, for one player.
    """


class Commands:
    def __init__(
        self,
        journal: "Journal",
        settings: "Settings",
        clock: "Clock",
        board: "Board",
        view: "View",
        on_stored: "Callable[[], None]",
    ) -> None:
        """`on_stored` is called when a laptop confirms that it has stored the log."""
        self._journal = journal
        self._settings = settings
        self._clock = clock
        self._board = board
        self._view = view
        self._on_stored = on_stored
        self._pieces = b""  # those of a file that have arrived so far
        self._leaving: GoHome | None = None

    def run(self, command: str, words: list[str]) -> "Result":
        """Raises Refusal, ValueError for bad arguments, or OSError if the flash fails."""
        if command not in _HANDLERS:
            raise wire.Refusal("unknown-command")
        return _HANDLERS[command](self, words)

    def after_reply(self) -> None:
        if leaving := self._leaving:
            self._leaving = None
            raise leaving

    def _hello(self, words: list[str]) -> "Result":
        journal = self._journal
        ids = journal.ids()
        box_id, own_games_start = ids[-1]
        class_data, is_damaged = class_files.read()
        hello: dict[str, object] = {
            "id": box_id,
            "firmware": shared_rules.VERSION,
            "board": self._board.name,
            "log": journal.format,
            "first": max(own_games_start, journal.first()),
            "end": journal.end,
            "stored": journal.stored(),
            "boot": journal.end_at_boot,
            "up": self._clock.uptime(),
            "classes": len(class_data),
            "damaged": int(is_damaged),
            "chip": self._board.clock_time() or "-",
            "copy": int(journal.is_on_another_chip()),
        }
        if len(ids) > 1:
            hello["ids"] = ",".join(["%s@%d" % id_and_start for id_and_start in ids])
            hello["oldest"] = journal.first()
        return hello

    def _status(self, words: list[str]) -> "Result":
        room = self._journal.room()
        status: dict[str, object] = {
            "room": room,
            "full": 0 if room else 1,
            "crash": 1 if flash.read(flash.CRASH) else 0,
        }
        status.update(self._board.parts())
        return status

    def _read(self, words: list[str]) -> "Result":
        position, count = map(lines.number, words)
        return self._journal.read(position, min(count, wire.MAX_READ))

    def _stored(self, words: list[str]) -> "Result":
        box_id, position = words
        if box_id not in dict(self._journal.ids()):
            raise wire.Refusal("other-box")
        self._journal.mark_stored(lines.number(position))
        self._on_stored()
        return {}

    def _time(self, words: list[str]) -> "Result":
        (unix,) = words
        self._clock.set(lines.number(unix, 10))
        return {}

    def _change_settings(self, words: list[str]) -> "Result":
        if words:
            self._settings.change(lines.from_pairs(words))
        return dict(self._settings.values.items())

    def _piece(self, words: list[str]) -> "Result":
        offset_word, piece = words
        offset = lines.number(offset_word)
        joined = self._pieces[:offset] + a2b_base64(piece)
        if offset > len(self._pieces) or len(joined) > wire.MAX_READ:
            raise wire.Refusal("bad-position")
        self._pieces = joined
        return {}

    def _whole_file(self, checksum: str, saved: bytes) -> bytes:
        """The pieces, or the file that is `saved` already if the request is a repeat."""
        for data in (self._pieces, saved):
            if crc32(data) == lines.number(checksum):
                self._pieces = b""
                return data
        raise wire.Refusal("incomplete")

    def _classes(self, words: list[str]) -> "Result":
        return class_files.read()[0][: wire.MAX_READ]

    def _classes_save(self, words: list[str]) -> "Result":
        (checksum,) = words
        class_files.write(self._whole_file(checksum, class_files.read()[0]))
        return {}

    def _steps(self, words: list[str]) -> "Result":
        (token,) = words
        return flash.read(_steps_file(token))[: wire.MAX_READ]

    def _steps_save(self, words: list[str]) -> "Result":
        checksum, token, seen_to = words
        if lines.number(seen_to) != self._journal.end:
            raise wire.Refusal("new-records")  # the steps lack answers that the laptop has yet to fetch
        name = _steps_file(token)
        flash.write(name, self._whole_file(checksum, flash.read(name)))
        return {}

    def _leave(self, words: list[str]) -> "Result":
        """With a token, that class is next. If it played last it plays on, unless a game is named too."""
        last_token = class_files.last_players()[0]
        token, game = words if len(words) > 1 else (words[0] if words else last_token, "")
        if game and not (games.listing(game).flow and games.listing(game).players[0] == 1):
            raise ValueError(game)
        if len(words) != 1 or class_lists.class_of(token) != class_lists.class_of(last_token):
            class_files.save_last_players(token, [])
            self._leaving = GoHome(game)
        return {}

    def _crash(self, words: list[str]) -> "Result":
        if words == ["clear"]:
            flash.write(flash.CRASH, b"")
        return flash.read(flash.CRASH)

    def _screen(self, words: list[str]) -> "Result":
        return self._view.screen.as_text().encode()

    def _where(self, words: list[str]) -> "Result":
        return self._view.where()


def _steps_file(token: str) -> str:
    if not class_lists.is_token(token):
        raise ValueError(token)
    return flash.STEPS + class_lists.class_of(token)


_HANDLERS: "dict[str, Callable[[Commands, list[str]], Result]]" = {
    "hello": Commands._hello,
    "status": Commands._status,
    "read": Commands._read,
    "stored": Commands._stored,
    "time": Commands._time,
    "settings": Commands._change_settings,
    "classes": Commands._classes,
    "classes-piece": Commands._piece,
    "classes-save": Commands._classes_save,
    "steps": Commands._steps,
    "steps-piece": Commands._piece,
    "steps-save": Commands._steps_save,
    "leave": Commands._leave,
    "crash": Commands._crash,
    "screen": Commands._screen,
    "where": Commands._where,
}
