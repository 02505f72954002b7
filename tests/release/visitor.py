"""Somebody who reaches a running site over HTTP, with cookies and perhaps a token."""

import html
import json
import re
import urllib.request
from http.cookies import SimpleCookie

from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart


class Visitor(urllib.request.BaseHandler):
    def __init__(self, site, cookies=(), token=""):
        self.site, self.cookies, self.token = site, dict(cookies), token
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), self)

    def http_request(self, request):
        request.add_header("Cookie", "; ".join(map("=".join, self.cookies.items())))
        if self.token:
            request.add_header("Authorization", f"Bearer {self.token}")
        return request

    def http_response(self, request, response):
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: each.value for name, each in SimpleCookie(header).items()}
        return response

    def open(self, path, data=None, kind="application/json"):
        """Return the answer's text. A refusal, or being sent to sign in, raises an error."""
        request = urllib.request.Request(self.site.url + path, data, {"Content-Type": kind})
        with self.opener.open(request) as answer:
            assert "/sign-in/?" not in answer.url, path
            return answer.read().decode(errors="replace")

    def post(self, path, fields):
        return self.open(path, encode_multipart(BOUNDARY, fields), MULTIPART_CONTENT)

    def submit(self, page, action=None, **fields):
        """Post a form of the page with its hidden fields. `action` picks the form."""
        forms = re.findall(r'<form([^>]*method="post"[^>]*)>(.*?)</form>', self.open(page), re.S)
        wanted = [action] if action else []
        inside = next(text for tag, text in forms if re.findall(r' action="(.*?)"', tag) == wanted)
        hidden = re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', inside)
        return self.post(action or page, {k: html.unescape(v) for k, v in hidden} | fields)

    def upload(self, path, filename, text, **fields):
        file = ContentFile(text.encode(), filename)
        return json.loads(self.post(f"/api/v1{path}", {"file": file} | fields))
