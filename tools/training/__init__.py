"""Self-play training and tuning of the bots."""
