"""`dicebox install`: sets up a new board, or updates a box, over its cable, and checks that it starts."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from dicebox.boards import BoardModel, built_in
from dicebox.common.errors import Action, Problem, Problems
from dicebox.common.long_tasks import InstallStep, report
from dicebox.install import bootsel, known_boards, official, uf2, wrong_image
from dicebox.install.board_choice import Chooser
from dicebox.install.board_ports import BoardPorts, why_no_board
from dicebox.install.bundle import FOLDER, Bundle
from dicebox.install.deploy import InstallCallbacks, back_up, deploy, files_for, survey
from dicebox.install.repl import NoMicroPython, Repl, at_prompt, stopped
from dicebox.store.connection import Store
from dicebox.sync.link import NoReply, connect
from dicebox.sync.sync import Persist, sync_connected


@dataclass(frozen=True)
class Installer:
    ports: BoardPorts
    home: Path
    open_store: Callable[[], AbstractContextManager[Store]]
    persist: Persist
    bundle: Bundle
    callbacks: InstallCallbacks = field(default_factory=InstallCallbacks)

    def install(
        self, port: str | None = None, image: uf2.Image | None = None, board: BoardModel | None = None
    ) -> None:
        """Installs on the named port or BOOTSEL drive, or else on every board that is plugged in.

        Without `board`, a box keeps its board model, and the user is asked which model a new board is.
        One board's failure does not stop the others: all are raised together at the end.
        """
        failures = []
        chooser = Chooser(board, image, self.home, self.callbacks)
        if board:
            known_boards.remember_usb_id(self.home, board)
        for found in self._find(port, board):
            try:
                agreed_model = None
                if isinstance(found, bootsel.Drive):
                    agreed_model = chooser.board_at(found)
                    micropython = chooser.micropython(found, agreed_model, self.bundle.oldest_micropython)
                    found = self._give_micropython(found, micropython)
                elif image:
                    report(
                        InstallStep(
                            f"{found} is not in BOOTSEL mode, so it keeps the MicroPython that it has."
                        )
                    )
                self._install_on(found, chooser, agreed_model)
            except Problem as problem:
                failures.append(problem)
        if failures:
            raise Problems(failures)

    def _find(self, port: str | None, board: BoardModel | None) -> list[bootsel.Drive | str]:
        if port in self.ports.virtual():
            raise Problem(
                f"{port} is a virtual box, which always runs this version", "name a real board's port"
            )
        if port:
            return [(Path(port).is_dir() and bootsel.drive_at(Path(port))) or port]
        boards: list[bootsel.Drive | str] = [*self.ports.drives(), *self.ports.boards()]
        if not boards:
            raise why_no_board(self.ports, board)
        return boards

    def _give_micropython(self, drive: bootsel.Drive, image: bytes) -> str:
        known = set(self.ports.boards())
        report(InstallStep(f"Copying MicroPython to the board at {drive.path}"))
        trouble = bootsel.copy(image, drive)
        report(InstallStep("Waiting for the board to restart."))
        deadline = time.monotonic() + self.ports.timeouts.restart
        while time.monotonic() < deadline:
            new = sorted(set(self.ports.boards()) - known)
            time.sleep(0.5)  # after looking, so that the system has time to set a new port's permissions
            if new:
                return new[0]
        raise trouble or Problem(
            f"The board at {drive.path} did not come back after taking MicroPython",
            "plug it in afresh, with no button held down, and install again",
        )

    def _install_on(self, port: str, chooser: Chooser, agreed_model: BoardModel | None) -> None:
        machine, board = "", chooser.named
        try:
            with stopped(self.ports, port) as repl:
                wrong_image.check(repl)
                machine = repl.machine()
                contents = survey(repl)
                chooser.check_not_newer(port, contents, self.bundle.version)
                board = chooser.model_for(port, machine, contents, agreed_model)
                known_boards.remember_usb_id(self.home, board)
                self._check_micropython(repl, contents.files)
                report(InstallStep(f"Installing dice box {self.bundle.version} on {port}"))
                report(InstallStep(f"It is wired as the {board.title}."))
                deploy(repl, contents, files_for(board, self.bundle), self.home, self.callbacks)
                report(InstallStep("Starting the box."))
        except NoMicroPython as need:
            self._sync_if_a_box(port)
            raise self._bootsel_instructions(need.advice[0].cause, machine, board) from need
        self._await_answer(port)
        report(InstallStep(f"The box on {port} is ready."))

    def _check_micropython(self, repl: Repl, files: list[str]) -> None:
        """If this MicroPython cannot run the program, backs the files up and raises NoMicroPython."""
        version = repl.micropython_version()
        theirs = repl.mpy_version()
        ours = self.bundle.mpy_version
        if version < self.bundle.oldest_micropython:
            fault = "is too old"
        elif theirs != ours:
            fault = f"cannot run this program (its .mpy version is {theirs}, not {ours})"
        else:
            return
        # No file can be read in BOOTSEL mode, and the wrong image would erase them all.
        if at_risk := [path for path in files if not FOLDER.match(path)]:
            back_up(repl, at_risk, self.home, self.callbacks)
        raise NoMicroPython(f"MicroPython {version[0]}.{version[1]} on {repl.port} {fault}")

    def _sync_if_a_box(self, port: str) -> None:
        """Saves the games first. If that fails, its error is shown in place of the BOOTSEL steps."""
        with suppress(NoReply), connect(self.ports, port) as box, self.open_store() as db:
            synced = sync_connected(db, box, self.persist)
            report(InstallStep(f"Its games are safe on this computer. {synced.headline}"))
            for note in synced.notes:
                if not note.action:  # the install's own steps come next
                    report(InstallStep(note.sentence()))

    def _bootsel_instructions(self, cause: str, machine: str, board: BoardModel | None) -> Problem:
        """Names the image that the board has now, as that is the only one that keeps its files."""
        build = known_boards.build_of(machine)
        if not build and board and not known_boards.has_default_wiring(board):
            build = board.micropython.image
        steps = "switch off any batteries, " if not board or "battery" in board.parts else ""
        steps += f"hold down {known_boards.bootloader_button(board)} while you plug it in, and "
        for known in built_in():
            if known.micropython.image == build:
                cure = f"{steps}drag {known_boards.image_name(known)} onto the drive"
                if self.ports.sees_drives:
                    cure += ", or else {action}"
                return Problem(cause, cure, Action.CHOOSE_BOARD)
        name = build and official.file_name(build)
        wanted = name or f"the .uf2 file for {machine or 'this very board (a Pico W has its own)'}"
        fetch = f"get {wanted} from micropython.org/download, as another would erase the board's files. Then "
        return Problem(cause, fetch + steps + "{action}", Action.INSTALL_IMAGE)

    def _await_answer(self, port: str) -> None:
        deadline = time.monotonic() + self.ports.timeouts.restart
        while time.monotonic() < deadline:
            try:
                with connect(self.ports, port) as box:
                    if box.hello["firmware"] == self.bundle.version:
                        return
            except NoReply as silence:
                if at_prompt(silence.heard):
                    with stopped(self.ports, port) as board:
                        error = board.error_from_main()
                    raise Problem(
                        f"The program is on {port}, but does not start ({error})",
                        "if you changed it, mend that and install again",
                    ) from silence
            except Problem:
                pass  # another program, such as the teacher's page, may have the port for a moment
            time.sleep(0.2)
        raise Problem(
            f"The program is on {port}, but the box does not answer",
            "plug it in afresh and {action}",
            Action.DOCTOR,
        )
