"""Plain values and open files, over the socket between the arena and the launcher."""

import marshal
import socket
from collections.abc import Sequence
from typing import Any


def send(channel: socket.socket, message: Any, descriptors: Sequence[int] = ()) -> None:
    body = marshal.dumps(message)
    socket.send_fds(channel, [len(body).to_bytes(4)], descriptors)
    channel.sendall(body)


def receive(channel: socket.socket) -> tuple[Any, list[int]]:
    head, descriptors, _, _ = socket.recv_fds(channel, 4, 3)
    if not head:
        raise EOFError("the other end has gone")
    body, size = b"", int.from_bytes(head)
    while len(body) < size:
        if not (more := channel.recv(size - len(body))):
            raise EOFError("the other end has gone")
        body += more
    return marshal.loads(body), descriptors
