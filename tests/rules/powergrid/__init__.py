"""Tests of Power Grid's rules."""
