"""Puts MicroPython and the firmware on a board, and diagnoses a board that does not work."""
