"""Benchmarks of speed, memory and bot strength."""
