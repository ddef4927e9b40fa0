"""The rules of the games and the data formats, which the box and the laptop must agree on.

This package does no I/O, uses only integers, and runs on both CPython and MicroPython. A name is
public only if docs/commands.md shows it.

Throughout, a "word" is a string with no spaces, as the log writes it: the move `56/2`, or the answer `4R1`.
"""

VERSION = "2.0.0"
