"""Everything that puts pixels on the display: the font, the screens, and the dialogs that flows call."""
