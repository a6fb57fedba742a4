"""Solo play against the Baron: setup, challenges, the daily game and high scores."""
