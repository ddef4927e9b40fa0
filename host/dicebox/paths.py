"""Where things are: the user's data, and the code that runs on the box."""

import os
from pathlib import Path

import shared_rules

_PACKAGE = Path(__file__).parent
# A wheel carries the firmware inside the package; a checkout has it at the top.
FIRMWARE = _PACKAGE / "firmware" if (_PACKAGE / "firmware").is_dir() else _PACKAGE.parents[1] / "firmware"
SHARED_RULES = Path(shared_rules.__file__).parent


def home() -> Path:
    import platformdirs  # only a laptop has such folders

    return Path(os.environ.get("DICEBOX_HOME") or platformdirs.user_data_dir("dicebox", appauthor=False))
