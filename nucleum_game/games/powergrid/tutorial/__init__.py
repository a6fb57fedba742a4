"""Power Grid's lessons and tips."""
