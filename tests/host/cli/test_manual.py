"""What docs/commands.md shows is public, so it must work."""

import re

import typer.main

from dicebox import cli
from tests.support.project import ROOT

MANUAL = (ROOT / "docs/commands.md").read_text(encoding="utf-8")


def flags_by_command(command, name="dicebox"):
    found = {name: {flag for option in command.params for flag in option.opts + option.secondary_opts}}
    for word, subcommand in getattr(command, "commands", {}).items():
        found |= flags_by_command(subcommand, f"{name} {word}")
    return found


def test_every_command_and_flag_in_the_manual_exists():
    offered = flags_by_command(typer.main.get_command(cli.app))
    shown = re.findall(r"`(dicebox(?: [a-z][a-z-]*)+)([^`]*)`", MANUAL)
    assert len(shown) > 20
    for command, arguments in shown:
        assert set(re.findall(r"--[a-z0-9-]+", arguments)) <= offered[command], command
