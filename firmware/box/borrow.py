"""Loads a flow only while it is in use. All of them at once would slow start-up and crowd the heap."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Borrowed:
    """`with Borrowed("race") as flow` imports box.flows.race, and afterwards forgets all it brought in."""

    def __init__(self, module: str, package: str = "flows") -> None:
        self._name = f"box.{package}.{module}"
        self._before = set(sys.modules)

    def __enter__(self) -> "Any":
        __import__(self._name)
        return sys.modules[self._name]

    def __exit__(self, *error: object) -> None:
        for name in set(sys.modules) - self._before:
            if name.startswith(("box.", "shared_rules.")):
                forget(name)


def forget(name: str) -> None:
    package, _, module = name.rpartition(".")
    del sys.modules[name]
    delattr(sys.modules[package], module)
