"""The composition root: the application, its navigator and the main loop."""
