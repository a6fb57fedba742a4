"""Persistent data: saves, settings and crash reports."""
