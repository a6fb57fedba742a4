"""Game-independent lessons and first-game tips; see docs/tutorial.md."""
