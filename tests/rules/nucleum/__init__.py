"""Tests of Nucleum's rules."""
