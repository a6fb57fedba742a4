"""Packaging: a self-contained executable, and an offline installer bundle."""
