"""Loads or updates a box, and diagnoses one that does not work. There are two ways to load it:

- over USB serial: installer.py, which writes the files with deploy.py;
- by dragging a .uf2 file onto the board's drive: board_image.py makes that file, and on the board
  firmware/install_after_drag.py does the rest.
"""
