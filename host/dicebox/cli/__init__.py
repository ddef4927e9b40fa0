"""The `dicebox` command: a thin front end. Commands import what they need late, so that it starts fast."""

import sys

import typer

from dicebox.cli import (
    backup,
    class_card,
    erase,
    export,
    gradebook,
    install,
    roster,
    roster_import,
    score_check_odds,
    settings,
    sync,
    teachers_page,
    virtual,
    waiting,
)
from dicebox.cli.progress_line import ProgressLine
from dicebox.common import files, paths
from dicebox.common.errors import Problem, retry_after_repair
from dicebox.common.long_tasks import InstallStep, Status, listening
from dicebox.platforms.desktop import Desktop

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    virtual.virtual,
    virtual.demo,
    waiting.waiting,
    waiting.settle,
    export.report,
    gradebook.gradebook,
    score_check_odds.check,
    score_check_odds.odds,
    score_check_odds.score,
    sync.sync,
    class_card.class_card,
    install.install,
    install.image,
    install.doctor,
    settings.settings,
    erase.erase,
    export.export,
    backup.backup,
    backup.restore,
):
    # So that a die of -1 is refused as a die, not as an option.
    app.command(context_settings={"ignore_unknown_options": command is score_check_odds.score})(command)

_roster = typer.Typer(help="Make, show and finish classes.", no_args_is_help=True, rich_markup_mode=None)
_roster.command("import")(roster_import.import_roster)
_roster.command("list")(roster.list_roster)
for subcommand in (
    roster.add,
    roster.remove,
    roster.label,
    roster.expect,
    roster.finish,
    roster.reopen,
    roster.move_up,
):
    _roster.command()(subcommand)
app.add_typer(_roster, name="roster")


@app.callback(invoke_without_command=True)
def without_a_command(context: typer.Context) -> None:
    """The dice box's laptop tool. With no command, it opens the teacher's page."""
    if not context.invoked_subcommand:
        teachers_page.open_page(context)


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
