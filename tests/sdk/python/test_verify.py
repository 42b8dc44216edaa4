"""Checking what the real server signs."""

import json

import jwt
import pytest
from runwire import VerificationError, verify_tool_call, verify_webhook

TOOL = {"secret": "a-signing-secret-that-is-long-enough", "tool": "orders"}
HOOK_SECRET = "whsec_YS13ZWJob29rLXNlY3JldC10aGF0LWlzLWxvbmctZW5vdWdo"


def test_a_tool_call_holds_only_as_it_was_signed(connect, model, receiver):
    model.calls("orders", city="Tromsø")
    model.says("None")
    run = connect(owner="ann").run(input="Hi", context={"customer": "acme"}).wait()
    body, headers = receiver.requests["/orders"].get(timeout=60)
    claims = verify_tool_call(body, headers, **TOOL)
    assert (claims["sub"], claims["context"], claims["run_id"]) == ("ann", {"customer": "acme"}, run["id"])

    expired = jwt.encode(claims | {"exp": claims["iat"] - 60}, TOOL["secret"])
    for change in [
        {"body": b"{}"},
        {"tool": "refund"},
        {"secret": "another-secret-that-is-long-enough"},
        {"headers": {}},
        {"headers": {"Runwire-Token": expired}},
    ]:
        with pytest.raises(VerificationError):
            verify_tool_call(**{"body": body, "headers": headers} | TOOL | change)


def test_a_webhook_holds_only_as_it_was_signed(client, model, receiver):
    model.says("Hello")
    run = client.run(input="Hi").wait()
    body = b'{"data": {"id": null}}'
    while json.loads(body)["data"]["id"] != run["id"]:
        body, headers = receiver.requests["/hook"].get(timeout=60)
    event = verify_webhook(body, headers, secret=HOOK_SECRET)
    assert (event["type"], event["data"]["output"]) == ("run.completed", "Hello")

    for change in [{"body": body + b" "}, {"secret": "whsec_YW5vdGhlcg=="}, {"headers": {}}]:
        with pytest.raises(VerificationError):
            verify_webhook(**{"body": body, "headers": headers, "secret": HOOK_SECRET} | change)
