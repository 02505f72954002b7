"""Resetting a password through a real mail server, which wants encryption and a password."""

import email
import email.policy
import re
import ssl
from contextlib import ExitStack

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.programs import free_port, self_signed
from tests.release.visitor import Visitor

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")

PASSWORD = "six and five make eleven"
ANA = """from tournaments.models import User
User.objects.create_user("ana", "ana@example.org", "forgotten")"""


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        if not session.authenticated:
            return "530 Authentication required"
        self.append(envelope)
        return "250 OK"


def check_password(server, session, envelope, mechanism, given):
    return AuthResult(success=given == (b"club@example.org", b"a/b#c"), handled=False)


@pytest.fixture
def site_with_mail(new_site, tmp_path):
    """Starts a mail server and a site that uses it, and returns a visitor and the inbox."""
    certificate, key = self_signed(tmp_path)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    encryption = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtp+ssl": {"ssl_context": tls, "auth_require_tls": False},  # It means STARTTLS.
    }

    def start(scheme, is_trusted=True):
        inbox, port = Inbox(), free_port()
        options = {"authenticator": check_password, "ready_timeout": 90} | encryption[scheme]
        server = Controller(inbox, "127.0.0.1", free_port(), server_hostname="mail", **options)
        server.start()
        servers.callback(server.stop)
        site = new_site(
            DOUBLESIX_URL=f"http://127.0.0.1:{port}",
            EMAIL_URL=f"{scheme}://club@example.org:a/b#c@127.0.0.1:{server.port}",
            DOUBLESIX_EMAIL_FROM="club@example.org",
            **({"SSL_CERT_FILE": str(certificate)} if is_trusted else {}),
        )
        site.serve("--port", port, "--workers", "0").run("shell", "-c", ANA)
        return Visitor(site), inbox

    with ExitStack() as servers:
        yield start


@pytest.mark.parametrize(("scheme", "language"), [("smtp+tls", "en"), ("smtp+ssl", "es")])
def test_the_link_in_the_message_sets_a_new_password(site_with_mail, scheme, language):
    visitor, inbox = site_with_mail(scheme)
    visitor.cookies["django_language"] = language
    for address in ("nobody@example.org", "ana@example.org"):
        visitor.submit("/password/", email=address)
    (sent,) = inbox
    assert (sent.mail_from, sent.rcpt_tos) == ("club@example.org", ["ana@example.org"])
    message = email.message_from_bytes(sent.content, policy=email.policy.default)
    assert {"en": "password", "es": "contraseña"}[language] in message["Subject"].lower()
    (link,) = re.findall(r"http\S+", message.get_content())
    with visitor.opener.open(link) as answer:  # It leads on to an address without the secret.
        form = answer.url.removeprefix(visitor.site.url)
    visitor.submit(form, new_password1=PASSWORD, new_password2=PASSWORD)

    later = Visitor(visitor.site)
    assert "has been used" in later.open(link.removeprefix(visitor.site.url))
    later.submit("/sign-in/", username="ana", password=PASSWORD)
    assert "ana@example.org" in later.open("/account/")


def test_nothing_goes_to_a_server_whose_certificate_is_not_trusted(site_with_mail):
    visitor, inbox = site_with_mail("smtp+tls", is_trusted=False)
    visitor.submit("/password/", email="ana@example.org")
    assert not inbox
    assert "CERTIFICATE_VERIFY_FAILED" in visitor.site.log
