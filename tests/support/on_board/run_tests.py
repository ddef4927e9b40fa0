"""Run by real MicroPython: every test in the module named."""

import sys

sys.path[:0] = [".", "firmware", "host/dicebox/virtual"]

module = __import__(sys.argv[1], None, None, ("*",))
for name in sorted(dir(module)):
    if name.startswith("test_"):
        getattr(module, name)()
        print(name)
