"""The simulated chips and switches.

They are written from the makers' datasheets, not from the box's drivers, so that they can expose driver bugs.
"""
