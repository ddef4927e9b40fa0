"""One driver for each chip or part.

A driver is given its bus or pins by wiring.py, and chooses none itself.
"""
