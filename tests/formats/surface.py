"""What a release offers to programs. `python -m tests.formats.surface FILE` freezes it."""

import importlib
import inspect
import json
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import typer.main

import shared_rules
from dicebox import cli

HERE = Path(__file__).parent
MANUAL = HERE.parents[1] / "docs/commands.md"
DICEBOX = [sys.executable, "-c", "from dicebox.cli import main; main()"]
ASKED = (
    "score 2 5 6",
    "score 0 3 9 9",
    "score 2 5 6 --game damult",
    "check --roll 2,5,6 56/2=28 25/6=4.1 56/2=28 55/2=1 pass",
    "odds --dice 3d10",
    "odds --game damult",
    "odds --game all-play",
    "odds --game card-dice",
)


def answers():
    return {
        asked: json.loads(subprocess.check_output([*DICEBOX, *asked.split(), "--json"])) for asked in ASKED
    }


def flags(command=None, name="dicebox"):
    command = command or typer.main.get_command(cli.app)
    found = {f"{name} {flag}" for each in command.params for flag in each.opts if flag.startswith("--")}
    for part, below in getattr(command, "commands", {}).items():
        found |= flags(below, f"{name} {part}")
    return found | {name}


def routes(app):
    return {
        f"{method} {prefix}{rule.rule}"
        for prefix, part in {"": app.app, **app.mounts}.items()
        for rule in part.url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
    }


def rules():
    """Every name without a leading `_`, with its arguments. An optional argument ends in `=`."""
    found = {}
    for info in pkgutil.walk_packages(shared_rules.__path__, "shared_rules."):
        for name, value in _public(importlib.import_module(info.name)):
            if not inspect.ismodule(value) and getattr(value, "__module__", info.name) == info.name:
                found[f"{info.name}.{name}"] = _arguments(value)
                for member, inner in _public(value) if inspect.isclass(value) else ():
                    found[f"{info.name}.{name}.{member}"] = _arguments(inner)
    return found


def promised_rules(manual):
    """What earlier releases promised, and the names that the manual gives in full: `shared_rules.x.y`.

    So a new name, or a new argument of a released one, becomes public only by being listed there.
    """
    promised = {}
    for release in sorted(HERE.glob("offered/*.json"), key=lambda path: [*map(int, path.stem.split("."))]):
        promised |= json.loads(release.read_text(encoding="utf-8"))["rules"]
    current = rules()
    for name in re.findall(r"`(shared_rules(?:\.\w+)+)[`(]", manual):
        if name in current:
            promised[name] = current[name]
        elif not any(each.startswith(name + ".") for each in current):  # naming a module promises nothing
            raise LookupError(f"The manual lists {name}, which does not exist")
    return promised


def _public(owner):
    is_error = inspect.isclass(owner) and issubclass(owner, Exception)  # its members are Python's own
    return [(name, getattr(owner, name)) for name in dir(owner) if name[0] != "_" and not is_error]


def _arguments(value):
    function = value.__init__ if inspect.isclass(value) else value
    if not inspect.isfunction(function):
        return []
    given = inspect.signature(function).parameters.values()
    return [each.name + "=" * (each.default is not each.empty) for each in given]


def surface(app):
    promised = promised_rules(MANUAL.read_text(encoding="utf-8"))
    return {"flags": sorted(flags()), "routes": sorted(routes(app)), "rules": promised, "answers": answers()}


if __name__ == "__main__":
    from dicebox import paths
    from dicebox.desktop import Desktop
    from dicebox.web.app import create_app
    from dicebox.web.hub import Hub

    Path(sys.argv[1]).write_text(json.dumps(surface(create_app(Hub(Desktop(paths.home()))))) + "\n")
