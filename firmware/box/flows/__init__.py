"""One game or menu a file. A game's flow reads the state of its game, so it can start anywhere in it.

A flow calls dialogs and never places a pixel. A game's has `play(ui, session)`, which returns the final
scores, and perhaps `set_up(ui)`, `most_players(options)`, `after(ui, session)` and `carry_over(last, game)`.
"""
