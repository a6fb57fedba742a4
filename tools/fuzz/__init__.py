"""An in-process fuzzer for the project's parsers. It opens no sockets."""
