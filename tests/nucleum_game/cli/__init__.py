"""Tests of the `nucleum` command."""
