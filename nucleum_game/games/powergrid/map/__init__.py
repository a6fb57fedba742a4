"""The map: geometry, terrain, cities and click targets."""
