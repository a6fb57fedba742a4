"""The menu scenes: title, setup, saved games, settings, in-game menu and results."""
