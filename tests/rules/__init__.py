"""Tests of the rules engines and their shared modules."""
