"""The demo's launcher, without a running Home Assistant."""

import socket

from tools.demo.server import find_free_port


def test_a_port_is_avoided_while_in_use_and_reused_right_after_a_stop():
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        assert find_free_port(port) != port
        # The side that closes a connection first keeps its port in TIME_WAIT.
        with socket.create_connection(("127.0.0.1", port)):
            server.accept()[0].close()
    assert find_free_port(port) == port
