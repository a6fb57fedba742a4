"""Long-running robustness tests. CI runs a short sample of each."""
