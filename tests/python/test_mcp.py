"""The official MCP SDK: as a client of Runwire, and as a server that asks Runwire's user a question."""

import asyncio
import signal
import sys
import threading
from pathlib import Path
from typing import Any, Literal

import mcp_types as types
import pytest
from conftest import KEY
from mcp import Client
from mcp.client.extension import ClientExtension, ResultClaim
from mcp.client.oauth import BearerAuth

GO = {"input": "Go"}


def connect(server, **options):
    return Client(f"{server.url}/mcp", auth=BearerAuth(KEY), **options)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("approve", [True, False])
def test_a_pause_is_an_elicitation_and_a_thread_goes_on(server, model, mode, approve):
    async def elicit(_, params):
        assert params.requested_schema["required"] == ["approve"]
        return types.ElicitResult(action="accept", content={"approve": approve})

    async def main():
        async with connect(server, mode=mode, elicitation_callback=elicit) as client:
            assert [tool.name for tool in (await client.list_tools()).tools] == ["default"]
            first = await client.call_tool("default", GO)
            again = {"input": "And?", "thread_id": first.structured_content["thread_id"]}
            return first, await client.call_tool("default", again)

    model.calls("erase")
    model.says("One")
    model.says("Two")
    results = asyncio.run(main())
    assert [(it.is_error, it.content[0].text) for it in results] == [(False, "One"), (False, "Two")]
    assert model.tools_called == ["erase"] * approve
    assert model.saw()[-2:] == ["assistant: One", "user: And?"]


class Created(types.Result):
    result_type: Literal["task"]
    task_id: str


class Status(types.Result):
    status: str
    result: dict[str, Any] | None = None


class GetTask(types.Request[dict[str, Any], Literal["tasks/get"]]):
    method: Literal["tasks/get"] = "tasks/get"
    name_param = "taskId"


class Tasks(ClientExtension):
    """The SDK leaves the extension to its user."""

    identifier = "io.modelcontextprotocol/tasks"

    def __init__(self, meanwhile):
        self.meanwhile = meanwhile

    def claims(self):
        return [ResultClaim(result_type="task", model=Created, resolve=self.follow)]

    async def follow(self, task, context):
        await asyncio.to_thread(self.meanwhile)
        request = GetTask(params={"taskId": task.task_id})
        while (found := await context.session.send_request(request, Status)).status == "working":
            await asyncio.sleep(0.1)
        return types.CallToolResult.model_validate(found.result)


def test_a_task_outlives_its_node(server, model):
    never = threading.Event()

    def crash():
        server.end(signal.SIGKILL)
        never.set()
        server.start()

    async def main():
        async with connect(server, extensions=[Tasks(crash)]) as client:
            return await client.call_tool("default", GO)

    model.says("Lost", never)
    model.says("Whole.")
    assert asyncio.run(main()).structured_content["output"] == "Whole."


ASKING_SERVER = """
from mcp.server.mcpserver import Context, MCPServer
from mcp_types import ElicitRequest, ElicitRequestFormParams, InputRequiredResult

# Its state is sealed with a key that ends with its process.
server = MCPServer("trips")
FORM = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}

@server.tool()
async def book(ctx: Context) -> str | InputRequiredResult:
    if not ctx.input_responses:
        question = ElicitRequest(params=ElicitRequestFormParams(message="Where to?", requested_schema=FORM))
        return InputRequiredResult(input_requests={"where": question}, request_state="seat 7")
    return f"{ctx.input_responses['where'].content['city']}, {ctx.request_state}"

server.run()
"""


def test_a_servers_question_is_answered_after_a_crash(server, model, client):
    usual = Path(server.folder, "runwire.toml").read_text()
    Path(server.folder, "trips.py").write_text(ASKING_SERVER)
    server.restart_with(f"""{usual}
        [agents.traveller]
        model = "scripted/model"
        tools = ["trips"]
        [mcp.trips]
        command = ["{sys.executable}", "trips.py"]
    """)
    try:
        model.calls("trips__book")
        run = client.post("/runs", body={"agent": "traveller", "stream": False, **GO}, cast_to=object)
        [action] = run["pending_actions"]
        assert (action["type"], action["message"]) == ("elicitation", "Where to?")
        server.end(signal.SIGKILL)
        server.start()

        model.says("Booked.")
        answer = {"tool_call_id": action["tool_call_id"], "approved": True, "content": {"city": "Oslo"}}
        client.post(f"/runs/{run['id']}/actions", body={"actions": [answer]}, cast_to=object)
        assert client.get(f"/runs/{run['id']}?wait=50", cast_to=object)["output"] == "Booked."
        assert model.saw()[-1] == "tool: Oslo, seat 7"
    finally:
        server.restart_with(usual)
