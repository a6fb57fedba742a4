"""Translated text of the Nucleum table."""
