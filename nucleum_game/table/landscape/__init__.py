"""The procedural landscape under any map: its description, generation and tiled rendering."""
