"""Responses, conversations and files, through the `openai` package and against the Open Responses types."""

import copy
import json
import signal
import threading
from typing import Union

import openai
import pydantic
import pytest
from openresponses_types import types

LOCATE = {"type": "function", "name": "locate", "parameters": {"type": "object"}, "strict": False}
EVENT = pydantic.TypeAdapter(
    Union[*(it for name, it in vars(types).items() if name.endswith("StreamingEvent"))]
)


class Place(pydantic.BaseModel):
    city: str


def texts(items):
    return [item.content[0].text for item in items if item.type == "message"]


@pytest.mark.parametrize(
    "options",
    [
        {"tools": [LOCATE], "reasoning": {"effort": "low", "summary": "auto"}, "instructions": "Look."},
        {"tools": [{"type": "function", "name": "locate"}], "text": {"format": {"type": "json_object"}}},
        {
            "tools": [LOCATE],
            "text": {"format": {"type": "json_schema", "name": "it", "schema": {"type": "object"}}},
        },
    ],
)
def test_every_event_is_of_the_open_responses_types(client, model, options):
    call = {"index": 0, "id": "call_1", "function": {"name": "locate", "arguments": "{}"}}
    model.says({"reasoning_content": "Hm"}, "Let me ", "look.", {"tool_calls": [call]})
    create = client.responses.with_streaming_response.create
    with create(model="default", input="Where?", stream=True, **options) as raw:
        events = [json.loads(line[5:]) for line in raw.iter_lines() if line.startswith("data:")]

    last = events[-1]["response"]
    for event in copy.deepcopy(events):
        # These types allow only null for a format's schema, where OpenAI's demand the schema.
        if "schema" in (text_format := event.get("response", {}).get("text", {}).get("format", {})):
            text_format["schema"] = None
        EVENT.validate_python(event)
    assert [event["sequence_number"] for event in events] == list(range(len(events)))
    assert (last["output"][0]["type"], last["output"][-1]["type"]) == ("reasoning", "function_call")
    assert client.responses.with_raw_response.retrieve(last["id"]).http_response.json() == last


def test_the_stream_helper_runs_a_function(client, model):
    model.calls("locate", exact=True)
    model.says("In ", "Paris.")
    with client.responses.stream(model="default", input="Where am I?", tools=[LOCATE]) as stream:
        first = stream.get_final_response()
    [call] = first.output
    assert (call.name, call.arguments) == ("locate", '{"exact":true}')

    output = {"type": "function_call_output", "call_id": call.call_id, "output": "Paris"}
    with client.responses.stream(
        model="default", input=[output], tools=[LOCATE], previous_response_id=first.id
    ) as stream:
        second = stream.get_final_response()
    assert (second.output_text, second.usage.total_tokens) == ("In Paris.", 120)
    inputs = client.responses.input_items.list(second.id, order="asc", limit=1)
    assert [item.type for item in inputs] == ["message", "function_call", "function_call_output"]


def test_an_older_response_branches(client, model):
    def say(text, previous=openai.omit):
        model.says(text.upper())
        return client.responses.create(model="default", input=text, previous_response_id=previous).id

    first = say("a")
    second = say("b", first)
    say("c", first)
    assert model.saw()[1:] == ["user: a", "assistant: A", "user: c"]
    say("d", second)
    assert model.saw()[1:] == ["user: a", "assistant: A", "user: b", "assistant: B", "user: d"]


def test_a_parsed_answer(client, model):
    model.says('{"city": "Oslo"}')
    assert (
        client.responses.parse(model="default", input="Where?", text_format=Place).output_parsed.city
        == "Oslo"
    )


def test_store_false_and_delete(client, model):
    for store in (False, True):
        model.says("Hello")
        response = client.responses.create(model="default", input="Hi", store=store)
        assert response.output_text == "Hello"
        if store:
            client.responses.delete(response.id)
        with pytest.raises(openai.NotFoundError):
            client.responses.retrieve(response.id)


def test_a_background_response_is_followed_and_cancelled(client, model):
    never = threading.Event()
    model.says("Once", never)
    response = client.responses.create(model="default", input="A story", background=True)
    assert response.status in ("queued", "in_progress")
    with client.responses.stream(response_id=response.id) as stream:
        next(event for event in stream if event.type == "response.output_text.delta")
    assert client.responses.retrieve(response.id).status == "in_progress"
    cancelled = client.responses.cancel(response.id)
    assert (cancelled.status, cancelled.output_text) == ("cancelled", "Once")
    never.set()


def test_an_approval(client, model):
    model.calls("erase")
    model.says("Erased.")
    first = client.responses.create(model="default", input="Erase it")
    [request] = first.output
    assert (request.type, request.name, model.tools_called) == ("mcp_approval_request", "erase", [])
    approval = {"type": "mcp_approval_response", "approval_request_id": request.id, "approve": True}
    second = client.responses.create(model="default", input=[approval], previous_response_id=first.id)
    assert (second.output_text, model.tools_called) == ("Erased.", ["erase"])


def test_a_conversation(client, model):
    conversation = client.conversations.create(
        items=[{"role": "user", "content": "I am Ann"}], metadata={"a": "1"}
    )
    client.conversations.items.create(conversation.id, items=[{"role": "assistant", "content": "Hello"}])
    model.says("Ann")
    client.responses.create(model="default", input="Who am I?", conversation=conversation.id)

    items = list(client.conversations.items.list(conversation.id, limit=1))
    assert texts(items) == ["Ann", "Who am I?", "Hello", "I am Ann"]
    assert client.conversations.items.retrieve(items[1].id, conversation_id=conversation.id) == items[1]
    assert client.conversations.update(conversation.id, metadata={"b": "2"}).metadata == {"b": "2"}
    assert client.conversations.delete(conversation.id).deleted
    with pytest.raises(openai.NotFoundError):
        client.conversations.retrieve(conversation.id)


def test_an_uploaded_file_is_an_input(client, model):
    file = client.files.create(file=("notes.txt", b"The code is 4711"), purpose="user_data")
    assert (file.bytes, file.filename) == (16, "notes.txt")
    assert client.files.content(file.id).content == b"The code is 4711"
    assert [it.id for it in client.files.list()] == [file.id]
    model.says("4711")
    content = [{"type": "input_file", "file_id": file.id}, {"type": "input_text", "text": "The code?"}]
    client.responses.create(model="default", input=[{"role": "user", "content": content}])
    assert "The code is 4711" in str(model.requests[0])
    assert client.files.delete(file.id).deleted


def test_a_stream_resumes_after_its_node_is_killed(server, model):
    never = threading.Event()
    model.says("Once ", never)
    model.says("Once upon ", "a time")
    events = []
    for event in server.client().responses.create(
        model="default", input="A story", background=True, stream=True
    ):
        events.append(event)
        if event.type == "response.output_text.delta":
            server.end(signal.SIGKILL)
            break
    never.set()
    server.start()

    responses, id = server.client().responses, events[0].response.id
    events += responses.retrieve(id, stream=True, starting_after=events[-1].sequence_number)
    assert [event.sequence_number for event in events] == list(range(len(events)))
    assert "".join(it.delta for it in events if it.type == "response.output_text.delta") == "Once upon a time"
    with responses.stream(response_id=id) as stream:
        assert stream.get_final_response().output_text == "Once upon a time"
