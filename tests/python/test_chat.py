"""Models and Chat Completions, through the `openai` package."""

import openai
import pydantic
import pytest

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
LOCATE = {"type": "function", "function": {"name": "locate", "parameters": {"type": "object"}}}


def test_agents_are_models(client):
    assert [model.id for model in client.models.list()] == ["default"]
    assert client.models.retrieve("default").object == "model"
    with pytest.raises(openai.NotFoundError) as error:
        client.chat.completions.create(model="gpt-4o", messages=[{"role": "user", "content": "Hi"}])
    assert (error.value.code, error.value.param) == ("model_not_found", "model")


def test_the_agents_own_tools_work_behind_a_completion(client, model):
    model.calls("weather")
    model.says("It ", "snows.")
    completion = client.chat.completions.create(
        model="default", messages=[{"role": "user", "content": "Oslo?"}]
    )
    assert (completion.choices[0].message.content, completion.choices[0].finish_reason) == (
        "It snows.",
        "stop",
    )
    assert (completion.usage.total_tokens, model.tools_called) == (240, ["weather"])


def test_the_stream_helper_runs_a_client_tool(client, model):
    messages = [{"role": "system", "content": "Use French."}, {"role": "user", "content": "Where am I?"}]
    model.calls("locate", exact=True)
    model.says("À ", "Paris.")
    options = {"model": "default", "tools": [LOCATE], "stream_options": {"include_usage": True}}

    with client.chat.completions.stream(messages=messages, **options) as stream:
        message = stream.get_final_completion().choices[0].message
    [call] = message.tool_calls
    assert (call.function.name, call.function.arguments) == ("locate", '{"exact":true}')

    messages += [message, {"role": "tool", "tool_call_id": call.id, "content": "Paris"}]
    with client.chat.completions.stream(messages=messages, **options) as stream:
        assert [event.delta for event in stream if event.type == "content.delta" and event.delta] != []
        completion = stream.get_final_completion()
    assert (completion.choices[0].message.content, completion.usage.total_tokens) == ("À Paris.", 120)
    assert model.saw() == [
        "system: Be brief.\n\nUse French.",
        "user: Where am I?",
        "assistant: ",
        "tool: Paris",
    ]


def test_an_image_and_a_parsed_answer(client, model):
    class Colour(pydantic.BaseModel):
        name: str

    model.says("Green, I think")
    model.says('{"name": "green"}')
    url = f"data:image/png;base64,{PIXEL}"
    content = [
        {"type": "text", "text": "Colour?"},
        {"type": "image_url", "image_url": {"url": url, "detail": "low"}},
    ]
    completion = client.chat.completions.parse(
        model="default", messages=[{"role": "user", "content": content}], response_format=Colour
    )
    assert completion.choices[0].message.parsed == Colour(name="green")
    assert url in str(model.requests[0])


def test_a_parameter_that_would_change_the_meaning_is_named(client, model):
    request = {"model": "default", "messages": [{"role": "user", "content": "Hi"}]}
    with pytest.raises(openai.BadRequestError) as error:
        client.chat.completions.create(**request, n=2)
    assert error.value.param == "n"

    model.says("Hello")
    harmless = {
        "n": 1,
        "top_p": 1,
        "user": "ann",
        "seed": 7,
        "frequency_penalty": 0,
        "stop": None,
        "store": False,
    }
    assert client.chat.completions.create(**request, **harmless).choices[0].message.content == "Hello"
