"""Game-independent replay and review."""
