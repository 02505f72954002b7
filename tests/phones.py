"""Plain HTTP clients for a real site, each from a loopback address of its choice."""

import http.client
import json
import socket
from contextlib import ExitStack, closing
from urllib.parse import urlencode, urlsplit


class Phones(ExitStack):
    """Opens connections to a site, and closes them all at the end."""

    def __init__(self, url):
        super().__init__()
        self.port = urlsplit(url).port

    def connect(self, address="127.0.0.1"):
        phone = http.client.HTTPConnection("127.0.0.1", self.port, 60, (address, 0))
        return self.enter_context(closing(phone))

    def send(self, method, path, body=None, address="127.0.0.1", **headers):
        """Send a request, and leave its answer to be read from the connection."""
        phone = self.connect(address)
        phone.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        return phone

    def ask(self, *request, **more):
        with closing(self.send(*request, **more)) as phone:
            answer = phone.getresponse()
            answer.body = answer.read()
            return answer

    def get(self, path, **more):
        return self.ask("GET", path, **more)

    def raw(self, data, address="127.0.0.1"):
        """Send these bytes, from a client that has little room for an answer."""
        client = self.enter_context(socket.socket())
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.settimeout(60)
        client.bind((address, 0))
        client.connect(("127.0.0.1", self.port))
        client.sendall(data)
        return client

    def stream(self, *pages, **headers):
        """Yield the stream's events as (page, version)."""
        return ((event["page"], event["version"]) for event in self.events(*pages, **headers))

    def events(self, *pages, **headers):
        query = urlencode({"page": pages}, doseq=True)
        for line in self.send("GET", f"/live/?{query}", **headers).getresponse():
            if line.strip() and (event := json.loads(line.removeprefix(b"data:"))):
                yield event

    def sign_in(self, link):
        """Return the cookie of whoever the link is for."""
        token = "x" * 32
        proof = {"Cookie": f"csrftoken={token}", "X_CSRFToken": token}
        cookies = self.ask("POST", urlsplit(link).path, **proof).headers.get_all("Set-Cookie")
        return "; ".join(cookie.partition(";")[0] for cookie in cookies)


def is_cut(client):
    """Read to the end of a connection, which fails unless the server closes it."""
    try:
        while client.recv(1 << 20):
            pass
    except ConnectionResetError:
        pass
    return True
