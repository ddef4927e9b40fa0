"""Imports a flow when it starts and unloads it when it ends.

Importing every game and menu at power-on would be slow, and would take most of a Pico's heap. A flow itself
uses ordinary imports, and all the modules that it brings in are unloaded with it.
"""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def run(name: str, *arguments: object) -> "Any":
    """Calls `run(*arguments)` in box.flows.NAME, then unloads our modules that were imported meanwhile.

    The result must be plain data, because an object would hold its class and its module in the heap.
    """
    already_loaded = loaded()
    try:
        return load(name).run(*arguments)
    finally:
        unload_all_but(already_loaded)


def load(name: str) -> "Any":
    """Returns the module box.flows.NAME. If this is called inside `run`, it is unloaded when that ends."""
    gc.collect()  # or it would load above the garbage, and split the free heap in two
    return __import__("box.flows." + name, None, None, ["*"])


def loaded() -> set[str]:
    return set(sys.modules)


def unload_all_but(kept: set[str]) -> None:
    for module in loaded() - kept:
        if module.startswith(("box.", "shared_rules.")):
            unload(module)


def unload(module: str) -> None:
    """Removes both of the import system's references to a module, so that it can be garbage-collected."""
    package, _, name = module.rpartition(".")
    del sys.modules[module]
    if package:
        delattr(sys.modules[package], name)
