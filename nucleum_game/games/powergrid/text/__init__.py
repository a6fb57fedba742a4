"""Translated text of the Power Grid table."""
