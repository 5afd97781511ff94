import socket
import sys

import pytest
from jupyter_client import KernelManager


@pytest.mark.skipif(sys.platform != "linux", reason="other systems let a plain bind take a waiting port")
def test_no_one_else_can_take_the_ports_of_a_kernel_that_has_yet_to_start():
    manager = KernelManager()
    manager.pre_start_kernel()
    manager.cleanup_connection_file()
    assert len(set(manager.ports)) == 5
    for port in manager.ports:
        with socket.socket() as rival, pytest.raises(OSError, match="in use"):
            rival.bind((manager.ip, port))
