"""Tests of `nucleum_game.storage.saves`."""
