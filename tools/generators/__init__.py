"""Generators of assets, fixtures and other committed files."""
