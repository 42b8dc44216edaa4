"""A Pydantic AI agent that Runwire calls over AG-UI."""

import os

import uvicorn
from pydantic_ai import Agent, DeferredToolRequests
from pydantic_ai.ui.ag_ui import AGUIAdapter
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

# `test` is Pydantic AI's stand-in model: it calls every tool, and reports the results.
# DeferredToolRequests lets a run end on an approval or a client's tool. Runwire makes that a pause.
agent = Agent(os.environ.get("MODEL", "test"), output_type=[str, DeferredToolRequests])


@agent.tool_plain
def order_status(order: int) -> str:
    """Where an order is."""
    return f"Order {order} was lost in the post."


@agent.tool_plain(requires_approval=True)
def refund(order: int) -> str:
    """Pays an order back."""
    return f"Order {order} is refunded."


async def run(request: Request) -> Response:
    adapter = await AGUIAdapter.from_request(request, agent=agent, include_usage=True)
    return adapter.streaming_response(adapter.run_stream())


app = Starlette(routes=[Route("/", run, methods=["POST"])])

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=9000)
