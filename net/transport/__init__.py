"""The I/O for `net.replication`: TCP sockets and zeroconf discovery on an asyncio thread."""
