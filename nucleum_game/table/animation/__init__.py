"""Animation playback, and the effects that all tables share."""
