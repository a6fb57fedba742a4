"""Synthesis of the sound effects and music: `python -m tools.generators.sounds`."""
