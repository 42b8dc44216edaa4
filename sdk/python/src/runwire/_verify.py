"""Checks that a request comes from Runwire."""

import hashlib
from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict, cast

import jwt
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from ._errors import VerificationError
from .types import Run

CLOCK_SKEW_SECS = 30


class ToolCallClaims(TypedDict):
    """Whom a call is for. `sub` is the owner, whose name is unique only within its `tenant`, if any."""

    sub: str
    tenant: NotRequired[str]
    context: dict[str, Any]
    run_id: str
    thread_id: str
    idempotency_key: str
    tool: str


class WebhookEvent(TypedDict):
    type: Literal["run.paused", "run.completed", "run.failed", "run.cancelled"]
    timestamp: str
    data: Run


def verify_tool_call(body: bytes, headers: Mapping[str, str], *, secret: str, tool: str) -> ToolCallClaims:
    """The claims of `Runwire-Token`, if it was signed for this tool and these very bytes."""
    token = next((value for name, value in headers.items() if name.lower() == "runwire-token"), "")
    try:
        claims = jwt.decode(
            token, secret, ["HS256"], {"require": ["exp"]}, issuer="runwire", leeway=CLOCK_SKEW_SECS
        )
    except jwt.InvalidTokenError as error:
        raise VerificationError(f"Runwire-Token is not valid: {error}") from error
    if claims.get("tool") != tool or claims.get("body_sha256") != hashlib.sha256(body).hexdigest():
        raise VerificationError("Runwire-Token is of another call")
    return cast(ToolCallClaims, claims)


def verify_webhook(body: bytes, headers: Mapping[str, str], *, secret: str) -> WebhookEvent:
    """The event, if these very bytes were signed in the last five minutes."""
    try:
        return cast(WebhookEvent, Webhook(secret).verify(body, dict(headers.items())))
    except WebhookVerificationError as error:
        raise VerificationError(f"the webhook is not valid: {error}") from error
