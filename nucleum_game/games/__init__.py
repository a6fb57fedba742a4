"""One package for each game: its table, text, guide and tutorial."""
