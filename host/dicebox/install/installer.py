"""`dicebox install`: puts MicroPython and the firmware on a board, and checks that it starts."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from dicebox.device.link import NoReply, connect
from dicebox.device.sync import Persist, sync_connected
from dicebox.errors import Action, Problem, Problems
from dicebox.install import bootsel, uf2
from dicebox.install.board_ports import BoardPorts, why_no_board
from dicebox.install.bundle import Bundle
from dicebox.install.deploy import InstallCallbacks, deploy
from dicebox.install.repl import NeedsMicroPython, at_prompt, stopped
from dicebox.store.connection import Store


@dataclass(frozen=True)
class Installer:
    ports: BoardPorts
    home: Path
    open_store: Callable[[], AbstractContextManager[Store]]
    persist: Persist
    bundle: Bundle
    callbacks: InstallCallbacks = field(default_factory=InstallCallbacks)

    def install(self, port: str | None = None, image: uf2.Image | None = None) -> None:
        """Installs on the named port or BOOTSEL drive, or else on every board that is plugged in.

        One board's failure does not stop the others: all are raised together at the end.
        """
        failures, progress = [], self.callbacks.progress
        for board in self._find(port):
            try:
                if isinstance(board, bootsel.Drive):
                    board = self._give_micropython(
                        board, image or uf2.official(board.chip, self.home, progress)
                    )
                elif image:
                    progress(f"{board} is not in BOOTSEL mode, so it keeps the MicroPython that it has.")
                self._install_on(board)
            except Problem as problem:
                failures.append(problem)
        if failures:
            raise Problems(failures)

    def _find(self, port: str | None) -> list[bootsel.Drive | str]:
        if port in self.ports.virtual():
            raise Problem(
                f"{port} is a virtual box, which always runs this version", "name a real board's port"
            )
        if port:
            return [(Path(port).is_dir() and bootsel.drive_at(Path(port))) or port]
        boards: list[bootsel.Drive | str] = [*self.ports.drives(), *self.ports.boards()]
        if not boards:
            raise why_no_board(self.ports)
        return boards

    def _give_micropython(self, drive: bootsel.Drive, image: uf2.Image) -> str:
        known = set(self.ports.boards())
        self.callbacks.progress(f"Copying MicroPython to the {drive.chip.board} at {drive.path}")
        trouble = bootsel.copy(image, drive)
        self.callbacks.progress("Waiting for the board to restart.")
        deadline = time.monotonic() + self.ports.timeouts.restart
        while time.monotonic() < deadline:
            new = sorted(set(self.ports.boards()) - known)
            time.sleep(0.5)  # after looking, so that the system has time to set a new port's permissions
            if new:
                return new[0]
        raise trouble or Problem(
            f"The board at {drive.path} did not come back after taking MicroPython",
            "plug it in afresh, without holding BOOTSEL, and install again",
        )

    def _install_on(self, port: str) -> None:
        try:
            with stopped(self.ports, port) as board:
                self.callbacks.progress(f"Installing dice box {self.bundle.version} on {port}")
                deploy(board, self.bundle, self.home, self.callbacks)
                self.callbacks.progress("Starting the box.")
        except NeedsMicroPython as need:
            self._sync_if_a_box(port)
            raise self._send_to_bootsel(need) from need
        self._await_answer(port)
        self.callbacks.progress(f"The box on {port} is ready.")

    def _sync_if_a_box(self, port: str) -> None:
        """Saves the games first. If that fails, its error is shown in place of the BOOTSEL steps."""
        with suppress(NoReply), connect(self.ports, port) as box, self.open_store() as db:
            synced = sync_connected(db, box, self.persist)
            self.callbacks.progress(f"Its games are safe on this computer. {synced.headline}")

    def _send_to_bootsel(self, need: NeedsMicroPython) -> Problem:
        steps = "switch off the board's batteries, hold its BOOTSEL button while you plug it in, and "
        name = uf2.name_for(need.machine)
        wanted = name or f"the .uf2 file for {need.machine or 'this very board (a Pico W has its own)'}"
        fetch = f"get {wanted} from micropython.org/download, as another would erase the board's files. Then "
        if not self.ports.sees_drives:
            return Problem(need.cause, fetch + "follow “Does the board hold games or files?” on this page")
        if name in [chip.image_name() for chip in uf2.CHIPS]:
            return Problem(need.cause, steps + f"{{action}}, which gives it {name}", Action.INSTALL)
        return Problem(need.cause, fetch + steps + "{action}", Action.INSTALL_IMAGE)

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
