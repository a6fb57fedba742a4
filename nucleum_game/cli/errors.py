"""Exceptions raised by commands."""


class CommandError(Exception):
    """A command failure, reported with exit status 1."""


class UsageError(CommandError):
    """Invalid command-line arguments, reported with exit status 2."""
