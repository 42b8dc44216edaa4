"""The Agents SDK, with a Runwire agent as its model."""

import asyncio

import agents
import openai
import pydantic
import pytest

agents.set_tracing_disabled(True)
PROTOCOLS = [agents.OpenAIResponsesModel, agents.OpenAIChatCompletionsModel]


@agents.function_tool
def locate(exact: bool) -> str:
    return "Paris" if exact else "France"


async def streamed(agent, text):
    result = agents.Runner.run_streamed(agent, text)
    async for _ in result.stream_events():
        pass
    return result


def runs(server, text):
    threads = server.client().get("/threads", cast_to=object)["data"]
    [thread] = [thread for thread in threads if thread["preview"] == text]
    return server.client().get(f"/threads/{thread['id']}/runs", cast_to=object)["data"]


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("run", [agents.Runner.run, streamed])
def test_tools_of_both_sides_and_a_second_turn(server, model, protocol, run):
    model.calls("locate", exact=True)
    model.calls("weather")
    model.says("Rain in ", "Paris.")
    model.says("Yes.")
    question = f"Weather, by {protocol.__name__} and {run.__name__}?"

    async def chat():
        agent = agents.Agent(
            "guide", model=protocol("default", server.client(openai.AsyncOpenAI)), tools=[locate]
        )
        first = await run(agent, question)
        second = await run(agent, [*first.to_input_list(), {"role": "user", "content": "Sure?"}])
        return first.final_output, second.final_output

    assert asyncio.run(chat()) == ("Rain in Paris.", "Yes.")
    assert [line for line in model.saw() if line.startswith("tool")] == ["tool: Paris", "tool: done"]
    assert len(runs(server, question)) == 2


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_handoff_to_an_agent_with_a_typed_output(server, model, protocol):
    class Refund(pydantic.BaseModel):
        euros: int

    model.calls("transfer_to_billing")
    model.says('{"euros": 5}')
    behind = protocol("default", server.client(openai.AsyncOpenAI))
    billing = agents.Agent("billing", instructions="Refund.", model=behind, output_type=Refund)
    triage = agents.Agent("triage", instructions="Route.", model=behind, handoffs=[billing])
    assert asyncio.run(agents.Runner.run(triage, "My money!")).final_output == Refund(euros=5)
    assert model.saw()[0].startswith("system: Be brief.\n\nRefund.")


def test_an_approval(server, model):
    model.calls("erase")
    model.says("Erased.")
    runwire = agents.HostedMCPTool(
        {"type": "mcp", "server_label": "runwire"}, on_approval_request=lambda _: {"approve": True}
    )
    behind = agents.OpenAIResponsesModel("default", server.client(openai.AsyncOpenAI))
    result = asyncio.run(agents.Runner.run(agents.Agent("clerk", model=behind, tools=[runwire]), "Erase it"))
    assert (result.final_output, model.tools_called) == ("Erased.", ["erase"])


def test_a_session_on_a_conversation(server, model):
    model.says("Hello")
    model.says("Ann")

    async def chat():
        client = server.client(openai.AsyncOpenAI)
        agent = agents.Agent("host", model=agents.OpenAIResponsesModel("default", client))
        session = agents.OpenAIConversationsSession(openai_client=client)
        await agents.Runner.run(agent, "I am Ann", session=session)
        await agents.Runner.run(agent, "Who am I?", session=session)

    asyncio.run(chat())
    assert model.saw()[1:] == ["user: I am Ann", "assistant: Hello", "user: Who am I?"]
