"""A guard that restricts every test to the loopback interface.

Subprocesses inherit `NUCLEUM_INTERFACE`. In the test process, a socket operation on any other
address raises `NonLoopbackAccess` before it is performed.
"""

import ipaddress
import os
import socket
import sys

import zeroconf

LOOPBACK = "127.0.0.1"
MDNS_PORT = 5353


class NonLoopbackAccess(BaseException):
    """Raised on a non-loopback socket operation.

    It is not an `Exception` subclass, so error handlers do not catch it.
    """


def _is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _audit_socket_event(event, arguments):
    if event == "socket.getaddrinfo" and not _is_loopback(arguments[0]):
        raise NonLoopbackAccess(f"getaddrinfo for non-loopback host {arguments[0]!r}")
    if event in ("socket.bind", "socket.connect", "socket.sendto"):
        sock, address = arguments
        if sock.family not in (socket.AF_INET, socket.AF_INET6) or address is None:
            return
        # zeroconf binds its port on every address, but joins and sends only on its interfaces.
        is_mdns = sock.type == socket.SOCK_DGRAM and address[1] == MDNS_PORT
        if not (_is_loopback(address[0]) or (is_mdns and address[0] in ("", "224.0.0.251"))):
            raise NonLoopbackAccess(f"{event} with non-loopback address {address!r}")


def restrict_to_loopback():
    """Set `NUCLEUM_INTERFACE`, and install the socket audit hook and the zeroconf check."""
    os.environ["NUCLEUM_INTERFACE"] = LOOPBACK
    sys.addaudithook(_audit_socket_event)
    original_init = zeroconf.Zeroconf.__init__

    def init_loopback_only(self, interfaces=None, **kwargs):
        if not isinstance(interfaces, list) or not all(map(_is_loopback, interfaces)):
            raise NonLoopbackAccess(f"zeroconf on non-loopback interfaces {interfaces!r}")
        original_init(self, interfaces=interfaces, **kwargs)

    zeroconf.Zeroconf.__init__ = init_loopback_only
