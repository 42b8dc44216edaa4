"""Adds to the server of tests/python a signed tool and a webhook, and runs each test on both clients."""

import asyncio
import inspect
import queue
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
import runwire

from tests.python.conftest import KEY, model, server  # noqa: F401

CONFIG = """
[server]
lease_secs = 2

[providers.scripted]
protocol = "openai-chat"
base_url = "{url}/v1"

[tools.erase]
url = "{url}/erase"
description = "Erases"
approval = true

[tools.confirm]
client = true
description = "Asks the user"

[tools.orders]
url = "RECEIVER/orders"
description = "The orders"
signing_secret = "a-signing-secret-that-is-long-enough"

[webhooks.app]
url = "RECEIVER/hook"
secret = "whsec_YS13ZWJob29rLXNlY3JldC10aGF0LWlzLWxvbmctZW5vdWdo"

[agents.boss]
subagents = ["default"]

[agents.default]
model = "scripted/model"
tools = ["erase", "confirm", "orders"]
"""


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests[self.path].put(
            (self.rfile.read(int(self.headers["Content-Length"])), self.headers)
        )
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def receiver():
    receiver = ThreadingHTTPServer(("127.0.0.1", 0), Receiver)
    receiver.requests = {"/orders": queue.Queue(), "/hook": queue.Queue()}
    threading.Thread(target=receiver.serve_forever, daemon=True).start()
    return receiver


@pytest.fixture(scope="session")
def config(receiver):
    return CONFIG.replace("RECEIVER", f"http://127.0.0.1:{receiver.server_port}")


class Blocking:
    """Makes the async client look like the sync one."""

    def __init__(self, inner, loop):
        self.inner, self.loop = inner, loop

    def settle(self, value):
        if inspect.isawaitable(value):
            value = self.loop.run_until_complete(asyncio.wait_for(value, 90))
        return Blocking(value, self.loop) if inspect.ismethod(value) or hasattr(value, "__aiter__") else value

    def __getattr__(self, name):
        return self.settle(getattr(self.inner, name))

    def __call__(self, *args, **options):
        return self.settle(self.inner(*args, **options))

    def __iter__(self):
        items = aiter(self.inner)
        while item := self.settle(anext(items, None)):
            yield item


class Tampering(httpx.HTTPTransport):
    """Lets a test see each real answer, and lose or replace it."""

    def __init__(self, tamper):
        super().__init__()
        self.tamper, self.async_transport = tamper, httpx.AsyncHTTPTransport()

    def handle_request(self, request):
        response = super().handle_request(request)
        return self.tamper(request) or response

    async def handle_async_request(self, request):
        response = await self.async_transport.handle_async_request(request)
        return self.tamper(request) or response


@pytest.fixture(params=["sync", "async"])
def connect(request, server):  # noqa: F811
    def connect(tamper=None, **options):
        options = {"api_key": KEY, "transport": tamper and Tampering(tamper)} | options
        if request.param == "sync":
            return runwire.Runwire(server.url, **options)
        return Blocking(runwire.AsyncRunwire(server.url, **options), runner.get_loop())

    with asyncio.Runner() as runner:
        yield connect


@pytest.fixture
def client(connect):
    return connect()
