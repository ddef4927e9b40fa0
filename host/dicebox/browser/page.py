"""Asks the page round this worker for what only it can reach: the ports, the file and the downloads."""

from typing import Any

import js_shell
from pyodide.ffi import run_sync, to_js


class Refused(OSError):
    """Its one argument is the name of the browser's error."""


def call(name: str, *arguments: object) -> Any:
    """Other work goes on meanwhile."""
    error, result = run_sync(js_shell.call(name, to_js(list(arguments)))).to_py()
    if error:
        raise Refused(error)
    return bytes(result) if isinstance(result, memoryview) else result
