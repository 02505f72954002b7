"""A real nginx in front, with the settings that it comes with. It buffers what it passes on."""

import subprocess

from tests.phones import Phones
from tests.programs import free_port, is_listening, program, wait_for

CONFIG = """daemon off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off; gzip on; gzip_types *;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {site}; }} }}
}}"""


def test_a_stream_passes_through_a_proxy(start, tmp_path):
    site, _ = start(DOUBLESIX_PROXIES="1")
    pk, port = site.start_tournament(entrants=["Ana", "Ben"]), free_port()
    (tmp_path / "nginx.conf").write_text(CONFIG.format(port=port, site=site.url))
    command = [program("nginx", "nginx", "/usr/sbin"), "-p", tmp_path, "-c", "nginx.conf"]
    with subprocess.Popen(command) as nginx, Phones(f"http://127.0.0.1:{port}") as phones:
        phones.callback(nginx.terminate)
        wait_for(lambda: is_listening(port))
        events = phones.stream(f"/tournaments/{pk}/")
        _, before = next(events)
        site.api("PUT", f"/matches/{site.matches(pk)[0]['id']}/result", {"scores": [100, 0]})
        assert int(next(events)[1]) > int(before)
