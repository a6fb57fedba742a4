"""The interfaces that a game implements for the shared scenes. See `GameFrontend`."""
