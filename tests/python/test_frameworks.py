"""LangChain, Pydantic AI and LiteLLM on their default settings, through both of OpenAI's protocols."""

import asyncio
import os

os.environ |= {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "LANGSMITH_TRACING": "false"}

import agents
import litellm
import openai
import pydantic
import pydantic_ai
import pytest
from conftest import KEY
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
from pydantic_ai.providers.openai import OpenAIProvider

agents.set_tracing_disabled(True)
litellm.telemetry = False


class City(pydantic.BaseModel):
    """A city."""

    name: str


def locate(exact: bool) -> str:
    """Where the user is."""
    return "Paris" if exact else "France"


@pytest.fixture(params=[False, True], ids=["chat", "responses"])
def llm(request, server):
    return ChatOpenAI(
        model="default", base_url=f"{server.url}/v1", api_key=KEY, use_responses_api=request.param
    )


def forced(request):
    choice = request.get("tool_choice")
    return choice["function"]["name"] if isinstance(choice, dict) else choice


@pytest.mark.parametrize("method", ["json_schema", "function_calling", "json_mode"])
def test_langchain_gets_structured_output(llm, model, method):
    if method == "function_calling":
        model.calls("City", name="Oslo")
    else:
        model.says('{"name": "Oslo"}')
    assert llm.with_structured_output(City, method=method).invoke("A city, as JSON") == City(name="Oslo")
    [request] = model.requests
    if method == "function_calling":
        assert (forced(request), request["parallel_tool_calls"]) == ("City", False)
    else:
        assert "response_format" in request


def test_a_langchain_agent_calls_a_tool_and_then_gives_its_response_format(llm, model):
    model.calls("locate", exact=True)
    model.calls("City", name="Paris")
    result = create_agent(llm, tools=[locate], response_format=City).invoke({"messages": ["Where am I?"]})
    assert result["structured_response"] == City(name="Paris")
    assert [forced(request) for request in model.requests] == ["required", "required"]
    assert model.saw()[-1] == "tool: Paris"


def test_langchain_binds_tools_and_streams_their_calls(llm, model):
    model.calls("locate", exact=False)
    first, *others = llm.bind_tools([locate], tool_choice="any").stream("Where?")
    [call] = sum(others, first).tool_calls
    assert (call["name"], call["args"], forced(model.requests[0])) == ("locate", {"exact": False}, "required")

    model.calls("weather")
    model.says("No idea")
    assert llm.bind_tools([locate], tool_choice="none").invoke("Weather?").text == "No idea"
    assert model.tools_called == []


def test_langchain_sends_stop_and_sampling(server, model):
    llm = ChatOpenAI(model="default", base_url=f"{server.url}/v1", api_key=KEY, top_p=0.5, seed=7)
    model.says("1 2")
    assert llm.invoke("Count", stop=["3"]).text == "1 2"
    assert [model.requests[0][name] for name in ["stop", "top_p", "seed"]] == [["3"], 0.5, 7]


@pytest.mark.parametrize("protocol", [OpenAIChatModel, OpenAIResponsesModel])
def test_pydantic_ai_gets_its_output_type_and_goes_on(server, model, protocol):
    provider = OpenAIProvider(base_url=f"{server.url}/v1", api_key=KEY)
    agent = pydantic_ai.Agent(protocol("default", provider=provider), output_type=City, tools=[locate])
    model.calls("locate", exact=True)
    model.calls("final_result", name="Paris")
    model.calls("final_result", name="Lyon")

    async def chat():
        first = await agent.run(f"Where, by {protocol.__name__}?")
        second = await agent.run("Another", message_history=first.all_messages())
        return first.output, second.output

    assert asyncio.run(chat()) == (City(name="Paris"), City(name="Lyon"))
    assert [forced(request) for request in model.requests] == ["required"] * 3
    assert model.saw().count("tool: Paris") == 1


@pytest.mark.parametrize("prefix", ["openai", "openai/responses"])
def test_litellm_forces_a_call_and_gets_structured_output(server, model, prefix):
    def complete(**settings):
        messages = [{"role": "user", "content": "Where?"}]
        answer = litellm.completion(
            f"{prefix}/default", messages, base_url=f"{server.url}/v1", api_key=KEY, **settings
        )
        return answer.choices[0].message

    model.calls("locate", exact=True)
    tool = {"type": "function", "function": {"name": "locate", "parameters": {"type": "object"}}}
    message = complete(
        tools=[tool], tool_choice={"type": "function", "function": {"name": "locate"}}, top_p=0.5
    )
    assert message.tool_calls[0].function.name == forced(model.requests[0]) == "locate"
    assert model.requests[0]["top_p"] == 0.5

    model.says('{"name": "Oslo"}')
    assert City.model_validate_json(complete(response_format=City).content) == City(name="Oslo")


@pytest.mark.parametrize("protocol", [agents.OpenAIResponsesModel, agents.OpenAIChatCompletionsModel])
def test_the_agents_sdk_forces_one_call(server, model, protocol):
    model.calls("locate", exact=True)
    model.says("Paris")
    agent = agents.Agent(
        "guide",
        model=protocol("default", server.client(openai.AsyncOpenAI)),
        tools=[agents.function_tool(locate)],
        model_settings=agents.ModelSettings(tool_choice="locate"),
    )
    assert asyncio.run(agents.Runner.run(agent, "Where exactly?")).final_output == "Paris"
    assert [forced(request) for request in model.requests] == ["locate", None]
