"""LAN test tools: a simulated network, fault injection, and a network namespace lab."""
