"""A client for Runwire, the agent server."""

from . import types
from ._async import AsyncRunStream, AsyncRunwire
from ._errors import ApiError, VerificationError
from ._sync import RunStream, Runwire
from ._verify import ToolCallClaims, WebhookEvent, verify_tool_call, verify_webhook

__all__ = [
    "ApiError",
    "AsyncRunStream",
    "AsyncRunwire",
    "RunStream",
    "Runwire",
    "ToolCallClaims",
    "VerificationError",
    "WebhookEvent",
    "types",
    "verify_tool_call",
    "verify_webhook",
]
