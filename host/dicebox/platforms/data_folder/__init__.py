"""Keeps the data of dicebox.html in a folder that the teacher chooses. Nothing here needs a browser.

Each save is a new file, so none can spoil an earlier one. docs/developers/data-folder.md has the rules.
"""
