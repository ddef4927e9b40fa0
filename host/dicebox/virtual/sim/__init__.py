"""Simulated hardware, on which the real firmware runs unchanged as the virtual box.

This package runs in the firmware's own process, under MicroPython or CPython, where it is imported as `sim`.
So it must not import from `dicebox`. Start reading at launcher.py.
"""
