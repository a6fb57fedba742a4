"""Tests of `nucleum_game.app`."""
