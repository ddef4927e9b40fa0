"""Small helpers that any other part may use."""
