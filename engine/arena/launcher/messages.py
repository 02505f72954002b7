"""Plain values and open files, over the socket between the arena and the launcher."""

import marshal
import socket
from collections.abc import Sequence
from typing import Any


def send(line: socket.socket, message: Any, descriptors: Sequence[int] = ()) -> None:
    body = marshal.dumps(message)
    socket.send_fds(line, [len(body).to_bytes(4)], descriptors)
    line.sendall(body)


def receive(line: socket.socket) -> tuple[Any, list[int]]:
    head, descriptors, _, _ = socket.recv_fds(line, 4, 3)
    if not head:
        raise EOFError("the other end has gone")
    body, size = b"", int.from_bytes(head)
    while len(body) < size:
        if not (more := line.recv(size - len(body))):
            raise EOFError("the other end has gone")
        body += more
    return marshal.loads(body), descriptors
