"""Nucleum's animations and sounds. `event_animator` schedules them for game events."""
