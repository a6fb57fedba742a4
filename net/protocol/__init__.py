"""The wire format: messages, framing, size limits, timeouts and signatures."""
