"""Reads class lists and gradebooks, in whatever format they were saved."""
