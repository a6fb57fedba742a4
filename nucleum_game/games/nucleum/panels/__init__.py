"""The panels around the map. Each draws one region and registers its hotspots."""
