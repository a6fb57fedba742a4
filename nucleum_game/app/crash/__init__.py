"""Crash handling: the top-level exception handler and the reproducer."""
