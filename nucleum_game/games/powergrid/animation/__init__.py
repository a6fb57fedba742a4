"""Animations and sounds for Power Grid's events."""
