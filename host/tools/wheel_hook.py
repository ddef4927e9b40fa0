"""A Hatch build hook that adds the compiled firmware to the wheel, so that installing needs no compiler."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompiledFirmware(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = TemporaryDirectory()
        if version == "editable":
            build_data["dependencies"] += self.config["compiler"]
            return
        sys.path[:0] = [self.root, str(Path(self.root, "host"))]
        from dicebox.install import bundle

        packed = Path(self._folder.name, bundle.PACKED.name)
        bundle.pack(bundle.compile_firmware(), packed)
        build_data["force_include"][str(packed)] = f"dicebox/firmware/{packed.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
