"""The `dicebox` command: a thin front end. Commands import what they need late, so that it starts fast."""

import sys

import typer

from dicebox.cli import (
    boxes,
    class_commands,
    file_commands,
    gradebook,
    pages,
    rules,
    setup,
    simulated,
    waiting,
)
from dicebox.cli.progress_line import ProgressLine
from dicebox.common import files, paths
from dicebox.common.errors import Problem, retry_after_repair
from dicebox.common.long_tasks import InstallStep, Status, listening
from dicebox.platforms.desktop import Desktop

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    simulated.virtual,
    simulated.demo,
    waiting.waiting,
    waiting.settle,
    pages.report,
    gradebook.gradebook,
    rules.check,
    rules.odds,
):
    app.command()(command)
# So that a die of -1 is refused as a die, not as an option.
app.command(context_settings={"ignore_unknown_options": True})(rules.score)
for group in (boxes, setup, class_commands, file_commands):
    group.register(app)


@app.callback(invoke_without_command=True)
def teachers_page(context: typer.Context) -> None:
    """The dice box's laptop tool. With no command, it opens the teacher's page."""
    if not context.invoked_subcommand:
        pages.open_page(context)


def main(arguments: list[str] | None = None, desktop: Desktop | None = None) -> None:
    """Runs a command. Tests pass their own `desktop` platform."""
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe may have no way to write ÷ or a pupil's name.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    desktop = desktop or Desktop(paths.home())
    files.sweep(desktop.home)
    try:
        with ProgressLine() as line, listening(Status, line.show), listening(InstallStep, typer.echo):
            retry_after_repair(lambda: app(arguments, prog_name="dicebox", obj=desktop))
    except Problem as problem:
        sys.exit(str(problem))
