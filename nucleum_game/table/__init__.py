"""Game-independent parts of the table scene."""
