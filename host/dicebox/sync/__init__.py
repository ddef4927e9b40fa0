"""Talks to a running box over serial: syncs its games, and sends its classes and settings."""
