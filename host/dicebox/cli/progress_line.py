"""Shows the progress of slow work on stderr, so that stdout holds only a command's result."""

import sys

import typer

from dicebox.common.long_tasks import Status


class ProgressLine:
    """On a terminal it redraws one line. In a file or a pipe it writes a line for every ten percent."""

    def __init__(self) -> None:
        self._is_terminal = bool(sys.stderr and sys.stderr.isatty())  # pythonw.exe has no stderr
        self._shown: Status | None = None
        self._needs_newline = False

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *error: object) -> None:
        if self._needs_newline:  # or an error message would join the unfinished line
            typer.echo(err=True)

    def show(self, status: Status) -> None:
        if status.percent and not self._is_terminal:
            status = Status(status.text, status.percent // 10 * 10)
        if status == self._shown:
            return
        line = f"{status.text}..." if status.percent is None else f"{status.text}: {status.percent}%"
        start = "\r" if self._needs_newline else ""
        self._shown = status
        self._needs_newline = self._is_terminal and status.percent not in (None, 100)
        typer.echo(start + line, nl=not self._needs_newline, err=True)
