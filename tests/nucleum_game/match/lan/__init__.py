"""Tests of `nucleum_game.match.lan`."""
