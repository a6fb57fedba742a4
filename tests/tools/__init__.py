"""Tests of the development and packaging tools."""
