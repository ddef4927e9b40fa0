"""Imports a flow when it starts, and unloads it afterwards.

Importing every game and menu at power-on would be slow, and would take most of a Pico's heap. A flow itself
uses ordinary imports, and all the modules that it brings in are unloaded with it.
"""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_resident: "dict[str, Any]" = {}  # the modules that were loaded before the first `switch_to`


def switch_to(name: str) -> "Any":
    """Returns the module box.flows.NAME, in place of the flow that was last switched to.

    Unloading a game takes 15 ms, so it is left until now, when the next screen is already showing.
    """
    if not _resident:
        _resident.update(sys.modules)
    _unload_all_but(_resident)
    return load(name)


def run(name: str, *arguments: object) -> "Any":
    """Calls `run(*arguments)` in box.flows.NAME, then unloads our modules that were imported meanwhile.

    The result must be plain data, because an object would hold its class and its module in the heap.
    """
    already_loaded = sys.modules.copy()  # much quicker than making a set of the names
    try:
        return load(name).run(*arguments)
    finally:
        _unload_all_but(already_loaded)


def load(name: str) -> "Any":
    """Returns the module box.flows.NAME. It is unloaded with the flow that asked for it."""
    gc.collect()  # or it would load above the garbage, and split the free heap in two
    return __import__("box.flows." + name, None, None, ["*"])


def _unload_all_but(kept: "dict[str, Any]") -> None:
    for module in [name for name in sys.modules if name not in kept]:
        if module.startswith(("box.", "shared_rules.")):
            unload(module)


def unload(module: str) -> None:
    """Removes both of the import system's references to a module, so that it can be garbage-collected."""
    package, _, name = module.rpartition(".")
    del sys.modules[module]
    if package:
        delattr(sys.modules[package], name)
