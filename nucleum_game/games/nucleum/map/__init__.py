"""The map view: geometry, terrain, pieces, overlays and interactive elements."""
