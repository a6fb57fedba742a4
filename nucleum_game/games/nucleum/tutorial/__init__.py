"""Nucleum's lessons, tutorial tips and tutorial adapter."""
