"""The flows. A flow is a function that leads the players through one activity, such as a game or a menu.

Flows call the dialogs in box.ui, and never draw anything themselves. home.py and games.py start the others.

A game's module defines FLOW, which is a `GameFlow` (see game_flow.py). It reads all its state from the game,
so it can start in the middle of a game that has been resumed.
"""
