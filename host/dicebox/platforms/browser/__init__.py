"""The platform of a browser tab: Python in a worker, with Web Serial for ports and a folder for data."""

import sys
from types import SimpleNamespace
from typing import Any, cast

# mpremote imports pyserial's list of ports, which refuses to load on a system that it does not know.
sys.modules["serial.tools.list_ports_posix"] = cast(Any, SimpleNamespace(comports=list))
