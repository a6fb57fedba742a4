"""Tests of the Baron, Nucleum's solo opponent."""
