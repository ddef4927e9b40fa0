"""Decides which wiring and which MicroPython a board gets, and asks before a doubtful change."""

from dataclasses import dataclass
from pathlib import Path

from dicebox import boards
from dicebox.boards import BoardModel
from dicebox.common.errors import Action, Problem
from dicebox.install import known_boards, official
from dicebox.install.bootsel import Drive
from dicebox.install.bundle import is_newer
from dicebox.install.deploy import Contents, InstallCallbacks
from dicebox.install.uf2 import Image


@dataclass(frozen=True)
class Chooser:
    named: BoardModel | None  # what the user said that the board is
    given: Image | None
    home: Path
    callbacks: InstallCallbacks

    def model_for(
        self, port: str, machine: str, contents: Contents, agreed_model: BoardModel | None = None
    ) -> BoardModel:
        """The description for a board that runs MicroPython. `agreed_model` is used if the board is new."""
        stored = contents.board
        default = boards.load(boards.DEFAULT)
        if contents.is_board_unreadable and not self.named:
            raise Problem(
                f"The box on {port} has forgotten which board it is", "{action}", Action.CHOOSE_BOARD
            )
        board = self.named or stored or (default if contents.running else agreed_model)
        if not board:
            return self._confirmed(f"on {port}", known_boards.likeliest(machine))
        if stored and board.name == stored.name:  # an update, or a maker's file that has been edited
            return board
        # Boxes from before 1.4 store no description.
        current = stored or (default if contents.running and not contents.is_board_unreadable else None)
        suits = known_boards.suits(board, machine)
        if current and current.parts != board.parts:
            doubt = f"The box on {port} is wired as the {current.title}"
            cure = "to update it as it is, install again without choosing a board"
        elif not suits:
            doubt = f"The board on {port} has the MicroPython of the {_title(machine)}"
            cure = "{action}"
        else:
            return board
        if self.named and not suits:
            cure += (
                f". If it really is the {board.title}, it needs another MicroPython, which erases its games: "
                f"sync it, hold down {known_boards.bootloader_button(board)} while you plug it in, "
                "and install again"
            )
        self._ask(doubt, f"Give it the wiring of the {board.title} anyway?", cure)
        return board

    def board_at(self, drive: Drive) -> BoardModel:
        """What a board in its bootloader is. Only its chip can be seen there, and none of its files."""
        default = known_boards.default_for(drive.chip)
        if not self.named:
            likeliest = known_boards.likeliest(self.given.machine) if self.given else default
            is_on_this_chip = likeliest.micropython.chip == drive.chip
            return self._confirmed(f"at {drive.path}", likeliest if is_on_this_chip else default)
        board = default if self.named.name == boards.DEFAULT else self.named
        if board.micropython.chip != drive.chip:
            cause = f"The board at {drive.path} has an {drive.chip.upper()}, so it is not the {board.title}"
            raise Problem(cause, "{action}", Action.CHOOSE_BOARD)
        return board

    def check_not_newer(self, port: str, contents: Contents, version: str) -> None:
        if is_newer(contents.version, version):
            doubt = f"The box on {port} runs version {contents.version}, which is newer than this program"
            if not self.callbacks.confirm(f"{doubt}. Put the older version {version} on it anyway?"):
                raise Problem(f"{doubt}, so it was left as it was", "update dicebox on this computer")

    def micropython(self, drive: Drive, board: BoardModel, oldest: tuple[int, int]) -> bytes:
        """The .uf2 file to copy. Where it can, it has the check that saves the games of another board."""
        from dicebox.install import board_image  # a browser has no littlefs, and sees no drives

        if self.given:
            self._check_given(self.given, drive, board, oldest)
        image = self.given or official.download(board, self.home)
        try:
            return board_image.join(board, image, None)
        except Problem:  # such as a Pico W's, which leaves no room for the check
            return image.content

    def _confirmed(self, place: str, board: BoardModel) -> BoardModel:
        if not self.callbacks.confirm(f"Is the board {place} the {board.title}, or wired like it?"):
            cause = f"The board {place} was left as it was, as its kind is not known"
            raise Problem(cause, "{action}", Action.CHOOSE_BOARD)
        return board

    def _check_given(self, image: Image, drive: Drive, board: BoardModel, oldest: tuple[int, int]) -> None:
        build = known_boards.build_of(image.machine) if image.chip == drive.chip else None
        build = build or board.micropython.image
        cure = f"choose {official.file_name(build) if build else 'its own'} from micropython.org/download"
        if image.chip != drive.chip:  # the board would take it without a word, and do nothing
            raise Problem(
                f"That MicroPython is for an {image.chip.upper()}, "
                f"but the board at {drive.path} has an {drive.chip.upper()}",
                cure,
            )
        if image.version and image.version < oldest:
            raise Problem("That MicroPython, version {}.{}, is too old".format(*image.version), cure)
        # The default wiring is used on several boards, each with its files in another place.
        start = None if known_boards.has_default_wiring(board) else board.micropython.files_start
        moves_files = start and image.files and image.files[0] != start
        if moves_files or not known_boards.suits(board, image.machine):
            self._ask(
                f"That MicroPython is for the {_title(image.machine)}, not the {board.title}",
                f"It erases the games of a box that has another kind. Copy it to {drive.path} anyway?",
                "choose the board's own file, or {action}",
            )

    def _ask(self, doubt: str, question: str, cure: str) -> None:
        if not self.callbacks.confirm(f"{doubt}. {question}"):
            raise Problem(f"{doubt}, so the board was left as it was", cure, Action.CHOOSE_BOARD)


def _title(machine: str) -> str:
    """A MacroPad's MicroPython calls itself a Feather, which would mean nothing to its owner."""
    name = machine.partition(" with ")[0] or "unknown board"
    build = known_boards.build_of(machine)
    users = [board.title for board in boards.built_in() if build and board.micropython.image == build]
    return f"{users[0]} (or {name})" if users and users[0].replace(" ", "") != name.replace(" ", "") else name
