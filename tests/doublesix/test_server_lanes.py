"""A real server in front of an application whose readers' pages hang until they are released."""

import http.client
import subprocess
import sys
from contextlib import ExitStack, closing

from doublesix.server_lanes import THREADS
from tests.programs import wait_for

SERVER = """
import socket, threading
from django.conf import settings
settings.configure(PROXIES=0)
from doublesix import server, server_lanes
server_lanes.LONGEST_WAIT = 0.2
released = threading.Event()
def application(environ, start_response):
    if environ["PATH_INFO"] == "/release":
        released.set()
    if environ["PATH_INFO"] == "/hangs":
        released.wait()
    start_response("200 OK", [("Content-Length", "0")])
    return []
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
server.create(application, listener, "localhost").run()
"""


def test_past_its_capacity_readers_are_told_to_come_back_and_results_still_get_in():
    with ExitStack() as stack:
        server = subprocess.Popen([sys.executable, "-c", SERVER], stdout=subprocess.PIPE)
        stack.enter_context(server)
        stack.callback(server.kill)
        port = int(server.stdout.readline())

        def ask(method, path, timeout=60, **headers):
            phone = http.client.HTTPConnection("127.0.0.1", port, timeout=timeout)
            stack.enter_context(closing(phone)).request(method, path, headers=headers)
            return phone

        def refusal():
            try:
                answer = ask("GET", "/", timeout=0.5).getresponse()
            except TimeoutError:
                return None
            return answer.status == 503 and answer

        waiting = [ask("GET", "/hangs") for _ in range(THREADS["crowd"] + 1)]
        busy = wait_for(refusal)
        assert 2 <= int(busy.headers["Refresh"]) == int(busy.headers["Retry-After"]) <= 10
        assert "El sitio está ocupado" in busy.read().decode()
        assert b'{"detail"' in ask("GET", "/api/v1/leagues").getresponse().read()
        assert ask("GET", "/desk", Cookie="sessionid=1").getresponse().status == 200
        assert ask("GET", "/api/v1/rooms/1").getresponse().status == 200
        waiting.append(ask("GET", "/static/site.js"))
        assert ask("POST", "/release").getresponse().status == 200
        assert sorted(phone.getresponse().status for phone in waiting) == [200] * 4 + [503]
        wait_for(lambda: ask("GET", "/").getresponse().status == 200)
