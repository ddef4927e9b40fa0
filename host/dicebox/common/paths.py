"""Where things are: the user's data, and the code that runs on the box."""

import os
from pathlib import Path

import shared_rules

DATABASE_NAME = "dicebox.sqlite"
PACKAGE = Path(__file__).parents[1]
# In a wheel the firmware is inside the package. In a checkout it is at the repository's root.
FIRMWARE = PACKAGE / "firmware" if (PACKAGE / "firmware").is_dir() else PACKAGE.parents[1] / "firmware"
SHARED_RULES = Path(shared_rules.__file__).parent


def home() -> Path:
    """The data folder."""
    import platformdirs  # imported here, as the browser edition does not have it

    return Path(os.environ.get("DICEBOX_HOME") or platformdirs.user_data_dir("dicebox", appauthor=False))
