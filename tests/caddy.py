"""A real Caddy with the checkout's Caddyfile, on loopback and with an authority of its own."""

import json
import subprocess
from pathlib import Path

from tests.programs import free_port, is_listening, program, wait_for

CADDYFILE = Path(__file__).parents[1] / "Caddyfile"
ON_LOOPBACK = """
    default_bind 127.0.0.1
    http_port {http}
    https_port {https}
    local_certs
    skip_install_trust
    ocsp_stapling off
"""


class Caddy:
    def __init__(self, folder):
        self.binary, self.folder = program("caddy", "caddy"), folder
        self.http_port, self.https_port, self.site_port = free_port(), free_port(), free_port()
        self.url = f"https://localhost:{self.https_port}"
        self.storage = folder / ".local" / "share" / "caddy"
        self.authority = self.storage / "pki" / "authorities" / "local" / "root.crt"
        self.env = {
            "HOME": str(folder),
            "DOUBLESIX_DOMAIN": "localhost",
            "DOUBLESIX_UPSTREAM": f"127.0.0.1:{self.site_port}",
            "CADDY_GLOBAL_OPTIONS": ON_LOOPBACK.format(http=self.http_port, https=self.https_port),
        }

    def __enter__(self):
        self._check_that_it_stays_here()
        command = [self.binary, "run", "--config", CADDYFILE]
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(command, env=self.env, stderr=log)
        wait_for(lambda: self.process.poll() is not None or self._is_ready())
        assert self.process.poll() is None, self.log
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def _is_ready(self):
        return "certificate obtained" in self.log and is_listening(self.https_port)

    def _check_that_it_stays_here(self):
        """Do not start a Caddy that an edit has made reach beyond this machine, or change it."""
        command = [self.binary, "adapt", "--config", CADDYFILE]
        config = json.loads(subprocess.check_output(command, env=self.env))
        apps = config["apps"]
        assert config["admin"] == {"disabled": True}
        assert apps["pki"]["certificate_authorities"] == {"local": {"install_trust": False}}
        listeners = [server["listen"] for server in apps["http"]["servers"].values()]
        assert listeners == [[f"127.0.0.1:{self.https_port}"]]
        for policy in apps["tls"]["automation"]["policies"]:
            assert policy["issuers"] == [{"module": "internal"}]
            assert policy["disable_ocsp_stapling"]
